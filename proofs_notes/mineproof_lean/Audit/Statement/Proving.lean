import Lean.Elab.Command
import Lean.Elab.Tactic.Simp
import Lean.Meta.Eval
import Lean.Util.CollectAxioms
import Mineproof.Codec

/-!
# Trying a proof

The audit's searches and tactics are untrusted. Each verdict is a theorem that went through
`certify`.
-/

namespace Mineproof.Audit
open Lean Meta Elab

/-- The axioms that a constant rests on, beyond the three standard ones. `sorry` is one. -/
def addedAxioms (name : Name) : CoreM (Array Name) :=
  return (← collectAxioms name).filter (· ∉ [``propext, ``Classical.choice, ``Quot.sound])

/-- Appends a line to the file that `MINEPROOF_LEAN_LOG` names, if it names one. -/
def log (message : MessageData) : MetaM Unit := do
  if let some path ← IO.getEnv "MINEPROOF_LEAN_LOG" then
    (← IO.FS.Handle.mk path .append).putStrLn s!"{← IO.monoMsNow} ms, {(← IO.getNumHeartbeats) / 1000} heartbeats: {← (← addMessageContext message).toString}"

/-- Runs an action on a budget of thousands of heartbeats, or on none if the budget is 0. -/
def withBudget {α} (budget : Nat) (action : MetaM α) : MetaM α :=
  withTheReader Core.Context ({ · with maxHeartbeats := budget * 1000 }) (withCurrHeartbeats action)

/-- Runs an action on a budget. Any failure undoes what it did, and gives `none`. -/
def attempt {α} (action : MetaM α) (budget := 100000) : MetaM (Option α) := do
  let saved ← saveState
  tryCatchRuntimeEx (withBudget budget (some <$> action)) fun failure => do
    log m!"gave up: {failure.toMessageData}"
    saved.restore
    return none

/-- Does the action run to its end? -/
def succeeds (action : MetaM Unit) (budget := 100000) : MetaM Bool :=
  Option.isSome <$> attempt action budget

/-- Tries each method in turn. -/
def firstOf (methods : List (MetaM Unit)) : MetaM Unit := do
  unless ← methods.anyM succeeds do throwError "no method worked"

/-- The proof that `method` gives of a claim, from the hypotheses at hand. -/
def prove (claim : Expr) (method : MVarId → MetaM Unit) : MetaM Expr := do
  let proof ← mkFreshExprSyntheticOpaqueMVar claim
  withDefault (method proof.mvarId!)
  mkExpectedTypeHint (← instantiateMVars proof) claim

/-- Applies a lemma to the proof that `method` gives of its next premise. -/
def supply (lemma : Expr) (method : MVarId → MetaM Unit) : MetaM Expr := do
  return lemma.app (← prove (← Core.betaReduce (← instantiateMVars (← inferType lemma)).bindingDomain!) method)

/-- Has `method` prove the claim, and then the kernel check it. Fails on any added axiom. -/
def certify (claim : Expr) (method : MVarId → MetaM Unit) : MetaM Expr := do
  let value ← prove claim method
  let name ← mkAuxDeclName `verdict
  let levelParams := (collectLevelParams {} claim).params.toList
  addDecl (.thmDecl { name, levelParams, type := claim, value })
  unless (← addedAxioms name).isEmpty do throwError "the proof rests on an added axiom"
  mkConstWithLevelParams name

/-- Runs a tactic that must close the goal. -/
def close (goal : MVarId) (tactic : MetaM (TSyntax `tactic)) : MetaM Unit := do
  let tactic ← tactic
  let left ← Term.TermElabM.run' <| Term.withoutErrToSorry <| Term.withSynthesize <|
    Tactic.run goal <| Tactic.withoutRecover (Tactic.evalTactic tactic)
  unless left.isEmpty do throwError "not proved: {goal}"

def omega (goal : MVarId) : MetaM Unit := close goal `(tactic| omega)

/-- Applies a lemma, and returns its premises. -/
def applyRule (goal : MVarId) (rule : Name) : MetaM (List MVarId) := do
  withReducible <| goal.apply (← mkConstWithFreshMVarLevels rule)

def claimOfGoal (goal : MVarId) : MetaM Expr :=
  return (← instantiateMVars (← goal.getType)).cleanupAnnotations

/-- Adds proofs to a goal's hypotheses. -/
def addFacts (goal : MVarId) (proofs : Array Expr) : MetaM MVarId :=
  proofs.foldlM (init := goal) fun goal proof => goal.withContext do
    return (← goal.note (← mkFreshUserName `fact) proof).2

