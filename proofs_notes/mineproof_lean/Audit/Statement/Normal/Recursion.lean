import Audit.Statement.Normal.Inlining
import Audit.Statement.Normal.Rewriting

/-!
# Recursive definitions and inductive predicates

These cannot be inlined. But most take one step for each item of a list, or for each number below a
bound, and then they are a fold. Each *scheme* here is a lemma that says so for one kind of step.
The audit reads the step off the definition, and tries to prove that it is of that kind.
-/

namespace Mineproof.Audit
open Lean Meta Elab

/-! ## The schemes

`f items state` is the definition. `step a rest F state` is its body at `a :: rest`, with `F` in
place of `f rest`. The state is the one other argument that changes, or else `()`.
-/

section
variable {α β σ : Type}

/-- The definition `f` takes this step for each item. -/
def Steps (f : List α → σ → β) (step : α → List α → (σ → β) → σ → β) : Prop :=
  ∀ a rest state, f (a :: rest) state = step a rest (f rest) state

/-- The definition `f` takes this step for each number. -/
def Counts (f : Nat → σ → β) (step : Nat → (σ → β) → σ → β) : Prop :=
  ∀ n state, f (n + 1) state = step n (f n) state

theorem Steps.plain {f : List α → σ → β} {step} (steps : Steps f step)
    (kind : ∀ a rest F s, step a rest F s = step a [] (fun _ => F s) s) (items s) :
    f items s = items.foldr (fun a later => step a [] (fun _ => later) s) (f [] s) := by
  induction items with
  | nil => rfl
  | cons a rest ih => rw [steps, kind, ih]; rfl

theorem Steps.accumulating {f : List α → β → β} {step} (steps : Steps f step)
    (kind : ∀ a rest F s, step a rest F s = F (step a [] (fun t => t) s)) (items s) :
    f items s = f [] (items.foldl (fun t a => step a [] (fun t => t) t) s) := by
  induction items generalizing s with
  | nil => rfl
  | cons a rest ih => rw [steps, kind, ih]; rfl

theorem Steps.indexed {f : List α → Nat → β} {step} (steps : Steps f step)
    (kind : ∀ a rest F i, step a rest F i = step a [] (fun _ => F (i + 1)) i) (items i) :
    f items i = (items.zipIdx i).foldr (fun a later => step a.1 [] (fun _ => later) a.2) (f [] (i + items.length)) := by
  induction items generalizing i with
  | nil => rfl
  | cons a rest ih => rw [steps, kind, ih, Nat.add_right_comm]; rfl

theorem Steps.pairwise {f : List α → σ → Prop} {step} (steps : Steps f step)
    (kind : ∀ a rest F s, step a rest F s ↔
      step a [] (fun _ => True) s ∧ (∀ b ∈ rest, step a [b] (fun _ => True) s) ∧ F s) (items s) :
    f items s = (f [] s ∧ (∀ a ∈ items, step a [] (fun _ => True) s) ∧
      items.Pairwise fun a b => step a [b] (fun _ => True) s) := by
  induction items with
  | nil => simp
  | cons a rest ih => rw [steps, kind, ih]; simp only [List.forall_mem_cons, List.pairwise_cons]; ac_rfl

theorem Steps.pairwiseTest {f : List α → σ → Bool} {step} (steps : Steps f step)
    (kind : ∀ a rest F s, step a rest F s = true ↔
      step a [] (fun _ => true) s = true ∧ (∀ b ∈ rest, step a [b] (fun _ => true) s = true) ∧ F s = true) (items s) :
    f items s = truth (f [] s = true ∧ (∀ a ∈ items, step a [] (fun _ => true) s = true) ∧
      items.Pairwise fun a b => step a [b] (fun _ => true) s = true) := by
  rw [eq_truth_iff, ← eq_iff_iff]
  induction items with
  | nil => simp
  | cons a rest ih => rw [steps, kind, ih]; simp only [List.forall_mem_cons, List.pairwise_cons]; ac_rfl

