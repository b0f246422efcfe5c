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

/-- Answers each name in `requests.jsonl` with its axioms, or with null if it is no theorem. -/
def listAxioms : CoreM Unit := do
  let replies ← IO.FS.Handle.mk "replies.jsonl" .write
  for line in ← IO.FS.lines "requests.jsonl" do
    let name := (← ofExcept (Json.parse line >>= Json.getStr?)).toName
    let axioms ← if ((← getEnv).find? name).any (·.isTheorem) then some <$> collectAxioms name else pure none
    replies.putStrLn (toJson axioms).compress
  replies.flush

end Mineproof.Driver
