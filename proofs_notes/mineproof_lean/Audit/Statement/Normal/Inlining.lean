import Audit.Statement.Normal.Covers
import Audit.Statement.Upstream

/-!
# The user's definitions and types

The definitions are inlined, so that no name is taken on trust. The types are given the instances
that the audit's rules ask for.
-/

namespace Mineproof.Audit
open Lean Meta Elab

/-- Is this a lawful test of equality? Then the rules know what it means without looking inside. -/
def isLawfulTest (info : DefinitionVal) : MetaM Bool :=
  forallTelescope info.type fun parameters result => do
    unless result.isAppOf ``BEq do return false
    let test := mkAppN (← mkConstWithLevelParams info.name) parameters
    return (← synthInstance? (← mkAppOptM ``LawfulBEq #[result.appArg!, test])).isSome

def isInlined (name : Name) : MetaM Bool := do
  let .defnInfo info ← getConstInfo name | return false
  if name ∈ Upstream.abbreviations then return true
  if name == `abs then return info.levelParams.isEmpty -- the stand-in, which is `Int.natAbs`
  let kept := [Upstream.encoding, ``Decidable, ``DecidableEq, ``DecidablePred, ``DecidableRel]
  pure (Upstream.isOwn (← getEnv) name && !kept.any info.type.getForallBody.isAppOf &&
    !(← isMatcher name) && !(← isProjectionFn name) && !isAuxRecursor (← getEnv) name) <&&>
    notM (isLawfulTest info)

/-- Opens `bitDecode` at a type of the user's own, such as a structure. -/
def openDecoder (e : Expr) : MetaM (Option Expr) := do
  unless e.isAppOfArity Upstream.bitDecode 3 do return none
  unless (← whnfR (e.getArg! 0)).constName?.any (isStructure (← getEnv)) do return none
  let field ← unfoldDefinition e
  whnfCore ((← unfoldDefinition? field).getD field)

/-- Opens a notation, such as `+` or `∈`, whose meaning the user has given. -/
def openMethod (e : Expr) : MetaM (Option Expr) := do
  let some { fromClass := true, numParams, .. } ← e.getAppFn.constName?.bindM getProjectionFnInfo? | return none
  let isTheirs (name : Name) : MetaM Bool := do pure (← isInstance name) <&&> isInlined name
  unless ← e.getAppArgs[numParams]?.elim (pure false) (·.getUsedConstants.anyM isTheirs) do return none
  unfoldProjInst? e

/-- Replaces the user's definitions by their bodies, except recursive ones and those in `kept`. -/
def inline (term : Expr) (kept : List Name := []) : MetaM Expr :=
  transform term (pre := fun e => do
    if let some opened ← openDecoder e then return .visit opened
    if e.isAppOfArity ``Id 1 then return .visit e.appArg!
    if let some opened ← openMethod e then return .visit opened
    let .const name levels := e.getAppFn | return .continue
    unless name ∉ kept && (← isInlined name) && !(← isRecursiveDefinition name) do return .continue
    return .visit ((← instantiateValueLevelParams (← getConstInfo name) levels).beta e.getAppArgs))

/-- The user's definitions and types that a term rests on, each after those that it rests on. -/
partial def reachable (term : Expr) : MetaM (List Name) := do
  let seen ← IO.mkRef NameSet.empty
  let rec visit (term : Expr) : MetaM (List Name) := term.getUsedConstants.toList.flatMapM fun name => do
    let env ← getEnv
    if (← seen.get).contains name || !Upstream.isOwn env name || (← isMatcher name) ||
      isAuxRecursor env name then return []
    seen.modify (·.insert name)
    match ← getConstInfo name with
    | .defnInfo info => return (← visit info.value) ++ [name]
    | .inductInfo info => return (← info.ctors.flatMapM fun make => do visit (← getConstInfo make).type) ++ [name]
    | info => visit info.type
  visit term

/-- Names a structure by its fields, if they are numbers and proofs about those. -/
def addCode (name : Name) : MetaM Unit := do
  let make := getStructureCtor (← getEnv) name
  forallBoundedTelescope make.type make.numParams fun parameters rest => do
    let type := mkAppN (mkConst name) parameters
    let value ← forallTelescope rest fun fields _ => do
      let data ← fields.filterM (notM <| isProof ·)
      let proofs ← fields.filterM isProof
      let tuple ← data.pop.foldrM (init := data.back!) fun a b => mkAppM ``Prod.mk #[a, b]
      let component (count place : Nat) (product : Name) (whole : Expr) :=
        let tail := place.repeat (.proj product 1) whole
        if place + 1 = count then tail else .proj product 0 tail
      let components (whole : Expr) := (Array.range data.size).map (component data.size · ``Prod whole)
      let demands := mkAndN (← proofs.toList.mapM inferType)
      let Holds ← function (← inferType tuple) fun t => pure (demands.replaceFVars data (components t))
      let named ← mkAppOptM ``Subtype.mk #[none, Holds, tuple, ← mkAndIntroN proofs.toList]
      let takeApart ← function type fun s => pure <|
        named.replaceFVars fields ((Array.range fields.size).map (.proj name · s))
      let putTogether ← function (← inferType named) fun s => pure <|
        (mkAppN (mkConst make.name) (parameters ++ fields)).replaceFVars (data ++ proofs) <|
          components (.proj ``Subtype 0 s) ++
            (Array.range proofs.size).map (component proofs.size · ``And (.proj ``Subtype 1 s))
      let same ← function type mkEqRefl
      mkAppOptM ``Code.ofFields #[type, ← inferType named, none, none, takeApart, putTogether, same]
    let value ← mkLambdaFVars parameters (← inline value)
    let name ← mkAuxDeclName `code
    addDecl (.defnDecl { name, levelParams := [], type := ← inferType value, value, hints := .abbrev, safety := .safe })
    setReducibleAttribute name
    addInstance name .global 1000

/-- Gives each type of data that the term rests on whichever of the audit's instances it can have. -/
def equipTypes (term : Expr) : MetaM Unit := do
  for name in ← reachable term do
    let .inductInfo info ← getConstInfo name | continue
    if info.type.getForallBody.isProp then continue
    let derive (command : MetaM (TSyntax `command)) := discard <| attempt do
      liftCommandElabM (Command.elabCommand (← command))
      -- Lean would otherwise remember that there was no such instance.
      resetSynthInstanceCache
    let has (property : Name) : MetaM Bool := forallTelescope info.type fun parameters _ => do
      let type := mkAppN (← mkConstWithLevelParams name) parameters
      return (← observing? do synthInstance (← mkAppM property #[type])).isSome
    unless ← has ``Inhabited do derive `(deriving instance Inhabited for $(mkCIdent name))
    if ← has ``BEq <&&> notM (has ``LawfulBEq) then
      derive `(deriving instance ReflBEq, LawfulBEq for $(mkCIdent name))
    if isStructure (← getEnv) name then discard (observing? (addCode name))

end Mineproof.Audit