/-- A relation between a list and a count. -/
theorem Steps.counting {f : List α → Nat → Prop} {step} (steps : Steps f step)
    (kind : (∀ n, f [] n ↔ n = 0) ∧ ∀ a rest k n, step a rest (· = k) n ↔ n = k + oneIf (step a [] (· = 0) 1))
    (items n) : f items n = (n = total items fun a => oneIf (step a [] (· = 0) 1)) := by
  induction items generalizing n with
  | nil => exact propext (kind.1 n)
  | cons a rest ih => rw [steps, funext ih, kind.2, total_cons, Nat.add_comm]

/-- A list of all the ways to choose some of the items. -/
theorem Steps.sublists {f : List α → σ → List (List α)} {step} (steps : Steps f step)
    (kind : (∀ s t, t ∈ f [] s ↔ t = []) ∧ ∀ a rest F s t, t ∈ step a rest F s ↔ t ∈ F s ∨ ∃ u, t = a :: u ∧ u ∈ F s)
    (items s t) : (t ∈ f items s) = t.Sublist items := by
  induction items generalizing t with
  | nil => simp [kind.1]
  | cons a rest ih => simp only [steps _ _ _, kind.2, ih, List.sublist_cons_iff]

/-- A search that goes on both without each item and with it. -/
theorem Steps.searching {f : List α → List α → Prop} {step} (steps : Steps f step)
    (kind : ∀ a rest F s, step a rest F s ↔ F s ∨ F (a :: s)) (items s) :
    f items s = ∃ chosen : List α, chosen.Sublist items ∧ f [] (chosen.reverse ++ s) := by
  induction items generalizing s with
  | nil => simp
  | cons a rest ih =>
    rw [steps, kind, ih, ih]
    simp only [List.sublist_cons_iff, or_and_right, exists_or]
    refine congrArg _ (propext ⟨fun ⟨t, among, holds⟩ => ⟨a :: t, ⟨t, rfl, among⟩, by simpa using holds⟩, ?_⟩)
    rintro ⟨_, ⟨t, rfl, among⟩, holds⟩
    exact ⟨t, among, by simpa using holds⟩

theorem Steps.searchingTest {f : List α → List α → Bool} {step} (steps : Steps f step)
    (kind : ∀ a rest F s, step a rest F s = true ↔ F s = true ∨ F (a :: s) = true) (items s) :
    f items s = truth (∃ chosen : List α, chosen.Sublist items ∧ f [] (chosen.reverse ++ s) = true) := by
  rw [eq_truth_iff, ← eq_iff_iff]
  exact Steps.searching (f := (f · · = true)) (step := fun a _ F s => F s ∨ F (a :: s))
    (fun a rest s => by simp only [steps a rest s, kind]) (fun _ _ _ _ => .rfl) items s

/-- A list of all the lists of one length. -/
theorem Counts.strings {f : Nat → σ → List (List α)} {step} (counts : Counts f step)
    (kind : (∀ s t, t ∈ f 0 s ↔ t = []) ∧ (∀ n F s, ¬ [] ∈ step n F s) ∧
      ∀ n F s a t, a :: t ∈ step n F s ↔ [a] ∈ step 0 (fun _ => [[]]) s ∧ t ∈ F s)
    (n s t) : (t ∈ f n s) = (t.length = n ∧ ∀ a ∈ t, [a] ∈ step 0 (fun _ => [[]]) s) := by
  induction n generalizing t with
  | zero => simp +contextual [kind.1]
  | succ n ih => cases t <;> simp [counts _ _, kind.2.1, kind.2.2 n (f n), ih, and_left_comm]

theorem Counts.plain {f : Nat → σ → β} {step} (counts : Counts f step)
    (kind : ∀ n F s, step n F s = step n (fun _ => F s) s) (n s) :
    f n s = (List.range n).foldl (fun earlier i => step i (fun _ => earlier) s) (f 0 s) := by
  induction n with
  | zero => rfl
  | succ n ih => rw [counts, kind, ih, List.range_succ, List.foldl_append]; rfl

