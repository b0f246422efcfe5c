import Audit.Statement.Layout
import Audit.Statement.Normal.Quantifiers
import Audit.Statement.Probes
import Audit.Statement.Proving

/-! # Turning a proposition in normal form into a program that runs in a trial -/

namespace Mineproof.Audit
open Lean Meta

/-- The types in which a statement chooses mines, each with its layouts. -/
abbrev Choices := Array (Expr × Array Layout)

/-- The quantifiers in a claim that choose mines: their types, the outermost first. -/
def typesChosenIn (claim : Expr) : MetaM (Array Expr) := do
  let found ← IO.mkRef #[]
  let visit (e : Expr) : MetaM Unit := do
    let some (_, type, body) ← quantifier? e | return
    if ← choosesMines type body then found.modify (·.push type)
  forEachExpr claim fun e => do
    visit e
    -- `forEachExpr` passes over all but the first `∀` of a run.
    if e.isForall then forallTelescope e fun given rest => (List.range given.size).tail.forM fun place => do
      unless isNumber (← inferType given[place]!) || (← isProof given[place]!) do
        visit (← mkForallFVars (given.extract place) rest)
  found.get

def choicesOf (claim : Expr) : MetaM Choices := do
  let literals ← subterms (·.isAppOfArity ``Char.ofNat 1) #[claim]
  (← typesChosenIn claim).toList.eraseDups.toArray.filterMapM fun type => do
    let layouts ← layoutsOf literals type
    return if layouts.isEmpty then none else some (type, layouts)

def Choices.find (choices : Choices) (type : Expr) : MetaM (Option Nat) :=
  choices.findIdxM? fun (known, _) => withReducible (isDefEq known type)

/-- The site that a term of type `Field` describes. -/
def siteOf (field : Expr) : Site :=
  let part (name : Name) := mkApp (mkConst name) field
  { height := part ``Field.height, width := part ``Field.width, places := part ``Field.places,
    indices := part ``Field.indices, shown := mkApp (mkConst ``shownAmong) (part ``Field.places) }

/-- The components of a tuple, each with the same component of `value`. -/
partial def components (pattern value : Expr) : List (Expr × Expr) :=
  match pattern.app4? ``Prod.mk with
  | some (_, _, a, b) => components a (.proj ``Prod 0 value) ++ components b (.proj ``Prod 1 value)
  | none => [(pattern, value)]

