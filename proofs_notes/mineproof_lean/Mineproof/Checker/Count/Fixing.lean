module
public import Mineproof.Checker.Count.Table
public import Mineproof.Checker.Refutation

/-!
# Fixing cells

A cell is *fixed* once it is known to be the same in every solution. The checker fixes the flags and
the safe cells, and then whatever a single clue forces. Each step is checked as in a refutation. Its
claim is then propagated once, and single clues are followed again.
-/

@[expose] public section
namespace Mineproof.Count
open Std (HashMap)

def noSolution : String := "the board has no solution, so there is nothing to count"

/-- What is filed under the neighbours of a cell. -/
def filedBeside {α : Type} (filed : HashMap Cell (List α)) (cell : Cell) : List α :=
  (neighbours cell).flatMap (filed.getD · [])

/-- Propagates the waiting facts. When a cell is fixed, the clues `beside` it wait again. -/
def fix (beside : Cell → List Fact) (known : Known) : (fuel : Nat) → List Fact → Option Known
  | 0, _ | _, [] => some known
  | fuel + 1, fact :: waiting =>
    match fact.terms.filter fun term => (known.get? term.cell).isNone with
    | [] => fix beside known fuel waiting
    | free => do
      let known ← fact.propagate known
      let fixed := free.filter fun term => (known.get? term.cell).isSome
      fix beside known fuel (fixed.flatMap (beside ·.cell) ++ waiting)

/-- `index` is the place of the first of the steps, for messages. -/
def followSteps (beside : Cell → List Fact) (fuel : Nat) (known : Known) (facts : Array Fact)
    (index : Nat) : List Step → Except String Known
  | [] => return known
  | step :: rest =>
    if (follow (cite facts step.denial) { settled := known.recent }
        (.fact 0 :: step.hints)).isSome then
      throw s!"steps[{index}]: the hints reach no conflict"
    else match fix beside known fuel [step.claim] with
      | none => throw noSolution
      | some known => followSteps beside fuel known (facts.push step.claim) (index + 1) rest

/-- The fixed cells of a position, after the steps. -/
def fixedCells (p : Position) (steps : List Step) : Except String Known :=
  let facts := p.facts
  let beside := filedBeside (groups ((p.board.clues.map Clue.cell).zip facts))
  let allButTotal := facts.take (facts.length - p.total.toList.length)
  -- A fact waits once at the start, and a clue once more for each of its eight neighbours.
  let fuel := 9 * facts.length + 1
  match fix beside {} fuel allButTotal with
  | none => throw noSolution
  | some known => followSteps beside fuel known facts.toArray 0 steps

end Mineproof.Count
