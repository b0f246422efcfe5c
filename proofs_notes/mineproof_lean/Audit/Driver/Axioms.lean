import Lean.Elab.Command
import Lean.Util.CollectAxioms
import Mineproof.Theorems

/-! # What the theorems say, and what they rest on -/

namespace Mineproof.Driver
open Lean Complexity

/-! A name alone says nothing, so the kernel checks that the main theorems prove these claims. -/

example : Wanted := minesweeper_npComplete
example : InferenceWanted := inference_coNPComplete
example : CountingWanted := counting_sharpPComplete
example (c : Circuit) : c.WellFormed →
    OneToOne c.inputs c.SatisfiedBy (IsWitness (reduceCircuit c)) readInputs :=
  reduceCircuit_one_to_one
example (p : Position) (plan numbers) : Count.checkCount p plan = .ok numbers →
    p.WellFormed ∧ 0 < numbers.count.get ∧ numbers.count.get = p.solutions.length ∧
      ∀ cell, OnBoard p.board cell →
        numbers.chance cell = (p.solutions.countP (cell ∈ ·) / p.solutions.length : Rat) :=
  Count.checkCount_sound
example (p : Position) (mines : List Cell) :
    p.solutions.countP (·.Perm mines) = if p.IsSolution mines then 1 else 0 :=
  p.each_solution_is_counted_once mines

/-- Answers each name in `requests.jsonl` with its axioms, or with null if it is no theorem. -/
def listAxioms : CoreM Unit := do
  let replies ← IO.FS.Handle.mk "replies.jsonl" .write
  for line in ← IO.FS.lines "requests.jsonl" do
    let name := (← ofExcept (Json.parse line >>= Json.getStr?)).toName
    let axioms ← if ((← getEnv).find? name).any (·.isTheorem) then some <$> collectAxioms name else pure none
    replies.putStrLn (toJson axioms).compress
  replies.flush

end Mineproof.Driver
