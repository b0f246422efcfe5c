import Audit.Statement.Normal.Lists
import Audit.Statement.Normal.Logic
import Audit.Statement.Normal.Numbering
import Audit.Statement.Proving

/-!
# Rewriting to the normal form

In the normal form, tests are propositions, counts are totals, and quantifiers range over numbers or
over a plain choice of mines. It is what the audit runs, and what it reasons about.
-/

namespace Mineproof.Audit
open Lean Meta Elab

/-! ## Closing a goal that is in normal form, by the cheapest means that will do -/

/-- What a `∀` says, if the proofs at hand meet its conditions. -/
partial def consequences (plain : Array (Expr × Expr)) (proof claim : Expr) : MetaM (Array Expr) := do
  if let some (left, right) := claim.iff? then
    return ← consequences plain (mkApp3 (mkConst ``Iff.mp) left right proof) (.forallE `h left right .default)
  let .forallE _ domain rest _ := claim | return #[← instantiateMVars proof].filter (!·.hasMVar)
  unless ← isProp domain do
    let unknown ← mkFreshExprMVar domain
    return ← consequences plain (proof.app unknown) (rest.instantiate1 unknown)
  (plain.filter (·.2.getAppFn == domain.getAppFn)).flatMapM fun (h, known) => withoutModifyingMCtx do
    if ← withReducible (isDefEq domain known) then consequences plain (proof.app h) (rest.instantiate1 h) else pure #[]

/-- Tries what follows from the hypotheses in a few steps, and then arithmetic. -/
def finishQuickly : (steps : Nat) → MVarId → MetaM Unit
  | 0, _ => failure
  | steps + 1, goal => do
    for goal in ← splitHypotheses goal [``And] do goal.withContext do
      let (general, plain) := (← hypotheses).partition (·.2.isForall)
      let goal ← addFacts goal (← general.flatMapM fun (h, claim) => consequences plain h claim)
      close goal `(tactic| first | with_reducible assumption | with_reducible contradiction | omega) <|> finishQuickly steps goal

/-- Closes a goal. `grind` knows `if` and `decide`, and so our terms are turned back into those. -/
partial def finish (goal : MVarId) : MetaM Unit := do
  let (_, goal) ← goal.intros
  let claim ← claimOfGoal goal
  if claim.isAppOf ``And then return ← (← goal.constructor).forM finish
  let goal ← if claim.isAppOf ``Not then Prod.snd <$> goal.intro1 else pure goal
  if (← observing? (finishQuickly 2 goal)).isSome then return
  goal.withContext (log m!"grind is asked for {claim}")
  let unordered := (← goal.withContext hypotheses).filter (·.2.isAppOf ``List.Pairwise)
  withBudget 20000 <| close (← goal.tryClearMany (unordered.map (·.1.fvarId!))) `(tactic| classical
    (simp -failIfUnchanged only [branch_eq_ite, branchOn_eq_dite, truth_eq_decide, oneIf_eq_ite, Nat.max_def, Nat.min_def,
      Int.max_def, Int.min_def] at *) <;>
    grind -verbose -ac -linarith -order -inj -funext (splits := 30) only [usr nth_mem, usr square_cases])

/-! ## The rules -/

attribute [audit_normal] Array.getInternal_eq_getElem
attribute [audit_normal] Function.Injective Function.curry Function.const
attribute [audit_normal] Cover.build Cover.Valid Code.code Code.read
attribute [audit_normal ↓] Prod.forall Prod.exists Fin.forall_iff Fin.exists_iff Subtype.forall Subtype.exists
  Option.forall Option.exists Bool.forall_bool Bool.exists_bool

@[audit_normal] theorem nonempty_iff {α} : Nonempty α ↔ ∃ _ : α, True := ⟨fun ⟨a⟩ => ⟨a, trivial⟩, fun ⟨a, _⟩ => ⟨a⟩⟩

/-- A way to rewrite. -/
structure Rules where
  theorems : SimpTheoremsArray
  /-- Steps to try on a term before its parts are rewritten, and after. -/
  before : Simp.Simproc := fun _ => return .continue
  after : Simp.Simproc := fun _ => return .continue

def simpSet (name : Name) : MetaM SimpTheorems := do
  let some set ← getSimpExtension? name | failure
  set.getTheorems

/-- Adds theorems, which are used from left to right, and definitions, which are unfolded. -/
def Rules.add (rules : Rules) (names : List Name) : MetaM Rules := do
  let mut more : SimpTheorems := {}
  for name in names.filter (← getEnv).contains do
    more ← if ← isProp (← getConstInfo name).type then more.addConst name else more.addDeclToUnfold name
  return { rules with theorems := #[more] ++ rules.theorems }

/-- Adds proofs from the context at hand. -/
def Rules.using (rules : Rules) (proofs : Array Expr) : MetaM Rules := do
  let more ← proofs.foldlM (init := {}) fun (more : SimpTheorems) proof => do more.add (.other (← mkFreshId)) #[] proof
  return { rules with theorems := #[more] ++ rules.theorems }

/-- Only these theorems and definitions. -/
def Rules.only (names : List Name) : MetaM Rules := Rules.add { theorems := #[] } names

/-- Proves what a rule asks, such as that the step of a fold only adds. -/
def dischargeStep : Simp.Discharge := fun claim => do
  let claim ← instantiateMVars claim
  if Simp.isEqnThmHypothesis claim then return ← Simp.dischargeDefault? claim
  let result ← Simp.simp claim
  if result.expr.isTrue then return some (← mkExpectedTypeHint (← mkOfEqTrue (← result.getProof)) claim)
  if claim.hasMVar then return none
  let method := if result.expr.isForall && !result.expr.isArrow || result.expr.isAppOf ``And then finish else omega
  (← attempt (prove result.expr method) (budget := 5000)).mapM fun proof => do
    mkExpectedTypeHint (← result.mkEqMPR proof) claim

def Rules.rewrite (rules : Rules) (term : Expr) : MetaM Simp.Result := do
  let context ← Simp.mkContext { failIfUnchanged := false, maxSteps := 1000000, maxDischargeDepth := 8, zetaDelta := true }
    rules.theorems (← getSimpCongrTheorems)
  let usual := Simp.mkMethods #[← Simp.getSimprocs] dischargeStep (wellBehavedDischarge := true)
  let methods := { usual with pre := rules.before >> usual.pre, post := (withDefault <| rules.after ·) >> usual.post }
  return (← Simp.main term context (methods := methods)).1

/-- Rewrites what a goal claims. Gives `none` if that proves it. -/
def Rules.rewriteGoal (rules : Rules) (goal : MVarId) : MetaM (Option MVarId) := goal.withContext do
  let claim ← claimOfGoal goal
  let result ← rules.rewrite claim
  unless result.expr.isTrue do return ← applySimpResultToTarget goal claim result
  goal.assign (← mkOfEqTrue (← result.getProof))
  return none

/-- Rewrites a goal, and finishes it. -/
def Rules.close (rules : Rules) (goal : MVarId) : MetaM Unit := do (← rules.rewriteGoal goal).forM finish

/-- A proof of the rewritten form of what `proof` proves. -/
def Rules.restate (rules : Rules) (proof : Expr) : MetaM Expr := do
  let result ← rules.rewrite (← instantiateMVars (← inferType proof))
  mkExpectedTypeHint (← result.mkEqMP proof) result.expr

/-- The rules that hold for every statement. -/
def normalRules : MetaM Rules := do
  Rules.add (names := [`Int.abs_eq_natAbs])
    { theorems := #[← simpSet `audit_normal]
      before := listNumbered
      after := liftBranch >> splitMatch >> splitNumbers >> useBound >> isolateStep >> removeFixed >> removeIndex >>
        splitIndex >> splitVariable }