/-- The proofs at hand, each with what it proves. -/
def hypotheses : MetaM (Array (Expr × Expr)) := do
  (← getPropHyps).mapM fun h => return (mkFVar h, (← instantiateMVars (← h.getType)).cleanupAnnotations)

/-- Takes apart every hypothesis that is built by one of these connectives. -/
def splitHypotheses (goal : MVarId) (connectives := [``And, ``Or, ``Exists, ``False]) :
    MetaM (List MVarId) :=
  goal.casesRec fun h => return connectives.any (← instantiateMVars h.type).cleanupAnnotations.isAppOf

/-- The distinct subterms that pass a test and, if `closed`, mention no bound variable. -/
def subterms (test : Expr → Bool) (terms : Array Expr) (closed := true) : MetaM (Array Expr) := do
  let found ← IO.mkRef #[]
  for term in terms do
    term.forEach fun e => do
      if test e && !(closed && e.hasLooseBVars) && !(← found.get).contains e then
        found.modify (·.push e)
  found.get

/-- Does the term mention one of these constants? -/
def mentions (names : List Name) (term : Expr) : Bool :=
  (term.find? fun e => e.constName?.any names.contains).isSome

/-- The term as a function of one of its subterms. -/
def abstractOver (term part : Expr) : MetaM Expr := do
  withLocalDeclD `part (← inferType part) fun x =>
    mkLambdaFVars #[x] (term.replace fun e => if e == part then x else none)

/-- The function that `body` describes. -/
def function (type : Expr) (body : Expr → MetaM Expr) : MetaM Expr := do
  withLocalDeclD (← mkFreshUserName `a) type fun a => do mkLambdaFVars #[a] (← body a)

def natType := mkConst ``Nat
def intType := mkConst ``Int

def intCast (n : Expr) : Expr := mkApp3 (mkConst ``Nat.cast [0]) intType (mkConst ``instNatCastInt) n

/-- Is the type `Nat` or `Int`? -/
def isNumber (type : Expr) : Bool := type == natType || type == intType

/-! ## Compiling and running a term. Nothing that this computes is trusted. -/

def bitsText (bits : Bits) : String := String.ofList (bits.map (if · then '1' else '0'))

def textBits (text : String) : Bits := text.toList.map (· == '1')

/-- The encoding of a literal made of naturals and pairs. -/
partial def encodeLiteral (e : Expr) : Option Bits :=
  match e.app4? ``Prod.mk with
  | some (_, _, a, b) => return block (← encodeLiteral a) ++ (← encodeLiteral b)
  | none => encodeNat <$> e.nat?

/-- A list of bits, cells or clues, as a term that reads it from a string. -/
def packed (type : Expr) (items : List Expr) : MetaM (Option Expr) := observing? do
  let read (bits : Bits) := mkApp (mkConst ``textBits) (toExpr (bitsText bits))
  if items.all fun item => item == toExpr true || item == toExpr false then
    return read (items.map (· == toExpr true))
  let some encodings := items.mapM encodeLiteral | failure
  let list ← mkAppM ``List #[type]
  let decoded ← mkAppOptM ``Codec.decode #[list, none, read (encodings.flatMap block)]
  mkAppM ``Option.getD #[decoded, ← mkListLit type []]

/-- Runs a closed term, whose type must be `α`. The compiler is very slow on long literals. -/
def evaluate (α : Type) (term : Expr) : MetaM α := do
  let short ← Core.transform term (pre := fun e => do
    let some (type, items) := e.listLit? | return .continue
    if items.length < 10 then return .continue
    return .done ((← packed type items).getD e))
  unsafe evalExpr α (← inferType term) short (safety := .unsafe)

/-- The value of a closed term as a literal. -/
def literal (term : Expr) : MetaM Expr := do evaluate Expr (← mkAppM ``toExpr #[term])

end Mineproof.Audit
