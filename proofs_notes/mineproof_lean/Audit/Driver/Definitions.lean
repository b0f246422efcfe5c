import Audit.Driver.Serve
import Mineproof.Circuit.Schedule
import Mineproof.Complexity.InferenceAndCounting
import Mineproof.Reduction.Formula
import Mineproof.Relation
import Mineproof.Twin

/-! # The definitions, run for `mineproof audit` -/

namespace Mineproof.Driver
open Lean (Json toJson)

def bitsJson (bits : Bits) : Json := String.ofList (bits.map (if · then '1' else '0'))

def instanceJson (i : Instance) : Json :=
  toJson [toJson i.rows, toJson i.cols, toJson (i.clues.map fun (row, col, count) => [row, col, count])]

/-- All that the statement says of some `bits`, in the shape of the stored vectors. -/
def judge : Reader Json := fun request => do
  let bits ← readField "bits" readBits request
  let some (i : Instance) := decode bits | return json% {"instance": null, accept: $(accepts bits)}
  return json% {"instance": $(instanceJson i), accept: $(accepts bits), encoded: $(bitsJson (encode i)),
    canonical: $(encode i == bits), well_formed: $(decide (WellFormed i)),
    feasible: $((findWitness i).isSome)}

/-- Are these `mines` a solution of a `position`, by the definition? -/
def verify : Reader Json := fun request => do
  let position ← readField "position" readPosition request
  let mines ← readField "mines" (readList readCell) request
  return json% {valid: $(decide (position.WellFormed ∧ position.IsSolution mines))}

/-- `R (x, w)` and the polynomial. -/
def relate : Reader Json := fun request => do
  let x ← readField "x" readBits request
  return json% {holds: $(relation x (← readField "w" readBits request)), bound: $(witnessBound x.length)}

/-- The board for a formula whose literals are numbered as in DIMACS. -/
def reduced : Reader Json := fun request => do
  let clauses ← readField "clauses" (readList (readList readInteger)) request
  return json% {"instance": $(instanceJson (reduce {
    variables := ← readField "variables" readNatural request
    clauses := clauses.map (·.map fun literal => (literal.natAbs - 1, literal > 0)) }))}

/-- An operation and its operands. With no operand, AND is true and OR is false. -/
def readGate : Reader Gate := fun json => do
  match ← readPair Json.getStr? (readList readNatural) json with
  | ("and", []) => return .const true
  | ("or", []) => return .const false
  | ("not", [operand]) => return .not operand
  | ("and", [left, right]) => return .binary .and left right
  | ("or", [left, right]) => return .binary .or left right
  | ("xor", [left, right]) => return .binary .xor left right
  | _ => throw "must be a gate"

def readOutput : Reader (Nat × Option Bool) := readPair readNatural (readOptional Json.getBool?)

/-- A circuit's board and input cells, and whether each of some `assignments` satisfies it. -/
def wired : Reader Json := fun request => do
  let circuit : Circuit := {
    inputs := ← readField "inputs" readNatural request
    gates := ← readField "gates" (readList readGate) request
    outputs := ← readField "outputs" (readList readOutput) request }
  unless circuit.WellFormed do throw "the circuit is not well formed"
  let assignments ← readField "assignments" (readList (readList Json.getBool?)) request
  return json% {"instance": $(instanceJson (reduceCircuit circuit)),
    cells: $((List.range circuit.inputs).map inputCell),
    satisfied: $(assignments.map fun values => decide (circuit.SatisfiedBy (values.getD · false)))}

/-- The number that is proved #P-complete. -/
def counted : Reader Json := fun request => do
  return json% {count: $(Complexity.solutionCount (← readField "bits" readBits request))}

def answer : Reader Json := fun request => do
  let operations := [("judge", judge), ("verify", verify), ("relate", relate), ("check", check),
    ("reduce", reduced), ("wire", wired), ("count", counted)]
  (← readField "op" (readName operations) request) request

end Mineproof.Driver
