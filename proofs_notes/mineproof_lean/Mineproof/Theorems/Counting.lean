module
public import Mineproof.Theorems.CookLevin.Formula
public import Mineproof.Theorems.Counting.Membership
public import Mineproof.Theorems.Reduction.Formula

/-!
# Counting solutions is #P-complete

Cook-Levin gives one satisfying assignment for each witness, and `reduce` one solution for each
satisfying assignment. Every hidden cell of its board touches a clue, so every solution is counted.
-/

public section
namespace Mineproof.Complexity
variable {f : Formula} {mines : List Cell}

/-- Every cell of a room is a clue or touches one. -/
theorem room_sees_all (room : Room) : ∀ row < 8, ∀ col < 11, ∃ clue ∈ room.picture.clues,
    clue.cell = (row, col) ∨ touches clue.cell (row, col) := by
  cases room <;> decide +kernel

/-- Every hidden cell of a formula's board touches a clue. -/
theorem hidden_mem_frontier (f : Formula) (cell) (hidden : IsHidden (reduce f) cell) :
    cell ∈ frontier (reduce f) := by
  obtain ⟨i, hi, j, hj, spot, within, rfl⟩ :=
    f.plan.exists_room (Nat.succ_pos _) f.width_pos hidden.1
  obtain ⟨clue, given, near⟩ := room_sees_all (f.plan.room i j) spot.1 within.1 spot.2 within.2
  have listed := (f.plan.forall_clues (property := (· ∈ (reduce f).clues))).1 (fun _ => id)
    i hi j hj _ (List.mem_map_of_mem given)
  obtain same | near := near
  · exact (hidden.2 (List.mem_map.2 ⟨_, listed, congrArg (shift (roomCorner i j)) same⟩)).elim
  · exact mem_frontier.2 ⟨hidden.1, _, listed, by
      simp only [touches, shift, decide_eq_true_eq] at near ⊢; grind⟩

/-- Each solution of a formula's board is counted, once its mines are sorted. -/
theorem exists_counted (witness : IsWitness (reduce f) mines) :
    ∃ sorted ∈ counted (reduce f), sorted.Perm mines := by
  have hidden (cell) (mined : cell ∈ mines) : IsHidden (reduce f) cell :=
    ⟨witness.2.1 cell mined, fun shown =>
      have ⟨clue, given, same⟩ := List.mem_map.1 shown
      (witness.2.2 clue given).1 (same ▸ mined)⟩
  have same :=
    filter_frontier_perm witness.1 fun _ mined => hidden_mem_frontier f _ (hidden _ mined)
  refine ⟨_, List.mem_filter.2 ⟨mem_placements.2 List.filter_sublist, decide_eq_true ?_⟩, same⟩
  simpa only [IsWitness, Fits, same.mem_iff, same.nodup_iff, same.countP_eq] using witness

/-- If a formula expresses some witnesses, its board has as many solutions as there are of them. -/
theorem solutionCount_reduce {witnesses : List Bits} {truth} (once : witnesses.Nodup)
    (expresses : Expresses f (· ∈ witnesses) truth) :
    solutionCount (encode (reduce f)) = witnesses.length := by
  rw [solutionCount_eq (decode_encode _) (reduce_wellFormed f)]
  let Shows (mines w) := ∀ v < f.variables, readAssignment mines v = truth w v
  refine Nat.le_antisymm (length_le_of_matching (nodup_counted _) Shows ?_ ?_)
    (length_le_of_matching once (flip Shows) ?_ ?_)
  -- Each solution shows a witness, and no two show the same.
  · exact fun _ listed =>
      expresses.onto _ (solution_satisfies expresses.inScope (mem_counted.1 listed).1)
  · intro mines listed others listed' w one two
    rw [mem_counted] at listed listed'
    exact eq_of_sorted (same_assignment_same_mines listed.1 listed'.1
      fun v small => (one v small).trans (two v small).symm) listed.2.1 listed'.2.1
  -- Each witness is shown by a solution, and no two by the same.
  · intro w listed
    obtain ⟨_, witness, shows⟩ :=
      assignment_has_solution expresses.inScope (expresses.into w listed)
    obtain ⟨sorted, counts, same⟩ := exists_counted witness
    exact ⟨sorted, counts, by simpa only [flip, Shows, readAssignment, same.mem_iff] using shows⟩
  · exact fun w listed u listed' _ one two =>
      expresses.injective w u listed listed' fun v small => (one v small).symm.trans (two v small)

/-- Counting solutions is #P-complete, by reductions that keep the count. -/
theorem counting_sharpPComplete : CountingWanted := by
  refine ⟨counting_inSharpP, fun F ⟨p, R, poly, counts⟩ => ?_⟩
  obtain ⟨f, quick, expresses⟩ := cookLevin_one_to_one poly p
  refine ⟨_, (fast_reduce.comp quick).isPolyTime, fun x =>
    ⟨?_, _, decode_encode _, reduce_wellFormed _, hidden_mem_frontier _⟩⟩
  obtain ⟨truth, expresses⟩ := expresses x
  rw [counts, List.countP_eq_length_filter]
  exact (solutionCount_reduce (truth := truth) ((nodup_bitstrings _).filter _)
    (by simpa only [List.mem_filter, mem_bitstrings] using expresses)).symm

end Mineproof.Complexity
