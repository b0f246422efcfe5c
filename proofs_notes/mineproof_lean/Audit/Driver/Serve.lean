import Lean.Data.Json
import Mineproof.Checker.Json

/-!
# Answering Python

Requests and replies are lines of JSON in two files of the working folder. This module also has
the one request that `mineproof check --lean` makes.
-/

namespace Mineproof.Driver
open Lean (Json)

/-- Answers each line of `requests.jsonl` with a line of `replies.jsonl`. -/
def serve (answer : Reader Json) : IO Unit := do
  let replies ← IO.FS.Handle.mk "replies.jsonl" .write
  for line in ← IO.FS.lines "requests.jsonl" do
    match Json.parse line >>= answer with
    | .ok reply => replies.putStrLn reply.compress
    | .error reason => replies.putStrLn (json% {error: $reason}).compress
  replies.flush

/-- A claim, as `mineproof check --json` writes it. -/
def claimJson : Claim → Json
  | .yes => json% {kind: "yes"}
  | .undecodable => json% {kind: "no", reason: "undecodable"}
  | .illFormed => json% {kind: "no", reason: "ill-formed"}
  | .infeasible => json% {kind: "no", reason: "infeasible"}
  | .forced (row, col) mine =>
    json% {kind: "cell", cell: [$row, $col], verdict: $(if mine then "mine" else "safe")}

/-- Runs the verified checker on a `certificate` for an `input`. -/
def check : Reader Json := fun request => do
  match checkJson (← readField "input" readInput request) (request.getObjValD "certificate") with
  | .ok claim => return json% {valid: true, claim: $(claimJson claim)}
  | .error reason => return json% {valid: false, reason: $reason}

end Mineproof.Driver
