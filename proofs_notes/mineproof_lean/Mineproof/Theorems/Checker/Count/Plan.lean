module
public import Mineproof.Checker.Count.Json
public import Mineproof.Theorems.Checker.Count.Parts
public import Mineproof.Theorems.Checker.Count.Remainder
public import Mineproof.Theorems.Checker.Witness

/-!
# The count checker is sound

| Module | Shows |
|---|---|
| `Solutions` | the list that is counted has each solution once |
| `Fixing` | the fixed cells are the same in every solution |
| `Remainder` | so a solution is a live placing on the free cells, and a placing on the far cells |
| `Census`, `Tree` | replaying a tree counts the live placings, and each cell's share of them |
| `Parts` | the trees together count them by their numbers of mines |
| `Far` | the far weights count the placings on the far cells, up to a factor |

This module puts them together. The factor cancels in every chance.
-/

public section
namespace Mineproof.Count
open Complexity (placements mem_placements)
variable {p : Position} {rest : Remainder} {census : Census} {weights : FarWeights} {cell : Cell}

/-- The census and the far weights are those of the position. -/
structure Weighed (isOf : rest.IsOf p) (price : Nat) (census : Census)
    (weights : FarWeights) : Prop where
  counts : census.Counts 1 (isOf.frontier.byMines price rest.free)
  fit : ∀ m ∈ (isOf.frontier.byMines price rest.free).all,
    weights.Fit p.farCells p.total (rest.mines.length + m.length) (price * m.length)
  whole : 0 < census.table.weigh weights.ways

namespace Weighed
variable {isOf : rest.IsOf p} {price : Nat}

/-- The factor is positive, since some placing is live. -/
theorem factor_pos (weighed : Weighed isOf price census weights) :
    0 < weights.numerator.get ∧ 0 < weights.denominator := by
  have whole := weighed.whole
  rw [weighed.counts.table, Placings.weigh] at whole
  obtain ⟨m, live⟩ := List.exists_mem_of_ne_nil (isOf.frontier.byMines price rest.free).all
    fun none => by simp [none] at whole
  exact (weighed.fit m live).positive

/-- The solutions that pass a test of their free cells weigh as the placings that pass it. -/
theorem countP_free (weighed : Weighed isOf price census weights) {test : List Cell → Bool}
    (ignores : ∀ m n, m.Perm n → test m = test n)
    (blind : ∀ m f, f.Sublist p.farCells → test (rest.mines ++ (m ++ f)) = test m) :
    p.solutions.countP test * weights.denominator =
      weights.numerator.get *
        (isOf.frontier.byMines price rest.free).weigh 1 weights.ways test := by
  rw [countP_eq_sum,
    isOf.sum_solutions (fun m n same => by rw [ignores m n same]) (price * ·.length),
    Placings.weigh, sum_mul, mul_sum]
  refine sum_congr fun m live => ?_
  rw [sum_congr fun f onFar => by rw [blind m f (mem_placements.1 onFar)]]
  split
  · simpa [Frontier.live] using (weighed.fit m live).ways
  · simp

/-- The whole weight is the count, up to the factor. -/
theorem count_is_in_proportion (weighed : Weighed isOf price census weights) :
    p.solutions.length * weights.denominator =
      weights.numerator.get * census.table.weigh weights.ways := by
  simpa [weighed.counts.table] using weighed.countP_free (test := fun _ => true) (by simp) (by simp)

theorem solutions_pos (weighed : Weighed isOf price census weights) : 0 < p.solutions.length :=
  Nat.pos_of_mul_pos_right
    (weighed.count_is_in_proportion ▸ Nat.mul_pos weighed.factor_pos.1 weighed.whole)

/-- The count and a cell's share have the same factor, which cancels in its chance. -/
theorem factor_cancels (weighed : Weighed isOf price census weights) {times share}
    (positive : 0 < times)
    (mined : times * p.solutions.countP (cell ∈ ·) * weights.denominator =
      weights.numerator.get * share) :
    p.chance cell = mkRat share (times * census.table.weigh weights.ways) := by
  have cross : p.solutions.countP (cell ∈ ·) * (times * census.table.weigh weights.ways) =
      share * p.solutions.length := by
    have := weighed.count_is_in_proportion
    apply Nat.eq_of_mul_eq_mul_left weighed.factor_pos.2
    grind
  rw [Position.chance_eq_mkRat, Rat.mkRat_eq_iff (Nat.ne_of_gt weighed.solutions_pos)
    (Nat.ne_of_gt (Nat.mul_pos positive weighed.whole))]
  exact_mod_cast cross

/-- The chance of a free cell is its share of the whole weight. -/
theorem chance_free (weighed : Weighed isOf price census weights) (free : cell ∈ rest.free) :
    p.chance cell = mkRat ((isOf.frontier.byMines price rest.free).weigh 1 weights.ways (cell ∈ ·))
      (census.table.weigh weights.ways) := by
  have apart : cell ∉ rest.mines ∧ cell ∉ p.farCells := by grind [isOf.distinct, Remainder.cells]
  rw [← Nat.one_mul (census.table.weigh _)]
  refine weighed.factor_cancels Nat.one_pos ?_
  rw [Nat.one_mul]
  exact weighed.countP_free (fun _ _ same => by simp [same.mem_iff])
    fun _ _ onFar => by simp [apart.1, mt (onFar.subset ·) apart.2]

