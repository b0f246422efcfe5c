import Audit.Statement.Same
import Audit.Statement.Search
import Audit.Statement.Subject

/-! # The verdict on a language -/

namespace Mineproof.Audit
open Lean Meta

/-! ## Which of the user's definitions stands in the way of a verdict -/

structure Obstacle where
  definition : Name
  /-- The rest of a sentence about the definition. -/
  reason : String

/-- The user's definitions whose normal form passes a test, each after those that it rests on. -/
def definitionsThat (subject : Subject) (test : Expr → MetaM Bool) : MetaM (List Name) := do
  (← reachable subject.term).filterM fun name => do
    let .defnInfo info ← getConstInfo name | return false
    if (privateToUserName name).isInternalDetail || (← isInstance name) || (← isProjectionFn name) then return false
    return (← attempt do lambdaTelescope (← inline info.value) fun _ body => do
      let body ← if (← inferType body).isConstOf ``Bool then mkEq body (toExpr true) else pure body
      test (← subject.rules.rewrite body).expr).getD false

/-- `missedCount` says that a count could not be shown to be ours, and `isRun` that the statement could be run. -/
def findObstacle (subject : Subject) (language : Name) (isRun missedCount : Bool) : MetaM Obstacle := do
  let left ← (← reachable subject.Accepts).filterM fun name => isRecursiveDefinition name <||> isInductivePredicate name
  if let some definition := left.getLast? then
    return { definition, reason := "is recursive in a way that the audit cannot turn into a count or a quantifier" }
  for type in ← typesChosenIn subject.Accepts do
    if (← subject.choices.find type).isSome then continue
    let choosers ← definitionsThat subject fun said => return (← typesChosenIn said).contains type
    return { definition := choosers.headD language,
             reason := "chooses a value of a type in which the audit knows no way to store mines" }
  if missedCount then
    let counters ← definitionsThat subject fun said => pure (mentions [``total, ``oneIf] said)
    let numeric ← counters.filterM fun name => return isNumber (← getConstInfo name).type.getForallBody
    return { definition := numeric.getLast?.getD (counters.headD language),
             reason := "has a count that the audit cannot show to be the count of a clue's neighbours" }
  let choosers ← definitionsThat subject fun said => pure (mentions [``Exists] said) <&&> (holdsChoice said <||> pure subject.choices.isEmpty)
  return { definition := choosers.headD language,
           reason := if isRun then "demands something that the audit cannot match with what we demand"
             else "ranges over something for which the audit has no values to try" }

/-! ## The verdict -/

/-- How far the audit came with a language that it could not settle. -/
structure Progress where
  /-- It is `none` if the statement could not be run. -/
  search : Option Search := none
  /-- The directions that are proved, and the goal that is left of each other one. -/
  proved : List Name := []
  goals : List (Name × String) := []
  missedCount := false

inductive LanguageVerdict
  /-- `proof` is the theorem that says so. -/
  | same (proof : Expr)
  | differs (found : Difference)
  | undecided (progress : Progress)

/-- Proves the directions that are `wanted`, as far as it can. Returns the others, in normal form. -/
def proveDirections (subject : Subject) (storage : Storage) (wanted : List Name) (memory : IO.Ref Memory)
    (goal : MVarId) : MetaM (List MVarId) := do
  let (sound, complete) ← directions subject goal
  let plan : Plan := { rules := ← subject.rules.expanding 3, choices := subject.choices.narrowTo storage, frame := storage.frame, memory }
  [(`sound, sound, proveSound), (`complete, complete, proveComplete)].filterMapM fun (name, goal, method) => do
    if name ∈ wanted then
      log m!"trying {name}"
      if ← succeeds (do goal.assign (← certify (← claimOfGoal goal) (method plan))) (budget := 400000) then return none
    goal.setTag name
    subject.rules.rewriteGoal goal

/-- The theorem that a language is ours, or else what is left of its proof. -/
def proveSame (subject : Subject) (storage : Storage) : MetaM (Except Progress Expr) := do
  let memory ← IO.mkRef {}
  let claim ← samenessOf subject.term
  let proof ← mkFreshExprSyntheticOpaqueMVar claim
  let some left ← attempt (proveDirections subject storage [`sound, `complete] memory proof.mvarId!) (budget := 0) | return .error {}
  if left.isEmpty then return .ok (← certify claim (·.assign proof))
  let goals ← left.mapM fun goal => return (← goal.getTag, toString (← ppExpr (← goal.getType)))
  return .error { proved := [`sound, `complete].filter (goals.lookup · |>.isNone), goals, missedCount := (← memory.get).missedCount }

/-- A short search comes first, since it is cheaper than a proof that fails. So does the long search, if
the statement mentions a number that no rule of the game needs. `note` is told how things stand
before each long step. -/
def judgeLanguage (subject : Subject) (note : Progress → MetaM Unit := fun _ => pure ()) : MetaM LanguageVerdict := do
  let numbers ← subject.numbers
  let mut search ← (← attempt (Search.start subject)).mapM (·.continue firstProbes)
  let (isSuspect, isOdd) := (search.any (!·.suspects.isEmpty), numbers.any (10 < ·))
  let stages : List (Bool × (Unit → List Probe) × Bool) := [
    (isSuspect, fun () => smallProbes, false), (false, fun () => firstProbes, true),
    (isOdd, fun () => laterProbes numbers, false)]
  for (isEarly, probes, oddly) in stages do
    note { search }
    if isEarly then search ← search.mapM (·.continue (probes ()) oddly)
  if let some found := search.bind (·.found) then return .differs found
  note { search }
  let progress ← match ← proveSame subject (search.elim {} (·.storage)) with
    | .ok proof => return .same proof
    | .error progress => pure progress
  for (isEarly, probes, oddly) in stages do
    note { progress with search }
    unless isEarly do search ← search.mapM (·.continue (probes ()) oddly)
    if let some found := search.bind (·.found) then return .differs found
  return .undecided { progress with search }

end Mineproof.Audit