theorem lt_succ_iff (i n : Nat) : i < n + 1 ↔ i = n ∨ i < n := by omega

/-- Writes out a range of at most `most` numbers, and a variable's being below so many. -/
def expandRange (most : Nat) : Simp.Simproc := fun e => do
  let some size := if e.isApp then e.appArg!.nat? else none | return .continue
  match_expr e with
  | List.range _ => return if size ≤ max most 9 then .done { expr := toExpr (List.range size) } else .continue
  | List.range' start length _ =>
    let some length := length.nat?.filter fun n => size == 1 && n ≤ most | return .continue
    return .visit { expr := ← mkListLit natType ((List.range length).map fun i => mkNatAdd start (toExpr i)) }
  | LT.lt type _ i _ =>
    unless type == natType && i.isFVar && 0 < size && size ≤ most do return .continue
    rewriteBy (mkApp2 (mkConst ``lt_succ_iff) i (toExpr (size - 1)))
  | _ => return .continue

/-- The same rules, but known lists, and ranges of at most `most` numbers, are written out. -/
def Rules.expanding (rules : Rules) (most : Nat) : MetaM Rules :=
  return { rules with theorems := rules.theorems.push (← simpSet `audit_expand), after := expandRange most >> rules.after }

/-! ## What the tactics need to know about a list that they cannot see into -/

theorem related_of_pairwise {α} {R : α → α → Prop} {items : List α} (all : items.Pairwise R) :
    ∀ a ∈ items, ∀ b ∈ items, a = b ∨ R a b ∨ R b a := by
  induction all with
  | nil => simp
  | cons first _ ih => simp +contextual [first, ih]

theorem pairwise_of_pairwise {α} {R : α → α → Prop} {items : List α} (all : items.Pairwise R) (S : α → α → Prop)
    (follows : ∀ a ∈ items, ∀ b ∈ items, R a b → S a b) : items.Pairwise S :=
  all.imp_of_mem fun first second => follows _ first _ second

theorem pairwise_iff_nth {α} [Inhabited α] (items : List α) (R) :
    items.Pairwise R ↔ ∀ i j, i < j → j < items.length → R (nth items i) (nth items j) := by
  simp only [List.pairwise_iff_getElem, getElem_eq_nth]
  exact ⟨fun all i j before inside => all i j (by omega) inside before, fun all i j _ inside before => all i j before inside⟩

theorem exists_nth {α} [Inhabited α] (items : List α) : ∀ a ∈ items, ∃ i, i < items.length ∧ nth items i = a := by
  simp +contextual [List.mem_iff_getElem, getElem_eq_nth]

/-- Proves that a relation holds between the items of a list, from one that is known to. -/
def provePairwise (rules : Rules) (goal : MVarId) : MetaM Unit := goal.withContext do
  let_expr List.Pairwise _ wanted items := ← whnfCore (← withDefault (whnf (← claimOfGoal goal))) | failure
  let known := (← hypotheses).filter fun (_, claim) => claim.isAppOfArity ``List.Pairwise 3 && claim.appArg! == items
  let isKnown := close goal `(tactic| with_reducible first
    | exact List.nodup_range | exact List.nodup_range' | exact nodup_eraseDups _
    | (simp -failIfUnchanged only [List.Nodup, ne_eq]; first | assumption | (apply_assumption -exfalso -symm; done)))
  if (← observing? isKnown).isSome then return
  let follows (h : Expr) := do goal.assign (← supply (← mkAppM ``pairwise_of_pairwise #[h, wanted]) rules.close)
  let byPlaces := do goal.assign (← supply (← mkAppM ``Iff.mpr #[← mkAppM ``pairwise_iff_nth #[items, wanted]]) rules.close)
  firstOf (known.toList.map (follows ·.1) ++ if items.isFVar then [byPlaces] else [])

/-- A proof that a list has no repeats, if one is found. -/
def withoutRepeats (rules : Rules) (items : Expr) : MetaM (Option Expr) := attempt do
  prove (← mkAppM ``List.Nodup #[items]) (provePairwise rules)

/-- Adds what follows from each `Pairwise` on a list that matters, what holds of each `firstWith`, and how
the indices of a list of cells relate to its members. -/
def addListFacts (rules : Rules) (matters : Expr → Bool) (goal : MVarId) : MetaM MVarId := goal.withContext do
  let known ← hypotheses
  let related ← known.filterMapM fun (h, claim) => do
    unless claim.isAppOfArity ``List.Pairwise 3 && matters claim.appArg! do return none
    some <$> mkAppM ``related_of_pairwise #[h]
  let claims := (known.map (·.2)).push (← claimOfGoal goal)
  let firsts ← subterms (·.isAppOfArity ``firstWith 4) claims
  let passing := firsts.map (mkAppN (mkConst ``firstWith_passes) ·.getAppArgs)
  let indexed ← subterms (fun e => e.isAppOfArity ``nth 3 && e.appArg!.isFVar && (e.getArg! 0).isAppOf ``Prod) <|
    (← subterms (·.isAppOfArity ``nth 4) claims (closed := false)).map (·.appFn!)
  let byIndex ← indexed.flatMapM fun lookup => do
    let ordered ← known.filterMapM fun (h, claim) => do
      unless claim.isAppOfArity ``List.Pairwise 3 && claim.appArg! == lookup.appArg! do return none
      some <$> mkAppM ``Iff.mp #[← mkAppM ``pairwise_iff_nth #[claim.appArg!, claim.getArg! 1], h]
    return ordered.push (mkAppN (mkConst ``exists_nth) lookup.getAppArgs)
  addFacts goal (← (related ++ passing ++ byIndex).mapM rules.restate)

end Mineproof.Audit
