import Audit.Statement.Normal.Rewriting

/-!
# The verdict on a theorem

The claim should be that the language is in `NP`, and that everything in `NP` reduces to it. It is
the same claim if the two are equivalent whatever the classes, the reduction and the language are.
It is a different claim if they part in a *toy world* of three languages. The toy worlds obey the
plain laws of the real one, so a claim does not differ merely by leaning on those.
-/

namespace Mineproof.Audit
open Lean Meta Elab

abbrev Toy := Fin 3

/-- Classes are bit masks, and `reduces` has the mask of each language's targets. -/
structure World where
  reduces : List Nat
  p : Nat
  np : Nat
  coNP : Nat
  /-- The toy that stands for the statement's language. -/
  language : Toy
  /-- The toy that stands for a second, different language, if the claim mentions one. -/
  other : Toy
deriving ToExpr

abbrev Has (mask : Nat) (language : Toy) : Prop := mask.testBit language

abbrev World.Reduces (world : World) (source target : Toy) : Prop :=
  Has (world.reduces.getD source 0) target

/-- Reduction is a preorder, `P` lies in `NP` and `coNP`, and each is closed under reduction. -/
def worlds : List World :=
  let toys := List.finRange 3
  let masks := List.range 8
  (masks.flatMap fun a => masks.flatMap fun b => masks.map ([a, b, ·])).flatMap fun reduces =>
  let Reduces (a b : Toy) := Has (reduces.getD a 0) b
  if ¬ ∀ a, Reduces a a ∧ ∀ b c, Reduces a b → Reduces b c → Reduces a c then [] else
  let classes := masks.tail.filter fun mask => ∀ a b, Reduces a b → Has mask b → Has mask a
  classes.flatMap fun np => classes.flatMap fun coNP =>
    (classes.filter fun p => p &&& np &&& coNP = p).flatMap fun p =>
      toys.tail.map fun other => { reduces, p, np, coNP, language := 0, other }

