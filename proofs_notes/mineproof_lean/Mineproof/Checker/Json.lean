module
public import Mineproof.Checker.Shapes

/-!
# Reading certificates from JSON

The format is `certificate.schema.json`. Soundness does not rest on this module, since
`checkCertificate` is sound for any certificate at all. The rules here make it refuse what the
Python checker refuses, but for that checker's limit on work.
-/

public section
namespace Mineproof
open Lean (Json)

def readWeight : Reader Int := fun json => do
  let weight ← readInteger json
  require (weight.natAbs < 2 ^ 128) "a weight or bound has more than 128 bits"
  return weight

def readFactNumber (first last : Nat) : Reader Nat := fun json => do
  let number ← readNatural json
  require (first ≤ number ∧ number ≤ last) s!"fact numbers run from {first} to {last} here"
  return number

/-- `last` is the number of the last fact so far. -/
def readHint (last : Nat) : Reader Hint
  | json@(.arr _) => .sum <$> readList (readPair (readFactNumber 0 last) readWeight) json
  | json => .fact <$> readFactNumber 0 last json

/-- A claim, as weights of cell numbers and a bound. "Cell `n` is safe" counts `1 - mine n`. -/
def readClaim : Reader (List (Nat × Int) × Int) := fun json => do
  require (hasField json "clause" != hasField json "sum") "must have either a clause or a sum"
  if hasField json "clause" then
    let literals ← readField "clause" (readList readInteger) json
    return (literals.map fun literal => (literal.natAbs, literal.sign), 1 - literals.countP (· < 0))
  else
    return (← readField "sum" (readList (readPair readNatural readWeight)) json,
      ← readField "at_least" readWeight json)

def readStep (cells : Array Cell) (last : Nat) : Reader Step := fun json => do
  let (weights, bound) ← readClaim json
  let terms : List Term ← weights.mapM fun (number, weight) => do
    let some cell := if number = 0 then none else cells[number - 1]?
      | throw s!"cell numbers run from 1 to {cells.size}"
    return { cell, weight }
  require (firstRepeat ∅ (terms.map (·.cell))).isNone "the claim names a cell twice"
  return { terms, bound, hints := ← readField "by" (readList (readHint last)) json }

/-- The `cells`, `settle` and `steps` of a refutation of `p`. -/
def readRefutation (p : Position) : Reader Refutation := fun json => do
  let cells ← readField "cells" (readList readCell) json
  require (cells.all (OnBoard p.board ·)) "cells lists a cell off the board"
  require (firstRepeat ∅ cells).isNone "cells lists a cell twice"
  let table := cells.toArray
  let given := p.board.clues.length + p.flags.length + p.safe.length + p.total.toList.length
  let settle ← readFieldOr [] "settle" (readList (readFactNumber 1 given)) json
  let steps ← (← readField "steps" (readList pure) json).zipIdx.mapM fun (step, index) =>
    within (fun _ => s!"steps[{index}]") (readStep table (given + index) step)
  return { settle, steps }

def readName {α} (names : List (String × α)) : Reader α := fun json =>
  match json.getStr?.toOption.bind (names.lookup ·) with
  | some value => .ok value
  | none => .error s!"must be one of {names.map (·.1)}"

def readDefect : Reader Certificate := fun json =>
  return .defect
    (← readField "field" (readName [("clues", .clues), ("flags", .flags), ("safe", .safe)]) json)
    (← readField "entry" readNatural json)
    (← readField "rule" (readName [("row", .row), ("col", .col), ("count", .count)]) json)

def readWitness : Reader Certificate := fun json =>
  return .witness (← readField "mines" (readList readCell) json)
    (← readFieldOr 0 "far_mines" readNatural json)

def readForced (p : Position) (mine : Bool) : Reader Certificate := fun json => do
  let cell ← readField "cell" readCell json
  return .forced cell mine (← readRefutation (p.suppose cell !mine) json)

/-- A bare `{"mines": [...]}` needs no version, and is a YES. -/
def isBare (json : Json) : Bool := !hasField json "version" && hasField json "mines"

def checkVersion (json : Json) : Check := do
  unless isBare json do
    require ((← readField "version" readInteger json) == 1) "this checker reads version 1"

def readCertificate (input : Input) : Reader Certificate := fun json => do
  checkVersion json
  let word (name : String) := (json.getObjValD name).getStr?.toOption
  let answer := if isBare json && !hasField json "answer" then some "yes" else word "answer"
  match answer, word "reason", input.position? with
  | some "no", some "undecodable", _ => return .undecodable
  | _, _, none => throw "the bits do not decode, so there is no board to speak of"
  | some "yes", _, _ => readWitness json
  | some "no", some "ill-formed", _ => readDefect json
  | some "no", some "infeasible", some p => .refutation <$> readRefutation p json
  | some "safe", _, some p => readForced p false json
  | some "mine", _, some p => readForced p true json
  | _, _, _ => throw "the answer, or its reason, is missing or unknown"

/-- Reads a certificate and checks it. Returns what it proves of the input. -/
@[expose] def checkJson (input : Input) (json : Json) : Except String Claim := do
  let certificate ← readCertificate input json
  checkCertificate input certificate
  return certificate.claim

end Mineproof
