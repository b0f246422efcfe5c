import Audit.Statement.Language
import Audit.Statement.Parts

/-! # The audit's methods, as tactics for a proof of the user's own -/

namespace Mineproof.Audit
open Lean Meta Elab Tactic

/-- The statement's language. This serves where it has no name that can be written. -/
elab "audited_language" : term => do
  let some language ← findLanguage ((← findTheorem).map (·.2)) | throwError "the statement has no language"
  return mkConst language

/-- What the statement's theorem claims. -/
elab "audited_claim" : term => do
  let some (_, claim) ← findTheorem | throwError "the statement has no theorem"
  return claim

/-- Splits `∀ x, language x = accepts x` into the goals `sound` and `complete`, and proves those that are named. -/
elab "audit_language" names:(ppSpace colGt ident)* : tactic => liftMetaTactic fun goal => unlimited do
  let some (_, answer, _) := (← claimOfGoal goal).getForallBody.eq? | throwError "the goal is not `∀ x, language x = accepts x`"
  let subject ← Subject.of answer.appFn!
  let storage := (← attempt (Search.start subject)).elim {} (·.storage)
  proveDirections subject storage (names.toList.map (·.getId)) (← IO.mkRef {}) goal

/-- Rewrites the goal to the audit's normal form. -/
elab "audit_normalize" : tactic => liftMetaTactic1 fun goal => unlimited do
  let claim ← claimOfGoal goal
  equipTypes claim
  (← rulesForStatement claim).rewriteGoal (← goal.replaceTargetDefEq (← inline claim))

/-- Closes a goal in normal form by arithmetic and `grind`. -/
elab "audit_finish" : tactic => liftMetaFinishingTactic finish

/-- Proves the statement's claim from a proof that its language is ours, and one that it is NP-complete. -/
elab "audit_claim " same:term:max complete:term:max : tactic => withMainContext do
  let (same, complete) := (← elabTerm same none, ← elabTerm complete none)
  liftMetaFinishingTactic fun goal => unlimited do
    let language := (← inferType same).getForallBody.appFn!.appArg!.appFn!
    let mut goal ← goal.replaceTargetDefEq (← openClaim (← claimOfGoal goal))
    for other in (← languagesIn (← claimOfGoal goal)).filter (· != language) do
      let .same proof ← judgeLanguage (← Subject.of other) | throwError "{other} is not proved to be our language"
      let equal ← mkFunExt (← function (toTypeExpr Bits) fun x => do mkEqTrans (proof.app x) (← mkEqSymm (same.app x)))
      let claim ← abstractOver (← claimOfGoal goal) other
      goal ← goal.replaceTargetEq (claim.beta #[language]) (← mkCongrArg claim equal)
    let equivalent ← proveSameClaim (← generalClaim language (← claimOfGoal goal))
    goal.assign (← mkAppM ``Iff.mpr #[equivalent.app language, complete])

end Mineproof.Audit