/-- What the theorem should claim. -/
def expectedClaim (language : Expr) : MetaM Expr := do
  let some reduction := Upstream.reductions.find? (← getEnv).contains | failure
  let inNP (member : Expr) := mkAppM ``Membership.mem #[mkConst Upstream.classNP, member]
  withLocalDeclD `source (← inferType language) fun source => do
    let hard ← mkArrow (← inNP source) (mkApp2 (mkConst reduction) source language)
    return mkAnd (← inNP language) (← mkForallFVars #[source] hard)

def isLanguageType (type : Expr) : MetaM Bool := do
  withNewMCtxDepth <| isDefEq type (← mkArrow (toTypeExpr Bits) (mkConst ``Bool))

/-- Reads a reduction that is spelt out, `∃ f, IsPolyTime f ∧ ∀ x, source x = target (f x)`. The
flag is false if it is weakened, by leaving out `IsPolyTime` or one direction. -/
def speltOutReduction (body : Expr) : MetaM (Expr × Expr × Bool) := lambdaTelescope body fun fs said => do
  let #[f] := fs | failure
  let isBound (e : Expr) := e.isAppOf Upstream.isPolyTime && e.appArg! == f
  let (bounded, agrees) := match said.and? with
    | some (a, b) => if isBound a then (true, b) else if isBound b then (true, a) else (false, said)
    | none => (false, said)
  forallBoundedTelescope agrees (some 1) fun xs related => do
    let #[x] := xs | failure
    let some (left, right) := related.arrow? <|> related.iff? <|> related.eq?.map (·.2) | failure
    let answer (e : Expr) := (e.eq?.filter (·.2.2 == toExpr true)).elim e (·.2.1)
    let side (argument : Expr) := [answer left, answer right].find? fun e => e.isApp && e.appArg! == argument
    let (some source, some target) := (side x, side (mkApp f x)) | failure
    return (source.appFn!, target.appFn!, bounded && !related.isArrow)

/-- The same proposition about a toy world. It fails if the claim looks inside a language. -/
partial def inToyWorld (world : Expr) (languages : List (Expr × Expr)) (claim : Expr) : MetaM Expr := do
  let next := inToyWorld world languages
  let toy (language : Expr) : MetaM Expr := (languages.lookup language).elim failure pure
  let has (members toy : Expr) : MetaM Expr := do
    let fields := [(Upstream.classP, ``World.p), (Upstream.classNP, ``World.np), (Upstream.classCoNP, ``World.coNP)]
    let some field := members.constName?.bind (fields.lookup ·) | failure
    return mkApp2 (mkConst ``Has) (mkApp (mkConst field) world) toy
  let everyToy (body : Expr → MetaM Expr) := withLocalDeclD `toy (mkConst ``Toy) fun toy => do
    mkForallFVars #[toy] (← body toy)
  let bound (type : Expr) (body : Expr) (finish : Expr → Expr → MetaM Expr) : MetaM Expr := do
    guard (← isLanguageType type)
    withLocalDeclD `language type fun language => withLocalDeclD `toy (mkConst ``Toy) fun toy => do
      finish toy (← inToyWorld world ((language, toy) :: languages) (body.beta #[language]))
  if let .forallE name type body _ := claim then
    if claim.isArrow && (← isProp type) then return ← mkArrow (← next type) (← next body)
    return ← bound type (.lam name type body .default) (mkForallFVars #[·] ·)
  if Upstream.reductions.any (claim.isAppOfArity · 2) then
    return mkApp3 (mkConst ``World.Reduces) world (← toy (claim.getArg! 0)) (← toy claim.appArg!)
  if [``And, ``Or, ``Iff, ``Not, ``True, ``False].any claim.isAppOf then
    return mkAppN claim.getAppFn (← claim.getAppArgs.mapM next)
  match_expr claim with
  | Exists type body =>
    if ← isLanguageType type then
      return ← bound type body fun toy said => do mkAppM ``Exists #[← mkLambdaFVars #[toy] said]
    let (source, target, whole) ← speltOutReduction body
    let reduces := mkApp3 (mkConst ``World.Reduces) world (← toy source) (← toy target)
    return if whole then reduces else mkConst ``True -- a weakened one joins any two toys
  | Membership.mem _ _ _ members language => has members (← toy language)
  | HasSubset.Subset _ _ small large => everyToy fun toy => do mkArrow (← has small toy) (← has large toy)
  | Eq type a b =>
    if ← isLanguageType type then mkEq (← toy a) (← toy b)
    else everyToy fun toy => return mkIff (← has a toy) (← has b toy)
  | _ => failure

/-- A toy world that parts the claims, and whether the stated one is what holds there. -/
def findPartingWorld (languages : List (Expr × Name)) (stated expected : Expr) :
    MetaM (World × Bool) := do
  let overWorlds (claim : Expr) := withLocalDeclD `world (mkConst ``World) fun world => do
    let toys := languages.map fun (language, field) => (language, mkApp (mkConst field) world)
    mkLambdaFVars #[world] (← inToyWorld world toys claim)
  let compiled (property : Expr) := lambdaTelescope property fun world said => do
    evaluate (World → Bool) (← mkLambdaFVars world (← mkDecide said))
  let (stated, expected) := (← overWorlds stated, ← overWorlds expected)
  let (statedHolds, expectedHolds) := (← compiled stated, ← compiled expected)
  let some world := worlds.find? fun world => statedHolds world != expectedHolds world | failure
  let at_ (property : Expr) := property.beta #[toExpr world]
  discard <| certify (mkNot (mkIff (at_ stated) (at_ expected))) (close · `(tactic| decide +kernel))
  return (world, statedHolds world)

/-- That a claim about a language, made of any language, says that it is NP-complete. -/
def generalClaim (language stated : Expr) : MetaM Expr := do
  withLocalDeclD `language (← inferType language) fun any => do
    mkForallFVars #[any] (mkIff ((← abstractOver stated language).beta #[any]) (← expectedClaim any))

/-- Has the kernel check a `generalClaim`. -/
def proveSameClaim (general : Expr) : MetaM Expr :=
  certify general fun goal => firstOf [
    close goal `(tactic| first | with_reducible exact fun _ => .rfl | grind),
    do
      let some goal ← (← Rules.only Upstream.reductions).rewriteGoal goal | return
      close goal `(tactic| first | with_reducible exact fun _ => .rfl | grind (gen := 3))]

/-- Rules that turn the tests in a claim into propositions. -/
def claimRules := [``decide_eq_true_eq, ``Bool.and_eq_true, ``Bool.or_eq_true, ``Bool.not_eq_true', ``eq_false_iff,
  ``beq_iff_eq, ``bne_iff_ne, ``ne_eq, ``exists_prop, ``Function.comp_apply, ``id_eq]

inductive ClaimVerdict
  | same
  /-- `holds` says whether the stated claim, and so not the expected one, is true in the world. -/
  | differs (world : World) (holds : Bool)
  | undecided

/-- `other` is a second language in the claim, which is known to differ from the first. -/
def judgeClaim (language stated : Expr) (other : Option Expr) : MetaM ClaimVerdict := do
  let some expected ← attempt (expectedClaim language) | return .undecided
  if ← succeeds (do discard (proveSameClaim (← generalClaim language stated))) then return .same
  let plain := (← (← Rules.only claimRules).rewrite stated).expr
  let languages := (language, ``World.language) :: other.toList.map (·, ``World.other)
  return (← attempt (findPartingWorld languages plain expected)).elim .undecided ClaimVerdict.differs.uncurry

end Mineproof.Audit
