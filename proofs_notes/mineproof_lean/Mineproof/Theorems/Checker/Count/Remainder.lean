module
public import Mineproof.Checker.Count.Remainder
public import Mineproof.Theorems.Checker.Count.Far
public import Mineproof.Theorems.Checker.Count.Fixing
public import Mineproof.Theorems.Checker.Count.Solutions
public import Mineproof.Theorems.Checker.Count.Tree

/-!
# The solutions, in terms of what remains

A solution is the fixed mines, a placing on the free cells that meets every demand, and any placing
on the far cells that makes up the total.
-/

@[expose] public section
namespace Mineproof
open Complexity (placements mem_placements)
open Position
variable {p : Position}

def Position.farCells (p : Position) : List Cell := (allCells p.board).filter (· ∉ p.mentioned)

theorem Position.WellFormed.mentioned_or_far (formed : p.WellFormed) :
    (allCells p.board).Perm (p.mentioned.toList ++ p.farCells) := by
  refine (List.filter_append_perm (· ∈ p.mentioned) _).symm.trans (.append ?_ (by simp [farCells]))
  refine (List.perm_ext_iff_of_nodup (nodup_allCells.filter _) (nodup_toList _)).2 fun cell => ?_
  simpa [mem_allCells] using formed.mentioned_onBoard

namespace Count
variable {rest : Remainder}

/-! ## What `remainderOf` has checked -/

/-- Every cell of the board, by its kind. -/
def Remainder.cells (rest : Remainder) (p : Position) : List Cell :=
  rest.mines ++ (rest.safe ++ (rest.free ++ p.farCells))

/-- The remainder sorts the cells of the position, and every solution agrees with it. -/
structure Remainder.IsOf (rest : Remainder) (p : Position) : Prop where
  cells : (allCells p.board).Perm (rest.cells p)
  far : rest.far = p.farCells.length
  fixed : ∀ mines, p.IsSolution mines →
    (∀ cell ∈ rest.mines, cell ∈ mines) ∧ ∀ cell ∈ rest.safe, cell ∉ mines
  flags : ∀ cell ∈ p.flags, cell ∈ rest.mines
  safe : ∀ cell, cell ∈ p.safe ∨ cell ∈ p.shown → cell ∉ rest.mines ∧ cell ∉ rest.free
  atRest : ∀ clue ∈ p.board.clues, isAtRest (.ofList rest.mines) (.ofList rest.free) clue
  demands : rest.demands =
    (p.board.clues.map (demandOf (.ofList rest.mines) (.ofList rest.free))).filter (·.room ≠ 0)

/-- If every solution agrees with what is known, an accepted remainder is the position's. -/
theorem remainderOf_isOf {known free} (formed : p.WellFormed)
    (agrees : ∀ mines, p.IsSolution mines → Agrees known mines)
    (sorted : remainderOf p known free = .ok rest) : rest.free = free ∧ rest.IsOf p := by
  simp only [remainderOf, require_then_ok, pure_ok, List.partition_eq_filter_filter,
    List.all_eq_true, decide_eq_true_eq, mem_cellSet, Option.isNone_iff_eq_none] at sorted
  obtain ⟨noRepeat, areFree, areFixed, flags, safe, atRest, rfl⟩ := sorted
  have cells := formed.mentioned_or_far
  refine ⟨rfl, { cells := ?_, far := ?_, fixed := ?_, flags, safe := ?_, atRest, demands := rfl }⟩
  · simp only [Remainder.cells, ← List.append_assoc]
    refine cells.trans (.append_right _
      (.trans ?_ (.append_right _ (List.filter_append_perm ..).symm)))
    refine (List.perm_ext_iff_of_nodup (nodup_toList _) (List.nodup_append.2
      ⟨(nodup_toList _).filter _, (nodup_of_no_repeat noRepeat).1, by grind⟩)).2 (by grind)
  · have := cells.length_eq
    simp only [length_allCells, List.length_append, Std.HashSet.length_toList, area] at this ⊢
    omega
  · refine fun mines solution => ⟨fun cell listed => ?_, fun cell listed mined => ?_⟩
    · exact (agrees mines solution cell true (by grind)).2 rfl
    · have hidden := solution.1.not_shown mined
      obtain ⟨mine, found⟩ := Option.isSome_iff_exists.1
        ((areFixed cell (List.mem_filter.1 listed).1).resolve_left hidden)
      have := agrees mines solution cell mine found
      grind
  · grind