/-- The chance of a far cell is the mean number of far mines, over the number of far cells. -/
theorem chance_far (weighed : Weighed isOf price census weights) (far : cell ∈ p.farCells) :
    p.chance cell =
      mkRat (census.table.weigh weights.mines) (rest.far * census.table.weigh weights.ways) := by
  have apart : cell ∉ rest.mines ∧ cell ∉ rest.free := by grind [isOf.distinct, Remainder.cells]
  rw [isOf.far]
  refine weighed.factor_cancels (List.length_pos_of_mem far) ?_
  rw [countP_eq_sum,
    isOf.sum_solutions (fun _ _ same => by simp only [same.mem_iff]) (price * ·.length),
    weighed.counts.table, Placings.weigh, mul_sum, mul_sum, sum_mul]
  refine sum_congr fun m live => ?_
  have absent : cell ∉ m := fun mined => apart.2 ((Placings.within _ m live).subset mined)
  have mines := (weighed.fit m live).mines
  rw [← each_cell_bears_its_part (cells := p.farCells) (nodup_allCells.filter _) far
    (agreesWith p.total <| rest.mines.length + m.length + ·)] at mines
  simp only [if_true, Nat.one_pow, Nat.one_mul, Frontier.live, ← mines]
  congr 2
  exact sum_congr fun f _ => by by_cases mined : cell ∈ f <;> simp [mined, absent, apart.1]

theorem chance_mine (weighed : Weighed isOf price census weights) (fixed : cell ∈ rest.mines) :
    p.chance cell = 1 :=
  (Position.chance_one_iff_always_mine weighed.solutions_pos).2 fun mines solution =>
    (isOf.fixed mines solution).1 cell fixed

theorem chance_safe (weighed : Weighed isOf price census weights) (fixed : cell ∈ rest.safe) :
    p.chance cell = 0 :=
  (Position.chance_zero_iff_always_safe weighed.solutions_pos).2 fun mines solution =>
    (isOf.fixed mines solution).2 cell fixed

/-- Every cell is fixed, free or far, so every chance is right. -/
theorem chance_is_right (weighed : Weighed isOf price census weights)
    (onBoard : OnBoard p.board cell) :
    (rest.numbers census weights).chance cell = p.chance cell := by
  have near : (rest.numbers census weights).near.get =
      .ofList ((rest.mines ++ rest.safe ++ rest.free).map fun cell => (cell, p.chance cell)) := by
    simp only [Remainder.numbers, Thunk.get, weighed.counts.shares, List.append_nil,
      List.map_map, List.map_append]
    congr 2
    congr 1
    · exact List.map_congr_left fun _ fixed => by rw [weighed.chance_mine fixed]
    · exact List.map_congr_left fun _ fixed => by rw [weighed.chance_safe fixed]
    · exact List.map_congr_left fun _ free => by rw [weighed.chance_free free]; rfl
  rw [Numbers.chance, near, Std.HashMap.getD_eq_getD_getElem?, getElem?_ofList_graph]
  split
  · rfl
  · have := isOf.cells.mem_iff.1 (mem_allCells.2 onBoard)
    exact (weighed.chance_far (by grind [Remainder.cells])).symm

end Weighed

/--
If the count checker accepts a plan, the position is well formed and has a solution, the count is
the number of its solutions, and every cell's chance is right.
-/
theorem checkCount_sound {plan numbers} (accepted : checkCount p plan = .ok numbers) :
    (Claim.count numbers).Holds p := by
  simp only [checkCount, require_then_ok, then_ok (α := Known), then_ok (α := Remainder),
    then_ok (α := Census), pure_ok, Position.isWellFormed_iff, decide_eq_true_eq] at accepted
  obtain ⟨formed, known, fixed, rest, sorted, census, counted, whole, rfl⟩ := accepted
  obtain ⟨free, isOf⟩ := remainderOf_isOf formed (fun _ => fixedCells_agree formed fixed) sorted
  have counts := (countParts_counts (F := isOf.frontier) (free ▸ .refl _) counted).2
  rw [← free] at counts
  have weighed : Weighed isOf _ census _ :=
    { counts, whole
      fit := fun m live => isOf.far ▸ FarWeights.of_fit _ _ _ (counts.mem_states live) }
  have count : (rest.numbers census _).count.get = p.solutions.length :=
    Nat.div_eq_of_eq_mul_left weighed.factor_pos.2 weighed.count_is_in_proportion.symm
  exact ⟨formed, count ▸ weighed.solutions_pos, count, fun _ => weighed.chance_is_right⟩

/-- If uniqueness is accepted, the mines are a solution, and every solution has those mines. -/
theorem checkUnique_sound {mines farMines plan}
    (accepted : checkUnique p mines farMines plan = .ok ()) :
    (Claim.unique mines farMines).Holds p := by
  simp only [checkUnique, then_ok, require_ok, Bool.and_eq_true, beq_iff_eq] at accepted
  obtain ⟨_, witnessed, numbers, counted, _, one⟩ := accepted
  obtain ⟨formed, far, length, solution⟩ := checkWitness_sound witnessed
  obtain ⟨only, alone⟩ := List.length_eq_one_iff.1 ((checkCount_sound counted).2.2.1.symm.trans one)
  have same {other} (solves : p.IsSolution other) : only.Perm other := by
    simpa [alone] using solves.listed
  exact ⟨formed, far, length, solution, fun _ solves => (same solves).symm.trans (same solution)⟩

/-- Whatever the JSON is, the claim that `checkJson` returns is true. -/
theorem checkJson_sound {json claim} (accepted : checkJson p json = .ok claim) : claim.Holds p := by
  simp only [checkJson, then_ok] at accepted
  obtain ⟨_, _, plan, _, isUnique, _, accepted⟩ := accepted
  split at accepted <;> simp only [then_ok, pure_ok] at accepted
  · obtain ⟨_, _, _, _, _, unique, rfl⟩ := accepted
    exact checkUnique_sound unique
  · obtain ⟨_, counted, _, _, rfl⟩ := accepted
    exact checkCount_sound counted

end Mineproof.Count