/-- If a condition lists the values that a tuple may take: the tuple, and the list. -/
def listedBy (trial condition : Expr) : MetaM (List (Expr × Expr)) := do
  let below (bound : Expr) := mkApp2 (mkConst ``Trial.below) trial bound
  match_expr condition with
  | Membership.mem _ container _ list pattern => return if container.isAppOf ``List then [(pattern, list)] else []
  | LT.lt type _ n bound => return if type == natType then [(n, below bound)] else []
  | LE.le type _ n bound => return if type == natType then [(n, below (mkNatAdd bound (toExpr 1)))] else []
  | Eq _ left right => [(left, right), (right, left)].filterMapM fun (pattern, value) => do
      (pattern.app2? ``some).mapM fun (_, inner) => return (inner, ← mkAppM ``Option.toList #[value])
  | _ => return []

def both (first second : Expr) : Expr := mkApp2 (mkConst ``and) first second

def negation (test : Expr) : Expr := mkApp (mkConst ``not) test

/-- Stands for a proof in a program. The compiler erases it. -/
def erased (claim : Expr) : Expr := mkApp (mkConst ``lcProof) claim

/-- Mends an application whose arguments have changed, so that each proof proves what is now asked. -/
def withFittingProofs (e : Expr) : MetaM Expr := do
  unless e.getAppArgs.any (·.isAppOfArity ``lcProof 1) do return e
  e.getAppArgs.foldlM (init := e.getAppFn) fun f argument => do
    return f.app (← if argument.isAppOfArity ``lcProof 1 then (erased ·.bindingDomain!) <$> whnf (← inferType f) else pure argument)

mutual

/-- A `Bool` that guesses at a proposition. -/
partial def runnable (choices : Choices) (trial claim : Expr) : MetaM Expr := do
  let run := runnable choices trial
  if claim.isForall then return negation (← gather choices trial [] [] [mkNot claim])
  match_expr claim with
  | Exists _ _ => gather choices trial [] [] [claim]
  | And a b => return both (← run a) (← run b)
  | Or a b => return mkApp2 (mkConst ``or) (← run a) (← run b)
  | Iff a b => return negation (mkApp2 (mkConst ``xor) (← run a) (← run b))
  | Not a => negation <$> run a
  | List.Pairwise type related list =>
    let test ← function type fun a => function type fun b => run (related.beta #[a, b])
    mkAppM ``allPairs #[test, ← computable choices trial list]
  | _ => mkDecide (← computable choices trial claim)

/-- The same term, with a guess in place of each proposition that it tests. -/
partial def computable (choices : Choices) (trial term : Expr) : MetaM Expr :=
  transform term (pre := fun e => do
    let run := runnable choices trial
    if ← isProof e then return .done (erased (← inferType e))
    match_expr e with
    | truth claim => .done <$> run claim
    | oneIf claim => return .done (mkApp (mkConst ``Bool.toNat) (← run claim))
    | branch _ test a b => return .continue (← mkAppM ``cond #[← run test, a, b])
    | branchOn _ test a b =>
      return .continue (← mkAppM ``cond #[← run test, a.beta #[erased test], b.beta #[erased (mkNot test)]])
    | _ => return .continue) (post := (.done <$> withFittingProofs ·))

/-- Takes apart the claims that are `pending`, into unknowns and conditions on them, and searches. -/
partial def gather (choices : Choices) (trial : Expr) (unknowns conditions pending : List Expr) : MetaM Expr := do
  let claim :: pending := pending | search choices trial unknowns conditions
  let next := gather choices trial
  if let some (a, b) := claim.and? then return ← next unknowns conditions (a :: b :: pending)
  let opened : Option (Expr × Expr) := claim.app2? ``Exists <|> match claim.not? with
    | some (.forallE name type body _) => some (type, .lam name type (mkNot body) .default)
    | _ => none
  let some (type, body) := opened | next unknowns (conditions ++ [claim]) pending
  if ← isProp type then return ← next unknowns conditions (type :: body.beta #[erased type] :: pending)
  withLocalDeclD `unknown type fun x => next (unknowns ++ [x]) conditions (body.beta #[x] :: pending)

/-- A `Bool` that says whether some values of the unknowns meet all the conditions. -/
partial def search (choices : Choices) (trial : Expr) (unknowns conditions : List Expr) : MetaM Expr := do
  let isOpen (e : Expr) := unknowns.any (e.containsFVar ·.fvarId!)
  if let some ready := conditions.find? (!isOpen ·) then
    return both (← runnable choices trial ready) (← search choices trial unknowns (conditions.erase ready))
  let first :: others := unknowns | return toExpr true
  let isMines (x : Expr) : MetaM Bool := do choosesMines (← inferType x) (← mkLambdaFVars #[x] (mkAndN conditions))
  for condition in conditions do
    for (pattern, list) in ← listedBy trial condition do
      if isOpen list || !(components pattern pattern).any (unknowns.contains ·.1) then continue
      if ← pure (!condition.isAppOf ``Membership.mem && pattern.isFVar) <&&> isMines pattern then continue
      let test ← function (← inferType pattern) fun item => do
        let parts := components pattern item
        let found := (parts.filter (unknowns.contains ·.1)).eraseDupsBy (·.1 == ·.1)
        let left ← (parts.filter (!found.contains ·)).mapM fun (part, value) => mkEq part value
        search choices trial (unknowns.filter (found.lookup · |>.isNone)) <|
          (left ++ conditions.erase condition).map (·.replaceFVars (found.map (·.1)).toArray (found.map (·.2)).toArray)
      return ← mkAppM ``anyOf #[← computable choices trial list, test]
  let type ← inferType first
  if ← isMines first then
    let some index ← choices.find type | throwError "no layout for {type}"
    let layouts ← choices[index]!.2.toList.mapM fun layout => do
      let write ← function (mkConst ``Field) fun field => do computable choices trial (← layout.write (siteOf field) {})
      mkAppM ``Prod.mk #[toExpr layout.isFlat, write]
    let isLast := !(← others.anyM isMines) && (← typesChosenIn (mkAndN conditions)).isEmpty
    let test ← function (mkConst ``Trial) fun trial => do mkLambdaFVars #[first] (← search choices trial others conditions)
    return ← mkAppM ``Trial.anyMines #[trial, toExpr index, ← mkListLit (← inferType layouts.head!) layouts, toExpr isLast, test]
  unless isNumber type do throwError "nothing to try for {type}"
  let numbers := mkApp (mkConst (if type == natType then ``Trial.numbers else ``Trial.integers)) trial
  mkAppM ``anyOf #[numbers, ← mkLambdaFVars #[first] (← search choices trial others conditions)]

end

/-- Compiles a guess at a closed property of strings. -/
def compileProperty (choices : Choices) (property : Expr) : MetaM (Trial → Bits → Bool) := do
  evaluate _ <| ← function (mkConst ``Trial) fun trial => function (toTypeExpr Bits) fun x =>
    runnable choices trial (property.beta #[x])

/-- Compiles a guess at a closed proposition. -/
def compileGuess (choices : Choices) (claim : Expr) : MetaM (Trial → Bool) :=
  return ((← compileProperty choices (.lam `x (toTypeExpr Bits) claim .default)) · [])

end Mineproof.Audit