namespace Remainder.IsOf

theorem distinct (isOf : rest.IsOf p) : (rest.cells p).Nodup :=
  isOf.cells.nodup_iff.1 nodup_allCells

theorem distinct_free (isOf : rest.IsOf p) : rest.free.Nodup := by
  grind [isOf.distinct, Remainder.cells]

theorem demandOf_eq (isOf : rest.IsOf p) (clue : Clue) :
    (neighbours clue.cell).countP (· ∈ (.ofList rest.mines : CellSet)) =
      rest.mines.countP (touches clue.cell) ∧
    demandOf (.ofList rest.mines) (.ofList rest.free) clue =
      ⟨clue.cell, clue.count - rest.mines.countP (touches clue.cell),
        rest.free.countP (touches clue.cell)⟩ := by
  simp only [demandOf, mem_cellSet, countP_touches isOf.distinct_free,
    countP_touches (List.nodup_append.1 isOf.distinct).1, and_self]

/-- The free cells and the demands, as the trees see them. -/
def frontier (isOf : rest.IsOf p) : Frontier where
  free := rest.free
  demands := rest.demands
  beside := filedBeside rest.filed
  distinct := isOf.distinct_free
  mem_beside clue cell := by
    have symmetric : touches cell clue.cell = touches clue.cell cell := by grind [touches]
    simp only [Remainder.filed, mem_filedBeside, List.mem_map]
    grind
  room := by
    simp only [isOf.demands, List.mem_filter, and_imp, List.forall_mem_map, isOf.demandOf_eq]
    exact fun _ _ _ => rfl
  undecided := by
    simp only [isOf.demands, List.mem_filter, and_imp, List.forall_mem_map]
    intro clue given hasRoom
    have := isOf.atRest clue given
    grind [isAtRest]

/-- The fixed mines and a placing on the free cells meet the clues exactly if it is live. -/
theorem isLive_iff (isOf : rest.IsOf p) {m} (onFree : m.Sublist rest.free) :
    isOf.frontier.IsLive rest.free m ↔
      ∀ clue ∈ p.board.clues, (rest.mines ++ m).countP (touches clue.cell) = clue.count := by
  simp only [Frontier.IsLive, frontier, isOf.demands, List.mem_filter, and_imp, List.forall_mem_map]
  refine forall_congr' fun clue => forall_congr' fun given => ?_
  have atRest := isOf.atRest clue given
  have := onFree.countP_le (p := touches clue.cell)
  simp only [isAtRest, isOf.demandOf_eq, Demand.CanBeMet, Demand.among,
    List.countP_append] at atRest ⊢
  split at atRest <;> simp only [decide_eq_true_eq] at atRest ⊢ <;> omega

