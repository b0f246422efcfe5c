module
public import Mineproof.Complexity.InferenceAndCounting
public import Mineproof.Theorems.Cells

/-! # What `solutionCount` counts -/

@[expose] public section
namespace Mineproof.Complexity
variable {i : Instance} {mines : List Cell}

/-! ## Each string and each placement is listed once -/

theorem mem_bitstrings {n w} : w ∈ bitstrings n ↔ w.length ≤ n := by
  induction n generalizing w with
  | zero => simp [bitstrings]
  | succ n ih => rcases w with _ | ⟨_ | _, w⟩ <;> simp [bitstrings, ih]

theorem nodup_bitstrings (n) : (bitstrings n).Nodup := by
  induction n with
  | zero => simp [bitstrings]
  | succ n ih =>
    exact List.nodup_cons.2 ⟨by simp, List.pairwise_flatMap.2 ⟨by simp, ih.imp (by grind)⟩⟩

theorem mem_placements {cells} : mines ∈ placements cells ↔ mines.Sublist cells := by
  induction cells generalizing mines with
  | nil => simp [placements]
  | cons c cells ih => simp [placements, ih, List.sublist_cons_iff]; grind

theorem nodup_placements {cells} (once : cells.Nodup) : (placements cells).Nodup := by
  induction cells with
  | nil => simp [placements]
  | cons c cells ih =>
    rw [List.nodup_cons] at once
    have fresh {m} (h : m ∈ placements cells) : c ∉ m :=
      fun within => once.1 ((mem_placements.1 h).subset within)
    exact List.pairwise_flatMap.2 ⟨by simp, (ih once.2).imp_of_mem fun a b ne => by
      have := fresh a; have := fresh b; grind⟩

/-! ## The frontier -/

/-- The order of the frontier: row by row. -/
abbrev Before (a b : Cell) : Prop := a.1 < b.1 ∨ a.1 = b.1 ∧ a.2 < b.2

theorem mem_frontier {cell} :
    cell ∈ frontier i ↔ OnBoard i cell ∧ ∃ clue ∈ i.clues, touches clue.cell cell := by
  rw [show frontier i = (allCells i).filter _ from rfl, List.mem_filter, mem_allCells,
    List.any_eq_true]

theorem nodup_frontier (i) : (frontier i).Nodup := (nodup_allCells (i := i)).filter _

theorem sorted_frontier (i) : (frontier i).Pairwise Before := by
  refine .filter _ ?_
  simp only [List.pairwise_flatMap, List.pairwise_map]
  exact ⟨fun _ _ => List.pairwise_lt_range.imp (by grind), List.pairwise_lt_range.imp (by grind)⟩

theorem eq_of_sorted {a b : List Cell} (same : a.Perm b) (x : a.Pairwise Before)
    (y : b.Pairwise Before) : a = b := same.eq_of_pairwise (by grind) x y

/-- Distinct mines on the frontier can be put in its order. -/
theorem filter_frontier_perm (once : mines.Nodup) (near : ∀ mine ∈ mines, mine ∈ frontier i) :
    ((frontier i).filter (· ∈ mines)).Perm mines :=
  (List.perm_ext_iff_of_nodup ((nodup_frontier i).filter _) once).2 (by grind)

/-- The solutions that are counted. -/
def counted (i : Instance) : List (List Cell) := (placements (frontier i)).filter (IsWitness i ·)

theorem nodup_counted (i) : (counted i).Nodup := (nodup_placements (nodup_frontier i)).filter _

/-- A set of mines is counted as its one sorted list, if every mine touches a clue. -/
theorem mem_counted : mines ∈ counted i ↔ IsWitness i mines ∧ mines.Pairwise Before ∧
    ∀ mine ∈ mines, ∃ clue ∈ i.clues, touches clue.cell mine := by
  rw [counted, List.mem_filter, mem_placements, decide_eq_true_eq, and_comm]
  refine and_congr_right fun witness => ⟨fun part => ⟨(sorted_frontier i).sublist part,
    fun _ h => (mem_frontier.1 (part.subset h)).2⟩, fun ⟨sorted, near⟩ => ?_⟩
  have onFrontier (mine) (mined) := mem_frontier.2 ⟨witness.2.1 mine mined, near mine mined⟩
  rw [← eq_of_sorted (filter_frontier_perm witness.1 onFrontier)
    ((sorted_frontier i).filter _) sorted]
  exact List.filter_sublist

theorem solutionCount_eq {x} (reads : decode x = some i) (formed : WellFormed i) :
    solutionCount x = (counted i).length := by
  simp [solutionCount, reads, formed, counted, List.countP_eq_length_filter]

end Mineproof.Complexity