theorem Counts.accumulating {f : Nat → β → β} {step} (counts : Counts f step)
    (kind : ∀ n F s, step n F s = F (step n (fun t => t) s)) (n s) :
    f n s = f 0 ((List.range n).foldr (fun i t => step i (fun t => t) t) s) := by
  induction n generalizing s with
  | zero => rfl
  | succ n ih => rw [counts, kind, ih, List.range_succ, List.foldr_append]; rfl

theorem Counts.indexed {f : Nat → Nat → β} {step} (counts : Counts f step)
    (kind : ∀ n F i, step n F i = step 0 (fun _ => F (i + 1)) i) (n i) :
    f n i = (List.range' i n).foldr (fun j later => step 0 (fun _ => later) j) (f 0 (i + n)) := by
  induction n generalizing i with
  | zero => rfl
  | succ n ih => rw [counts, kind, ih, Nat.add_right_comm]; rfl

end

def listSchemes := [``Steps.sublists, ``Steps.plain, ``Steps.accumulating, ``Steps.indexed, ``Steps.pairwise, ``Steps.pairwiseTest,
  ``Steps.counting, ``Steps.searching, ``Steps.searchingTest]

def numberSchemes := [``Counts.strings, ``Counts.plain, ``Counts.accumulating, ``Counts.indexed]

/-! ## Reading off the step -/

/-- A constant, for types in `Type`. -/
def atLowestLevel (name : Name) : MetaM Expr :=
  return mkConst name ((← getConstInfo name).levelParams.map fun _ => .zero)

/-- Proves that an inductive predicate holds exactly when one of its constructors applies. -/
def constructorsRule (info : InductiveVal) : MetaM Expr :=
  do forallTelescopeReducing (← inferType (← atLowestLevel info.name)) fun arguments _ => do
    let levels := (← atLowestLevel info.name).constLevels!
    let (parameters, indices) := (arguments.take info.numParams, arguments.extract info.numParams)
    let ways ← info.ctors.mapM fun make => do
      forallTelescopeReducing (← inferType (mkAppN (mkConst make levels) parameters)) fun fields built => do
        let equations ← (indices.zip (built.getAppArgs.extract info.numParams)).toList.mapM (mkEq.uncurry ·)
        existsOver fields (mkAndN equations)
    let claim := mkIff (mkAppN (mkConst info.name levels) arguments) (disjunction ways)
    let proof ← prove claim fun goal => do
      let [forward, backward] ← applyRule goal ``Iff.intro | failure
      let (given, forward) ← forward.intro1
      byConstructors given forward
      for goal in ← splitHypotheses (← backward.intro1).2 do
        close goal `(tactic| (subst_vars; first $[| (apply $(info.ctors.toArray.map mkCIdent) <;> assumption)]*))
    mkLambdaFVars arguments (← mkPropExt proof)

/-- A rule from a proof of `∀ arguments, left = right`, with the right side in normal form. -/
def ruleFrom (rules : Rules) (arguments : Array Expr) (proof : Expr) : MetaM Name := do
  let some (_, left, right) := (← Core.betaReduce (← instantiateMVars (← inferType proof))).eq? | failure
  let result ← rules.rewrite (← inline right)
  let proof ← mkEqTrans proof (← result.getProof)
  let rule ← certify (← mkForallFVars arguments (← mkEq left result.expr)) (·.assign (← mkLambdaFVars arguments proof))
  return rule.constName!

/-- What a definition is at the given arguments, by one unfolding: the normal form, and a proof. -/
def unfoldOnce (rules : Rules) (unfolding : Expr) (arguments : Array Expr) : MetaM (Expr × Expr) := do
  let proof := unfolding.beta arguments
  let result ← rules.rewrite (← inline (← instantiateMVars (← inferType proof)).appArg!)
  return (result.expr, ← mkEqTrans proof (← result.getProof))

/-- A proof of `Steps` or `Counts` for a definition that recurses on its argument at `place`, and the
state at the given arguments. -/
def stepsOf (rules : Rules) (helper unfolding : Expr) (arguments : Array Expr) (place : Nat) : MetaM (Expr × Expr) := do
  let over := arguments[place]!
  let itemType := (← whnfR (← inferType over)).app1? ``List
  let isCall (e : Expr) := e.isAppOfArity helper.constName! arguments.size
  withLocalDeclsDND (#[(`unit, mkConst ``Unit)] ++ itemType.toArray.map (`a, ·)) fun added => do
    let (unit, item) := (added[0]!, added.extract 1)
    let longer ← if itemType.isSome then mkAppM ``List.cons (item.push over) else pure (mkNatAdd over (toExpr 1))
    let (body, unfolded) ← unfoldOnce rules unfolding (arguments.set! place longer)
    let calls ← subterms isCall #[body] (closed := false)
    guard (!calls.isEmpty && calls.all (·.getArg! place == over))
    let changing := (List.range arguments.size).filter fun i => i != place && calls.any (·.getArg! i != arguments[i]!)
    guard (changing.length ≤ 1)
    let stateOf (call : Expr) := changing.head?.elim unit call.getArg!
    let applied := mkAppN helper arguments
    let state := stateOf applied
    let f ← mkLambdaFVars #[over, state] applied
    let step ← withLocalDeclD `F (← inferType (f.beta #[over])) fun F => do
      let said ← Core.transform body (post := fun e => pure (.done (if isCall e then F.app (stateOf e) else e)))
      mkLambdaFVars (item ++ #[over, F, state]) said
    let steps ← mkExpectedTypeHint (← mkLambdaFVars (item ++ #[over, state]) unfolded)
      (← mkAppM (if itemType.isSome then ``Steps else ``Counts) #[f, step])
    return (steps, if state == unit then mkConst ``Unit.unit else state)

/-- Proves a rule that turns a definition into a fold over its argument at `place`. -/
def foldRule (rules : Rules) (helper unfolding : Expr) (arguments : Array Expr) (place : Nat) : MetaM Name := do
  let type ← whnfR (← inferType arguments[place]!)
  let (empty, schemes) ← if let some item := type.app1? ``List then pure (← mkListLit item [], listSchemes)
    else if type == natType then pure (toExpr 0, numberSchemes) else failure
  let (steps, state) ← stepsOf rules helper unfolding arguments place
  let rules ← rules.add [← ruleFrom rules (arguments.eraseIdx! place) (unfolding.beta (arguments.set! place empty))]
  let found ← schemes.findSomeM? fun scheme => observing? do
    let lemma ← supply (← mkAppM scheme #[steps]) fun goal => do (← rules.expanding 0).close (← goal.intros).2
    let proof := mkApp2 lemma arguments[place]! state
    forallTelescope (← inferType proof) fun member _ => ruleFrom rules (arguments ++ member) (mkAppN proof member)
  found.getDM (throwError "no scheme fits {helper}")

/-- The rules that remove a definition or a type of the user's from a statement, if there are any. -/
def rulesFor (rules : Rules) (name : Name) : MetaM (List Name) := do
  let info ← getConstInfo name
  let unfolding ← match info with
    | .inductInfo type =>
      unless ← isInductivePredicate name do return type.ctors.map (· ++ `injEq)
      constructorsRule type
    | _ =>
      unless ← isRecursiveDefinition name do return []
      let some equation ← getUnfoldEqnFor? name (nonRec := true) | return []
      atLowestLevel equation
  -- The types are inlined, as they are in the statement. A rule for a `Set` would not fit a predicate.
  forallTelescope (← inline (← inferType unfolding)) fun arguments _ => do
    if let .inductInfo { isRec := false, .. } := info then return [← ruleFrom rules arguments (unfolding.beta arguments)]
    for place in (List.range arguments.size).reverse do
      if let some rule ← attempt (foldRule rules (← atLowestLevel name) unfolding arguments place) then
        return [rule]
    return []

/-- The rules for one statement. -/
def rulesForStatement (term : Expr) : MetaM Rules := do
  (← reachable term).foldlM (init := ← normalRules) fun rules name => do
    let names := (← attempt (rulesFor rules name)).getD []
    if names.isEmpty then pure rules else rules.add names

end Mineproof.Audit