/-- The mines are a solution exactly if the free ones are live, and all make up the total. -/
theorem isSolution_iff (isOf : rest.IsOf p) {m f} (onFree : m.Sublist rest.free)
    (onFar : f.Sublist p.farCells) :
    p.IsSolution (rest.mines ++ (m ++ f)) ↔
      isOf.frontier.IsLive rest.free m ∧
        ∀ total ∈ p.total, rest.mines.length + m.length + f.length = total := by
  have part : (rest.mines ++ (m ++ f)).Sublist (rest.cells p) :=
    (List.sublist_append_of_sublist_right (onFree.append onFar)).append_left _
  have onBoard (cell) (mined) :=
    mem_allCells.1 (isOf.cells.mem_iff.2 (part.subset (a := cell) mined))
  have isFar (cell) (mined : cell ∈ f) : cell ∉ p.mentioned := by
    simpa using (List.mem_filter.1 (onFar.subset mined)).2
  have clear (cell) (safe : cell ∈ p.safe ∨ cell ∈ p.shown) : cell ∉ rest.mines ++ (m ++ f) := by
    have named : cell ∈ p.mentioned := by rw [mem_mentioned]; rw [mem_shown] at safe; grind
    have := isOf.safe cell safe
    have : cell ∈ m → cell ∈ rest.free := (onFree.subset ·)
    grind
  have fits (clue) (given : clue ∈ p.board.clues) :
      Fits (rest.mines ++ (m ++ f)) clue ↔
        (rest.mines ++ m).countP (touches clue.cell) = clue.count := by
    have untouched : f.countP (touches clue.cell) = 0 :=
      List.countP_eq_zero.2 fun cell mined near =>
        isFar cell mined <| mem_mentioned.2 <|
          .inl ⟨clue, given, .inr (mem_around.2 ⟨near, onBoard cell (by simp [mined])⟩)⟩
    rw [Fits, and_iff_right (clear _ (.inr (mem_shown.2 ⟨clue, given, rfl⟩)))]
    simp only [List.countP_append, untouched, Nat.add_zero]
  rw [isOf.isLive_iff onFree, IsSolution, IsWitness, and_iff_right (isOf.distinct.sublist part),
    and_iff_right onBoard,
    and_iff_right fun cell flag => List.mem_append_left _ (isOf.flags cell flag),
    and_iff_right fun cell safe => clear cell (.inl safe)]
  exact and_congr (forall_congr' fun clue => forall_congr' (fits clue)) (by simp [Nat.add_assoc])

/-- A sum over the solutions is one over the live placings and the placings on the far cells. -/
theorem sum_solutions (isOf : rest.IsOf p) {g} (ignores : IgnoresOrder g) (state) :
    sumOf p.solutions g =
      ∑ m ∈ (isOf.frontier.live rest.free state).all, ∑ f ∈ placements p.farCells,
        g (rest.mines ++ (m ++ f)) *
          agreesWith p.total (rest.mines.length + m.length + f.length) := by
  have ⟨minesOnce, othersOnce, apart⟩ := List.nodup_append.1 isOf.distinct
  simp only [solutions_eq, Frontier.live, sum_filter, decide_eq_true_eq]
  rw [sum_placements_perm isOf.cells
      fun m n same => by simp only [isSolution_perm same, ignores m n same],
    Remainder.cells, sum_placements_append, sum_placements_only minesOnce (.refl _),
    sum_placements_append,
    sum_placements_only (List.nodup_append.1 othersOnce).1 (List.nil_sublist _),
    sum_placements_append]
  · refine sum_congr fun m onFree => ?_
    have solves {f} (onFar : f ∈ placements p.farCells) :=
      isOf.isSolution_iff (mem_placements.1 onFree) (mem_placements.1 onFar)
    split
    next live =>
      refine sum_congr fun f onFar => ?_
      simp only [List.nil_append, solves onFar, live, true_and, agreesWith]
      split <;> simp
    next dead =>
      exact sum_eq_zero.2 fun f onFar => if_neg fun solution => dead ((solves onFar).1 solution).1
  · -- No solution has a mine on a fixed safe cell.
    refine fun m among counts => List.eq_nil_iff_forall_not_mem.2 fun cell mined => counts ?_
    exact sum_eq_zero.2 fun _ _ => if_neg fun solution =>
      (isOf.fixed _ solution).2 cell (among.subset mined) (by simp [mined])
  · -- Every solution has all the fixed mines.
    refine fun m among counts => Decidable.byContradiction fun fewer => counts ?_
    refine sum_eq_zero.2 fun n others => if_neg fun solution => fewer (among.eq_of_length_le ?_)
    refine length_le_of_subset minesOnce fun cell fixed => ?_
    exact (List.mem_append.1 ((isOf.fixed _ solution).1 cell fixed)).resolve_right fun mined =>
      apart cell fixed cell ((mem_placements.1 others).subset mined) rfl

end Mineproof.Count.Remainder.IsOf
