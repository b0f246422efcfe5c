import Audit.Statement.Normal.Inlining

/-!
# Quantifiers and cases

These rewriting steps look at a term's types, and so cannot be written as lemmas. After them a
quantifier ranges over numbers or over a plain choice of mines, and no `match` gives a proposition.
-/

namespace Mineproof.Audit
open Lean Meta

/-- The step that rewrites the left side of a proved `↔` or `=` to its right side. -/
def rewriteBy (proof : Expr) : MetaM Simp.Step := do
  let claim ← instantiateMVars (← inferType proof)
  let proof ← if claim.isAppOf ``Iff then mkPropExt proof else pure proof
  return .visit { expr := ← Core.betaReduce claim.appArg!, proof? := proof }

/-- A `∀` or an `∃` over data: whether it is a `∀`, its type, and what it says of each value. -/
def quantifier? (e : Expr) : MetaM (Option (Bool × Expr × Expr)) := do
  let found : Option (Bool × Expr × Expr) := match e with
    | .forallE name type body _ => some (true, type, .lam name type body .default)
    | mkApp2 (.const ``Exists _) type body => some (false, type, body)
    | _ => none
  found.filterM fun (_, type, _) => notM (isProp type) <&&> isProp e

/-! ## The ways to build a value -/

/-- `∃ fields, claim`. A proof that nothing depends on becomes one side of an `∧`. -/
def existsOver (fields : Array Expr) (claim : Expr) : MetaM Expr :=
  fields.foldrM (init := claim) fun field claim => do mkAppM ``Exists #[← mkLambdaFVars #[field] claim]

def disjunction : List Expr → Expr
  | [] => mkConst ``False
  | [last] => last
  | first :: rest => mkOr first (disjunction rest)

/-- One `∃` for each constructor of a type, of what `said` says of the value that it builds. -/
def waysToBuild (type : Expr) (said : Expr → MetaM Expr) : MetaM Expr := do
  let .const name levels := type.getAppFn | failure
  let info ← getConstInfoInduct name
  disjunction <$> info.ctors.mapM fun make => do
    let make := mkAppN (mkConst make levels) (type.getAppArgs.take info.numParams)
    forallTelescope (← inline (← inferType make)) fun fields _ => do existsOver fields (← said (mkAppN make fields))

