import Audit.Driver.Serve
import Mineproof.Checker.Count.Json

/-!
# The request that `mineproof check --lean` makes for a count, or for uniqueness

It has a module of its own, so that no other kind of certificate waits for this checker to build.
-/

namespace Mineproof.Driver
open Lean (Json toJson)
open Count

def rowByRow (cells : List Cell) : List Cell :=
  cells.mergeSort fun a b => a.1 < b.1 ∨ a.1 = b.1 ∧ a.2 ≤ b.2

/--
The chances, as those of a vast board are written, and `marked` for the flags and the safe cells.
A whole grid would repeat the far chance, which may be long, for every far cell.
-/
def chancesJson (p : Position) (numbers : Numbers) : Json :=
  let shown := p.shown
  let listed (cells : List Cell) :=
    (rowByRow ((.ofList cells : CellSet).toList.filter (· ∉ shown))).map fun cell =>
      json% [$(cell.1), $(cell.2), $(chanceJson (numbers.chance cell))]
  json% {chances: $(listed (p.board.clues.flatMap p.around)),
    marked: $(listed (p.flags ++ p.safe)), far_chance: $(farChanceJson p numbers)}

/-- A count claim has only the numbers that are `wanted`, since the others may be out of reach. -/
def countClaimJson (p : Position) (wanted : List String) : Count.Claim → Json
  | .count numbers =>
    let claim := if "chances" ∈ wanted then chancesJson p numbers else json% {}
    let claim := claim.setObjVal! "kind" "count"
    if "count" ∈ wanted then claim.setObjVal! "count" (decimal numbers.count.get) else claim
  | .unique mines farMines =>
    let claim := json% {kind: "unique", mines: $(rowByRow mines)}
    if farMines = 0 then claim else claim.setObjVal! "far_mines" (toJson farMines)

/-- Runs the verified count checker on a `certificate` for an `input`. -/
def checkCounts : Reader Json := fun request => do
  let wanted ← readField "wanted" (readList Json.getStr?) request
  let some p := (← readField "input" readInput request).position?
    | return verdict (.error "the bits do not decode, so there is no board to speak of")
  return verdict (countClaimJson p wanted <$> Count.checkJson p (request.getObjValD "certificate"))

end Mineproof.Driver
