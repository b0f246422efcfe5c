import Lean.Data.Json
import Mineproof.Checker.Json

/-!
# Answering Python

Requests and replies are lines of JSON in two files of the working folder. This module also has
the request that `mineproof check --lean` makes for a YES, a NO or a certain cell.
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

/-- The reply that gives a claim, or the reason for a refusal. -/
def verdict : Except String Json → Json
  | .ok claim => json% {valid: true, claim: $claim}
  | .error reason => json% {valid: false, reason: $reason}

/-- Runs the verified checker on a `certificate` for an `input`. -/
def check : Reader Json := fun request => do
  let input ← readField "input" readInput request
  return verdict (claimJson <$> checkJson input (request.getObjValD "certificate"))

end Mineproof.Driver