/-- Proves one of those ways by cases on `value`. What is said of it is at hand, or is `rfl`. -/
def byConstructors (value : FVarId) (goal : MVarId) : MetaM Unit := do
  let cases ← goal.cases value
  for case in cases, place in [0:cases.size] do
    let mut goal := case.mvarId
    for _ in [0:place] do goal := (← applyRule goal ``Or.inr).head!
    if place + 1 < cases.size then goal := (← applyRule goal ``Or.inl).head!
    for field in case.fields do goal ← goal.existsIntro field
    close goal `(tactic| repeat' first | assumption | rfl | constructor)

/-- Proves `(∃ a, P a) ↔ ..`, where the right side has one way for each constructor. -/
def existsByCases (type P : Expr) : MetaM Expr := do
  let general ← withLocalDeclD `P (← mkArrow type (.sort 0)) fun P => do
    let claim := mkIff (← mkAppM ``Exists #[P]) (← waysToBuild type (pure <| P.app ·))
    mkLambdaFVars #[P] <| ← prove claim fun goal => do
      let [forward, backward] ← applyRule goal ``Iff.intro | failure
      let (given, forward) ← forward.intro1
      let #[case] ← forward.cases given | failure
      byConstructors case.fields[0]!.fvarId! case.mvarId
      let (_, backward) ← backward.intro1
      let isWay (claim : Expr) := claim.containsFVar P.fvarId! && [``Or, ``Exists].any claim.isAppOf
      for goal in ← backward.casesRec fun h => isWay <$> instantiateMVars h.type do goal.withContext do
        let some (holds, said) := (← hypotheses).back? | failure
        (← goal.existsIntro said.appArg!).assign holds
  return general.app P

theorem forall_iff_not_exists {α} {P : α → Prop} {Q} (ways : (∃ a, ¬ P a) ↔ Q) : (∀ a, P a) ↔ ¬ Q := by
  simp [← ways]

/-- Replaces a quantifier's variable by the parts that it is built from, or by a plain value. -/
def splitVariable : Simp.Simproc := fun e => do
  let some (isForall, type, body) ← quantifier? e | return .continue
  let type ← whnfR type
  let name := type.getAppFn.constName
  let env ← getEnv
  if Upstream.isOwn env name && env.find? name matches some (.inductInfo { isRec := false, .. }) then
    unless isForall do return ← rewriteBy (← existsByCases type body)
    let ways ← existsByCases type (← function type fun a => pure (mkNot (body.beta #[a])))
    return ← rewriteBy (← mkAppOptM ``forall_iff_not_exists #[type, body, none, ways])
  unless type.isForall || [``List, ``Array, ``Vector, ``BitVec].contains name do return .continue
  let some rule ← (observing? do
      let plain ← mkFreshExprMVar (some (.sort 1))
      let cover ← synthInstance (← mkAppM ``Cover #[type, plain] <|> pure (mkApp2 (mkConst ``Cover) type plain))
      guard !(← withReducible (isDefEq type plain))
      let rule := mkConst (if isForall then ``forall_iff_cover else ``exists_iff_cover)
      instantiateMVars (mkApp4 rule type plain cover body) : MetaM _)
    | return .continue
  rewriteBy rule

/-! ## Branches and matches -/

/-- Rewrites `f (branch c a b)` to `branch c (f a) (f b)`, unless that would only copy arithmetic. -/
def liftBranch : Simp.Simproc := fun e => do
  let isBranch (e : Expr) := e.isAppOfArity ``branch 4 || e.isAppOfArity ``branchOn 4
  let parts := (if e.isProj then #[e.projExpr!] else e.getAppArgs).filter isBranch
  if parts.isEmpty || isBranch e || (← isConstructorApp e) then return .continue
  -- Lists that are joined are asked about one by one, so their branches need not be multiplied out.
  if e.isAppOfArity ``HAppend.hAppend 6 && (e.getArg! 0).isAppOf ``List && !(e.getAppArgs.extract 4).any (·.isFVar) then
    return .continue
  let isMatch ← isMatcherApp e
  for part in parts do
    let type := part.getArg! 0
    let isCopied := isNumber type || type.isConstOf ``Bool && !e.isEq
    if type.isProp || isCopied && !isMatch then continue
    let f ← abstractOver e part
    unless (← inferType f).isArrow && (← isTypeCorrect f) do continue
    let rule := if part.isAppOf ``branch then ``apply_branch else ``apply_branchOn
    return ← rewriteBy (← mkAppOptM rule (#[type, ← inferType e, f] ++ part.getAppArgs.extract 1 |>.map some))
  return .continue

/-- The value that keeps a `match` from being reduced, if it is not a number. -/
partial def awaited (e : Expr) : MetaM (Option Expr) := do
  let some app ← matchMatcherApp? e | return none
  let rec unknown (value : Expr) : MetaM (Option Expr) := do
    if ← isMatcherApp value then return ← awaited value
    if let some (make, arguments) ← constructorApp? value then
      return ← (arguments.extract make.numParams).findSomeM? unknown
    let .const name _ := (← whnfR (← inferType value)).getAppFn | return none
    if name == ``Nat || name == ``Int || !(← isInductive name) || isStructure (← getEnv) name then return none
    return if ← isProof value then none else value
  app.discrs.findSomeM? unknown

theorem iff_exists_eq {α} (P : α → Prop) (a : α) : P a ↔ ∃ b, a = b ∧ P b := by simp

/-- Rewrites a claim about a value to one case for each of the value's constructors. -/
def casesOnValue (claim value : Expr) : MetaM Simp.Step := do
  let P ← abstractOver claim value
  unless ← isTypeCorrect P do return .continue
  let named ← mkAppM ``iff_exists_eq #[P, value]
  let ways ← existsByCases (← whnfR (← inferType value)) (← inferType named).appArg!.appArg!
  rewriteBy (← mkAppM ``Iff.trans #[named, ways])

/-- Takes cases on what a proposition matches on. -/
def splitMatch : Simp.Simproc := fun e => do
  let env ← getEnv
  let matches_ := (#[e] ++ e.getAppArgs).filter (isMatcherAppCore env)
  if matches_.isEmpty || !(← isProp e) then return .continue
  let some value ← matches_.findSomeM? (awaited ·) | return .continue
  casesOnValue e value

theorem int_cases {β : Sort _} (f : Int → β) (z a b) (first : f (.ofNat z.toNat) = a)
    (second : f (.negSucc (-z - 1).toNat) = b) : f z = branch (0 ≤ z) a b := by
  subst first second
  unfold branch
  split <;> exact congrArg f (by simp only [Int.ofNat_eq_natCast, Int.negSucc_eq]; omega)

theorem nat_cases {β : Sort _} (f : Nat → β) (n a b) (first : f 0 = a) (second : f (.succ (n - 1)) = b) :
    f n = branch (n = 0) a b := by
  cases n <;> simp_all [branch]

/-- Proves a `match` equal to a tree of branches, by cases on the numbers at these places of its arguments. -/
def branchesOf (e : Expr) (places : List Nat) : MetaM Expr := do
  if let .reduced value ← reduceMatcher? e then return ← mkExpectedTypeHint (← mkEqRefl e) (← mkEq e value.headBeta)
  let place :: later := places | failure
  let number := e.getArg! place
  let type ← whnfR (← inferType number)
  let f ← function type fun n => pure (mkAppN e.getAppFn (e.getAppArgs.set! place n))
  let toNat := mkApp (mkConst ``Int.toNat)
  let (rule, cases) := if type == natType then (``nat_cases, #[toExpr 0, mkApp (mkConst ``Nat.succ) (mkNatSub number (toExpr 1))])
    else (``int_cases, #[mkApp (mkConst ``Int.ofNat) (toNat number),
      mkApp (mkConst ``Int.negSucc) (toNat (mkIntSub (mkIntNeg number) (toExpr (1 : Int))))])
  let proofs ← cases.mapM fun value => branchesOf (f.beta #[value]) later
  mkAppM rule (#[f, number] ++ (← proofs.mapM fun proof => return (← inferType proof).appArg!) ++ proofs)

/-- Rewrites a `match` on the sign of an integer, or on whether a natural is zero, to a branch. -/
def splitNumbers : Simp.Simproc := fun e => do
  let some app ← matchMatcherApp? e | return .continue
  let places ← (List.range app.discrs.size).filterM fun i => return isNumber (← whnfR (← inferType app.discrs[i]!))
  if places.isEmpty then return .continue
  let attempts := (places.map ([·]) ++ [places]).map (·.map (· + app.params.size + 1))
  let some proof ← attempts.findSomeM? fun places => (observing? (branchesOf e places) : MetaM _) | return .continue
  rewriteBy proof

/-! ## Variables that an equation fixes -/

/-- What an equation says that `x` is. -/
def solvedFor (x equation : Expr) : Option Expr := do
  let (_, left, right) ← equation.eq?
  let value : Expr ← if left == x then some right else if right == x then some left else none
  if value.containsFVar x.fvarId! then none else value

/-- What the conditions of a quantifier say that `x` is. It may mention inner bound variables. -/
partial def fixedValue (isForall : Bool) (x : Expr) : Expr → Option Expr
  | .forallE _ condition rest _ =>
    if isForall then solvedFor x condition <|> fixedValue isForall x rest else none
  | mkApp2 (.const ``And _) a b => if isForall then none else fixedValue false x a <|> fixedValue false x b
  | mkApp2 (.const ``Exists _) _ (.lam _ _ rest _) => if isForall then none else fixedValue false x rest
  | mkApp (.const ``Not _) denied => if isForall then fixedValue false x denied else none
  | e => if isForall then none else solvedFor x e

theorem forall_fixed {α} (P : α → Prop) (value) (others : ∀ a, ¬ a = value → P a) : (∀ a, P a) ↔ P value :=
  ⟨(· value), fun holds a => Classical.byCases (fun same : a = value => same ▸ holds) (others a)⟩

theorem exists_fixed {α} (P : α → Prop) (value) (others : ∀ a, ¬ a = value → ¬ P a) : (∃ a, P a) ↔ P value :=
  ⟨fun ⟨a, holds⟩ => Classical.byContradiction (fun ne => others a ne holds) ▸ holds, (⟨value, ·⟩)⟩

/-- Proves `False` from a condition that fixes `x`, and a proof that `x` has another value. -/
partial def clash (x unequal condition : Expr) : MetaM Expr := do
  let claim ← Core.betaReduce (← inferType condition)
  if let some (left, _) := claim.and? then
    return ← clash x unequal (.proj ``And (if (fixedValue false x left).isSome then 0 else 1) condition)
  if claim.isAppOf ``Exists then return ← clash x unequal (← mkAppM ``Classical.choose_spec #[condition])
  return unequal.app (← if claim.appArg! == x then mkEqSymm condition else pure condition)

/-- Proves a claim whose conditions fix `x`, from a proof that `x` has another value. -/
partial def vacuously (x unequal claim : Expr) : MetaM Expr := do
  if let some denied := claim.not? then return ← function denied (clash x unequal)
  function claim.bindingDomain! fun y => do
    let rest := claim.bindingBody!.instantiate1 y
    if (solvedFor x claim.bindingDomain!).isNone then vacuously x unequal rest
    else mkFalseElim rest (← clash x unequal y)

/-- Moves the variable of a `∀` behind the later variables that its value mentions. -/
def postponeForall (e : Expr) : MetaM Simp.Step := forallTelescope e fun given claim => do
  let some value ← given.findSomeM? fun y => return solvedFor given[0]! (← inferType y) | return .continue
  let later := given.filter (·.occurs value)
  if ← later.anyM fun y => return (← inferType y).hasAnyFVar (given.contains <| .fvar ·) then return .continue
  let moved := later ++ given.filter (!later.contains ·)
  let reordered ← mkForallFVars moved claim
  let forward ← function e fun all => mkLambdaFVars moved (mkAppN all given)
  let backward ← function reordered fun all => mkLambdaFVars given (mkAppN all moved)
  rewriteBy (mkApp4 (mkConst ``Iff.intro) e reordered forward backward)

/-- Moves the variable of an `∃` behind that of the next `∃` inside it. -/
def postponeExists (e : Expr) : MetaM Simp.Step := do
  let outward ← [``exists_and_left, ``exists_and_right].foldlM (·.addConst · (inv := true)) ({} : SimpTheorems)
  let (prenex, _) ← simp e (← Simp.mkContext {} #[outward])
  let swap ← mkConstWithFreshMVarLevels ``exists_comm
  let (unknowns, _, swapped) ← forallMetaTelescope (← inferType swap)
  unless ← isDefEq swapped.appFn!.appArg! prenex.expr do return .continue
  let .visit result ← rewriteBy (← instantiateMVars (mkAppN swap unknowns)) | return .continue
  return .visit (← prenex.mkEqTrans result)

/-- Removes a quantifier whose variable is fixed. If the value mentions variables that are bound
further in, then the quantifier first moves behind theirs. -/
def removeFixed : Simp.Simproc := fun e => do
  let some (isForall, type, body) ← quantifier? e | return .continue
  if body.isLambda && !body.bindingBody!.hasLooseBVars then
    let unused := mkAppOptM (if isForall then ``forall_const else ``exists_const)
      #[body.bindingBody!, type, none]
    return ← (do rewriteBy (← unused)) <|> pure .continue
  let some value ← withLocalDeclD `x type fun x => pure (fixedValue isForall x (body.beta #[x]))
    | return .continue
  -- The decoded sizes stay as they are, even where the statement gives them as the sizes of its grid.
  if type == natType && mentions [``List.length] value && value.hasLooseBVars then return .continue
  if value.hasLooseBVars then return ← if isForall then postponeForall e else postponeExists e
  let rule ← mkAppOptM (if isForall then ``forall_fixed else ``exists_fixed) #[type, body, value]
  let others ← function type fun x => do
    let claim := if isForall then body.beta #[x] else mkNot (body.beta #[x])
    function (mkNot (← mkEq x value)) (vacuously x · claim)
  rewriteBy (rule.app others)

theorem eq_add_iff (a b step : Int) : a = b + step ↔ step = a - b := by omega

/-- Solves an equation for a step of unknown length, which `removeFixed` can then remove. -/
def isolateStep : Simp.Simproc := fun e => do
  let some (_, left, right) := e.eq?.filter (·.1 == intType) | return .continue
  let isStep (e : Expr) := e.isAppOfArity ``HAdd.hAdd 6 && e.appArg!.isFVar
  if left.isFVar || right.isFVar then return .continue
  if isStep right then return ← rewriteBy (mkApp3 (mkConst ``eq_add_iff) left (right.getArg! 4) right.appArg!)
  if isStep left then return ← rewriteBy (← mkAppOptM ``eq_comm #[intType, left, right])
  return .continue

/-! ## Bounds and indices -/

theorem imp_given (c : Prop) (P : Prop → Prop) : (c → P c) ↔ (c → P True) := imp_congr_right fun holds => by simp [holds]

theorem and_given (c : Prop) (P : Prop → Prop) : (c ∧ P c) ↔ (c ∧ P True) := and_congr_right fun holds => by simp [holds]

/-- Drops each test of a bound that has already been made. -/
def useBound : Simp.Simproc := fun e => do
  let some (bound, rest) := e.arrow? <|> e.and? | return .continue
  unless bound.isAppOf ``LT.lt && bound.occurs rest do return .continue
  let P ← abstractOver rest bound
  unless ← isTypeCorrect P do return .continue
  rewriteBy (mkApp2 (mkConst (if e.isForall then ``imp_given else ``and_given)) bound P)

theorem forall_index {α} [Inhabited α] (items : List α) (P : α → Prop) :
    (∀ i, i < items.length → P (nth items i)) ↔ ∀ a ∈ items, P a := by
  simp +contextual [List.forall_mem_iff_forall_getElem, nth]

/-- Rewrites `∀ i < items.length, P (nth items i)` to `∀ a ∈ items, P a`. -/
def removeIndex : Simp.Simproc := fun e => do
  let .forallE _ _ (.forallE _ (mkApp4 (.const ``LT.lt _) _ _ (.bvar 0) (mkApp2 (.const ``List.length _) _ items)) ..) _ := e
    | return .continue
  forallBoundedTelescope e (some 2) fun given said => do
    let some item := said.find? fun e => e.isAppOfArity ``nth 4 && e.appArg! == given[0]! && e.getArg! 2 == items
      | return .continue
    let P ← abstractOver said item
    if given.any (P.containsFVar ·.fvarId!) || !(← isTypeCorrect P) then return .continue
    rewriteBy (← mkAppM ``forall_index #[items, P])

end Mineproof.Audit
