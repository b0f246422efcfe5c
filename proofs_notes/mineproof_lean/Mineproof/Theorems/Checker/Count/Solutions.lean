module
public import Mineproof.Checker.Count.Claims
public import Mineproof.Theorems.Checker.Count.Placements

/-!
# What a count counts

`Position.solutions` has each solution exactly once. So its length is the number of solutions, and
the chances of 0 and 1 are those of the certain cells. Nothing here speaks of the checker.
-/

public section
namespace Mineproof.Position
open Complexity (placements mem_placements)
open Count
variable {p : Position} {mines : List Cell} {cell : Cell}

theorem solutions_eq : p.solutions = (placements (allCells p.board)).filter (p.IsSolution ·) := rfl

theorem isSolution_perm {m n : List Cell} (same : m.Perm n) : p.IsSolution m ↔ p.IsSolution n := by
  simp only [IsSolution, IsWitness, Fits, same.nodup_iff, same.mem_iff, same.countP_eq,
    same.length_eq]

theorem of_mem_solutions (listed : mines ∈ p.solutions) : p.IsSolution mines :=
  of_decide_eq_true (List.mem_filter.1 listed).2

/-- The mines of a solution can be put row by row. -/
theorem IsSolution.filter_perm (solution : p.IsSolution mines) :
    ((allCells p.board).filter (· ∈ mines)).Perm mines :=
  (List.perm_ext_iff_of_nodup (nodup_allCells.filter _) solution.1.1).2 fun cell => by
    simpa [mem_allCells] using solution.1.2.1 cell

/-- Every solution is listed, in some order of its mines. -/
theorem IsSolution.listed (solution : p.IsSolution mines) :
    ∃ sorted ∈ p.solutions, sorted.Perm mines :=
  ⟨_, List.mem_filter.2 ⟨mem_placements.2 List.filter_sublist,
    decide_eq_true ((isSolution_perm solution.filter_perm).2 solution)⟩, solution.filter_perm⟩

/-- Whatever the order of its mines, a solution is listed exactly once. Nothing else is listed. -/
theorem each_solution_is_counted_once (p : Position) (mines : List Cell) :
    p.solutions.countP (·.Perm mines) = if p.IsSolution mines then 1 else 0 := by
  split
  next solution =>
    have sorted := solution.filter_perm
    rw [countP_eq_sum, solutions_eq, sum_filter,
      sum_placements_only nodup_allCells (List.filter_sublist (p := (· ∈ mines)))]
    · simp [sorted, (isSolution_perm sorted).2 solution]
    · intro other among counts
      have same : other.Perm mines := by grind
      have part := among.filter (· ∈ mines)
      rw [List.filter_eq_self.2 fun _ mined => decide_eq_true (same.subset mined)] at part
      exact part.eq_of_length (same.trans sorted.symm).length_eq
  next noSolution =>
    exact List.countP_eq_zero.2 fun other listed same =>
      noSolution ((isSolution_perm (of_decide_eq_true same)).1 (of_mem_solutions listed))

theorem chance_eq_mkRat :
    p.chance cell = mkRat (p.solutions.countP (cell ∈ ·)) p.solutions.length := by
  rw [chance, ← Rat.intCast_natCast (p.solutions.countP _), ← Rat.mkRat_eq_div]

/-- A cell has the chance 0 exactly if it is safe in every solution. -/
theorem chance_zero_iff_always_safe (solvable : 0 < p.solutions.length) :
    p.chance cell = 0 ↔ ∀ mines, p.IsSolution mines → cell ∉ mines := by
  rw [chance_eq_mkRat, Rat.mkRat_eq_zero (Nat.ne_of_gt solvable), Int.natCast_eq_zero,
    List.countP_eq_zero]
  refine ⟨fun never mines solution => ?_, fun never _ listed => ?_⟩
  · obtain ⟨sorted, listed, same⟩ := solution.listed
    simpa [same.mem_iff] using never sorted listed
  · simpa using never _ (of_mem_solutions listed)

/-- A cell has the chance 1 exactly if it is a mine in every solution. -/
theorem chance_one_iff_always_mine (solvable : 0 < p.solutions.length) :
    p.chance cell = 1 ↔ ∀ mines, p.IsSolution mines → cell ∈ mines := by
  rw [chance_eq_mkRat, show (1 : Rat) = mkRat 1 1 from (Rat.mkRat_one 1).symm,
    Rat.mkRat_eq_iff (Nat.ne_of_gt solvable) Nat.one_ne_zero]
  simp only [Int.cast_ofNat_Int, Int.mul_one, Int.one_mul, Int.natCast_inj, List.countP_eq_length]
  refine ⟨fun always mines solution => ?_, fun always _ listed => ?_⟩
  · obtain ⟨sorted, listed, same⟩ := solution.listed
    simpa [same.mem_iff] using always sorted listed
  · simpa using always _ (of_mem_solutions listed)

end Mineproof.Position
