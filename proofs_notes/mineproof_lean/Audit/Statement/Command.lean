import Audit.Statement.Language
import Audit.Statement.Parts

/-!
# The audit of a statement

`#audit_statement` judges the language and the theorem of the module `AuditedStatement`, with the help
of `AuditedProof` if that is imported. It appends what it learns to a file, as lines of JSON, so that
a time limit loses nothing and no output of the statement's can pass for a verdict.
-/

namespace Mineproof.Audit
open Lean Meta Elab

def shown (name : Name) : String := (privateToUserName name).toString

/-- A term as source text that means the same in a new file, or else `fallback`. -/
def sourceText (term : Expr) (fallback : Option String) : MetaM (Option String) := do
  let text := (← withOptions (·.set `pp.funBinderTypes true |>.set `pp.fullNames true) (ppExpr term)).pretty 92
  let isFaithful ← succeeds do
    let .ok parsed := Parser.runParserCategory (← getEnv) `term text | failure
    guard (← isDefEq term (← (Term.withoutErrToSorry (Term.elabTermAndSynthesize parsed none)).run'))
  return if isFaithful then text else fallback

/-! ## The user's own proofs -/

/-- The finished theorems of `AuditedProof`. The kernel checks the module again, as a file can turn it off. -/
def ownTheorems : MetaM (List (Name × Expr)) := do
  for name in ← constantsOf `AuditedProof do
    let .thmInfo info ← getConstInfo name | continue
    addDecl (.thmDecl { info with name := ← mkAuxDeclName `again, all := [] })
  (← declaredIn `AuditedProof).filterMapM fun name => do
    let .thmInfo info ← getConstInfo name | return none
    return if (← addedAxioms name).isEmpty && !isPrivateName name then some (name, info.type) else none

/-- The theorem of the user's that proves a claim. -/
def ownProofOf (theorems : List (Name × Expr)) (claim : Expr) : MetaM (Option Name) :=
  Option.map (·.1) <$> theorems.findM? fun (name, stated) => pure (stated.getUsedConstants.any claim.getUsedConstants.contains) <&&>
    succeeds do
      guard (← withReducibleAndInstances (isDefEq stated claim))
      discard (certify claim (·.assign (mkConst name)))

/-- A difference that follows from a theorem of the user's about the language's answer to one string. -/
def ownDifference (theorems : List (Name × Expr)) (language : Expr) : MetaM (Option (Name × Difference)) :=
  theorems.findSomeM? fun (name, stated) => observing? do
    let some (_, .app _ string, answer) := stated.eq? | failure
    let (bits, accepted) := (← evaluate Bits (← mkExpectedTypeHint string (toTypeExpr Bits) <* check string), answer == toExpr true)
    discard (certify (← answerOf language bits accepted) (·.assign (mkConst name)))
    let witness := Probe.witness { bits }
    guard (witness.isSome != accepted)
    certifyOurs bits witness
    return (name, { bits, accepted, chosen := [] })

/-! ## Reporting -/

/-- What the statement's own decoder makes of a string, as Lean prints it. -/
def theirReading (language : Expr) (bits : Bits) : MetaM (Option String) := attempt do
  let [decoded] := (← decodings ((← inline language).beta #[toExpr bits])).toList | failure
  return (← evaluate Format (← mkAppM ``repr #[decoded])).pretty (width := 1000000)

def Difference.toJson (language : Expr) (found : Difference) : MetaM Json := do
  let ours := (repr (decode (α := Instance) found.bits)).pretty (width := 1000000)
  let theirs := (← theirReading language found.bits).filter (· != ours)
  let mines := if found.accepted then found.chosen.head?.map toString else none
  return json% {verdict: "differs", bits: $(bitsText found.bits), accepted: $(found.accepted), reading: $theirs, mines: $mines}

def Progress.toJson (progress : Progress) (obstacle : Option Obstacle) : Json :=
  let suspects := (progress.search.elim #[] (·.suspects)).map fun (bits, accepted) => (bitsText bits, accepted)
  json% {verdict: "undecided", boards: $(progress.search.elim 0 (·.boards)), agreed: $(progress.search.elim 0 (·.agreed)),
    suspects: $suspects, proved: $(progress.proved), goals: $(progress.goals),
    definition: $(obstacle.map (shown ·.definition)), reason: $(obstacle.map (·.reason))}

def ClaimVerdict.toJson : ClaimVerdict → Json
  | .same => json% {verdict: "same"}
  | .undecided => json% {verdict: "undecided"}
  | .differs world holds =>
    json% {verdict: "differs", holds: $holds, world: {reduces: $(world.reduces), P: $(world.p),
      NP: $(world.np), coNP: $(world.coNP), other: $(world.other.val)}}

/-! ## The audit -/

/-- Judges a claim. Any other language in it is first compared with ours, if theirs is ours. -/
def judgeTheorem (language : Expr) (isOurs : Bool) (claim : Expr) : MetaM ClaimVerdict := do
  let mut stated ← openClaim claim
  let mut other := none
  for term in (← languagesIn stated).filter (· != language) do
    unless isOurs do return .undecided
    match ← judgeLanguage (← Subject.of term), other with
    | .same _, _ => stated := stated.replace fun e => if e == term then language else none
    | .differs .., none => other := some term
    | _, _ => return .undecided
  judgeClaim language stated other

/-- Reports on the theorem, and says whether it is settled. -/
def auditTheorem (report : Json → IO Unit) (own : List (Name × Expr)) (language : Expr) (isOurs : Bool)
    (name : Name) (claim : Expr) : MetaM Bool := do
  let general ← if ← redefinesNotion then pure none else attempt do generalClaim language (← openClaim claim)
  let ownProof ← general.bindM (ownProofOf own)
  let verdict ← if ownProof.isSome then pure .same else if general.isNone then pure .undecided
    else (·.getD .undecided) <$> attempt (judgeTheorem language isOurs claim) (budget := 0)
  let goal ← if verdict matches .undecided then general.bindM (sourceText · none) else pure none
  report (json% {"theorem": $(verdict.toJson), claim: {text: $(← sourceText claim "audited_claim"), goal: $goal, proof: $ownProof},
    proof: {wanted: $(!(← isProp (← getConstInfo name).type)), axioms: $((← addedAxioms name).map shown),
      given_back: $((← ownProofOf own claim).isSome)}})
  return !(verdict matches .undecided)

/-- Reports on the language, and says whether it is ours. -/
def auditLanguage (report : Json → IO Unit) (own : List (Name × Expr)) (name : Name) : MetaM Bool := do
  let language := mkConst name
  let say (verdict : Json) (ownProof : Option Name := none) := report (json% {language: $verdict, own_proof: $ownProof})
  if let some proof ← ownProofOf own (← samenessOf language) then
    say (json% {verdict: "same"}) proof
    return true
  if let some (proof, found) ← ownDifference own language then
    say (← found.toJson language) proof
    return false
  let some subject ← attempt (Subject.of language) (budget := 400000)
    | say (Progress.toJson {} (some ⟨name, "cannot be brought to the audit's normal form"⟩)); return false
  report (json% {own_encoding: $(!(← succeeds (discard subject.reader)))})
  match (← attempt (judgeLanguage subject fun progress => say (progress.toJson none)) (budget := 0)).getD (.undecided {}) with
  | .same _ => say (json% {verdict: "same"}); return true
  | .differs found => say (← found.toJson language); return false
  | .undecided progress =>
    say (progress.toJson (← attempt (findObstacle subject name progress.search.isSome progress.missedCount)))
    return false

def audit (report : Json → IO Unit) : MetaM Unit := do
  let found ← findTheorem
  let some language ← findLanguage (found.map (·.2)) | report (json% {unusable: "no-language"})
  let axioms ← addedAxioms language
  unless axioms.isEmpty do return ← report (json% {unusable: "axioms", axioms: $(axioms.map shown)})
  let some own ← attempt ownTheorems (budget := 0) | report (json% {unusable: "unchecked"})
  report (json% {names: {language: $(shown language), "theorem": $(found.map (shown ·.1))},
    unfinished: $(← (← declaredIn `AuditedProof).filterM fun name => return !(← addedAxioms name).isEmpty),
    term: $(← sourceText (mkConst language) "audited_language")})
  let judge (isOurs : Bool) := found.elim (pure true) (auditTheorem report own (mkConst language) isOurs).uncurry
  let isSettled ← judge false
  if (← auditLanguage report own language) && !isSettled then discard (judge true)

elab "#audit_statement" : command => Command.liftTermElabM do
  let output ← IO.FS.Handle.mk "verdicts.jsonl" .write
  unlimited <| audit fun line => do output.putStrLn line.compress; output.flush

end Mineproof.Audit
