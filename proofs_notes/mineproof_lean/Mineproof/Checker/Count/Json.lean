module
public import Mineproof.Checker.Count.Plan
public import Mineproof.Checker.Json

/-!
# Reading certificates of counts and of uniqueness

Soundness does not rest on the readers, since `checkCount` is sound for any plan at all. They make
it refuse what the Python checker refuses, but for that checker's limits.
-/

public section
namespace Mineproof.Count
open Lean (Json)

/-- The last `length` digits of a number. It goes by halves, as `toString` takes quadratic time. -/
def lastDigits (number length : Nat) (soFar : String) : String :=
  if length ≤ 18 then
    let digits := toString number
    soFar.pushn '0' (length - digits.length) ++ digits
  else
    let power := 10 ^ (length / 2)
    let higher := lastDigits (number / power) (length - length / 2) soFar
    lastDigits (number % power) (length / 2) higher

def decimal (number : Nat) : String :=
  if number = 0 then "0"
  else ((lastDigits number (number.log2 / 3 + 1) "").dropWhile '0').toString

/-- `p/q` in lowest terms, or `0` or `1`. -/
def chanceJson (chance : Rat) : Json :=
  decimal chance.num.toNat ++ if chance.den = 1 then "" else "/" ++ decimal chance.den

/-- Null if no cell is far. -/
def farChanceJson (p : Position) (numbers : Numbers) : Json :=
  if p.mentioned.size < p.area then chanceJson numbers.far else .null

/-- A tree in postfix: `n` is cell `n`, and 0 joins the last two nodes. -/
def readTree (cells : Array Cell) : Reader Tree := fun json => do
  let unjoined ← (← readList readNatural json).foldlM (init := []) fun
    | right :: left :: earlier, 0 => return .join left right :: earlier
    | _, 0 => throw "a 0 has fewer than two nodes to join"
    | earlier, index + 1 => do
      let some cell := cells[index]? | throw s!"cell numbers run from 1 to {cells.size}"
      return .leaf cell :: earlier
  let [tree] := unjoined | throw s!"a tree ends with {unjoined.length} nodes, and not with one"
  return tree

/-- The `cells` and `steps` are as in a refutation. There is no `settle`. -/
def readPlan (p : Position) : Reader Plan := fun json => do
  let refutation ← readRefutation p (json.setObjVal! "settle" (.arr #[]))
  let cells ← readField "cells" (readList readCell) json
  return ⟨refutation.steps, ← readField "parts" (readList (readTree cells.toArray)) json⟩

/-- The numbers that a certificate states must be those that its plan gives. -/
def checkStated (p : Position) (numbers : Numbers) (json : Json) : Check := do
  if hasField json "count" then
    let stated ← readField "count" Json.getStr? json
    require (numbers.leastBits ≤ 4 * stated.length && stated == decimal numbers.count.get)
      "count is wrong"
  if hasField json "chances" then
    let shown := p.shown
    let chances := (← readField "cells" (readList readCell) json).map fun cell =>
      if cell ∈ shown then .null else chanceJson (numbers.chance cell)
    require (json.getObjValD "chances" == .arr chances.toArray) "chances is wrong"
  if hasField json "far_chance" then
    require (json.getObjValD "far_chance" == farChanceJson p numbers) "far_chance is wrong"

/-- Reads a certificate and checks it. Returns what it proves of the position. -/
@[expose] def checkJson (p : Position) (json : Json) : Except String Claim := do
  checkVersion json
  let plan ← readPlan p json
  if ← readField "answer" (readName [("count", false), ("unique", true)]) json then
    let mines ← readField "mines" (readList readCell) json
    let farMines ← readFieldOr 0 "far_mines" readNatural json
    checkUnique p mines farMines plan
    return .unique mines farMines
  else
    let numbers ← checkCount p plan
    checkStated p numbers json
    return .count numbers

end Mineproof.Count
