module
public import Mineproof.Checker.Count.Fixing
public import Mineproof.Theorems.Checker.Count.Table
public import Mineproof.Theorems.Checker.Refutation

/-! # The fixed cells are the same in every solution -/

public section
namespace Mineproof.Count
variable {p : Position} {mines : List Cell} {beside : Cell → List Fact} {known more : Known}

theorem mem_filedBeside {α} {pairs : List (Cell × α)} {cell a} :
    a ∈ filedBeside (groups pairs) cell ↔ ∃ other, touches cell other ∧ (other, a) ∈ pairs := by
  simp only [filedBeside, List.mem_flatMap, mem_neighbours, getD_groups]
  exact exists_congr fun other => and_congr_right fun _ => by simp

/-- True facts fix only what is true. -/
theorem fix_agrees (clues : ∀ cell, ∀ fact ∈ beside cell, fact.Holds mines) {fuel waiting}
    (given : ∀ fact ∈ waiting, fact.Holds mines) (agrees : Agrees known mines)
    (fixed : fix beside known fuel waiting = some more) : Agrees more mines := by
  induction fuel generalizing known waiting with
  | zero => simp_all [fix]
  | succ fuel ih =>
    rcases waiting with _ | ⟨fact, waiting⟩
    · simp_all [fix]
    rw [List.forall_mem_cons] at given
    obtain ⟨next, step, stillAgrees⟩ := Fact.propagate_sound given.1 agrees
    rw [fix, step] at fixed
    split at fixed
    · exact ih given.2 agrees fixed
    · exact ih (by grind) stillAgrees fixed

/-- The claim of each accepted step is true, so what it fixes is true too. -/
theorem followSteps_agrees (clues : ∀ cell, ∀ fact ∈ beside cell, fact.Holds mines)
    {fuel facts index steps} (given : ∀ fact ∈ facts, fact.Holds mines)
    (agrees : Agrees known mines)
    (followed : followSteps beside fuel known facts index steps = .ok more) :
    Agrees more mines := by
  fun_induction followSteps beside fuel known facts index steps with
  | case1 => cases followed; exact agrees
  | case2 | case3 => cases followed
  | case4 known facts index step rest conflict next fixed ih =>
    have claim := step.claim_holds given agrees.settle conflict
    exact ih (by grind) (fix_agrees clues (by simpa) agrees fixed) followed

/-- Every solution agrees with the cells that the checker fixes. -/
theorem fixedCells_agree {steps} (formed : p.WellFormed) (fixed : fixedCells p steps = .ok known)
    (solution : p.IsSolution mines) : Agrees known mines := by
  have given := facts_hold formed solution
  have clues (cell fact)
      (near : fact ∈ filedBeside (groups ((p.board.clues.map Clue.cell).zip p.facts)) cell) :=
    have ⟨_, _, filed⟩ := mem_filedBeside.1 near
    given fact (List.of_mem_zip filed).2
  simp only [fixedCells] at fixed
  split at fixed
  · cases fixed
  · exact followSteps_agrees clues (by simpa using given)
      (fix_agrees clues (fun _ taken => given _ (List.mem_of_mem_take taken)) agrees_empty ‹_›)
      fixed

end Mineproof.Count
