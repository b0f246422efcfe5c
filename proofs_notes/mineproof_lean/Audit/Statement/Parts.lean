import Audit.Statement.Claim

/-! # Finding the language and the theorem in the user's module -/

namespace Mineproof.Audit
open Lean Meta Elab

def statementModule := `AuditedStatement

/-- What a theorem claims, or what a `theorem_wanted` does. -/
def claimOf (info : ConstantInfo) : MetaM (Option Expr) := do
  if info.type.getForallBody.isAppOfArity `ProofWanted 1 then
    forallTelescope info.type fun binders wanted => some <$> mkForallFVars binders wanted.appArg!
  else return if ← isProp info.type then some info.type else none

/-- The one with the usual name; else the only one; else the only one that passes the test. -/
def pick (usual : String) (names : List Name) (test : Name → MetaM Bool) : MetaM (Option Name) := do
  match names.filter (·.getString! == usual), ← names.filterM test with
  | [name], _ | [], [name] => return some name
  | _, _ => return none

/-- The constants of a module, if it is imported. -/
def constantsOf (module : Name) : CoreM (List Name) := do
  let some index := (← getEnv).getModuleIdx? module | return []
  return (← getEnv).header.moduleData[index.toNat]!.constNames.toList

/-- The constants that the user wrote in a module. -/
def declaredIn (module : Name) : CoreM (List Name) :=
  return (← constantsOf module).filter fun name => name.isStr && !(privateToUserName name).isInternalDetail

def findTheorem : MetaM (Option (Name × Expr)) := do
  let claims ← (← declaredIn statementModule).filterMapM fun name => return (← claimOf (← getConstInfo name)).map (name, ·)
  let isAboutNP (name : Name) := return mentions (Upstream.classNP :: Upstream.reductions) (← inline (← getConstInfo name).type)
  return (← pick "minesweeper_npComplete" (claims.map (·.1)) isAboutNP).bind fun name => claims.find? (·.1 == name)

/-- The languages among some constants. -/
def languagesAmong (names : List Name) : MetaM (List Name) :=
  names.eraseDups.filterM fun name => do isLanguageType (← getConstInfo name).type

/-- The language may be defined in the module, or in an import and then named by the theorem. -/
def findLanguage (claim : Option Expr) : MetaM (Option Name) := do
  let languages ← languagesAmong ((← declaredIn statementModule) ++ (← claim.elim (pure []) reachable))
  let outermost ← claim.mapM (inline · languages)
  pick "minesweeperDec" languages fun name => return outermost.all (·.getUsedConstants.contains name)

/-- A claim with the user's definitions inlined, but for its languages. `NP L` is written `L ∈ NP`. -/
def openClaim (claim : Expr) : MetaM Expr := do
  transform (← inline claim (← languagesAmong (← reachable claim))) (post := fun e => do
    let isMember := [Upstream.classP, Upstream.classNP, Upstream.classCoNP].any (e.isAppOfArity · 1)
    .done <$> if isMember then mkAppM ``Membership.mem #[e.appFn!, e.appArg!] else pure e.eta)

/-- The languages that a claim puts in a class or a reduction. -/
def languagesIn (claim : Expr) : MetaM (Array Expr) := do
  let uses ← subterms (closed := false) (terms := #[claim]) fun e =>
    e.isAppOfArity ``Membership.mem 5 || Upstream.reductions.any (e.isAppOfArity · 2)
  let arguments := (uses.flatMap fun use => #[use.appFn!.appArg!, use.appArg!]).filter (!·.hasLooseBVars)
  arguments.toList.eraseDups.toArray.filterM fun e => do isLanguageType (← inferType e)

/-- Does the module give `NP`, or the like, a meaning of its own under upstream's name? -/
def redefinesNotion : CoreM Bool := do
  ((← declaredIn statementModule).filter (· ∈ Upstream.notions)).anyM fun name => return (← getConstInfo name).isDefinition

/-- Runs the audit's work with no limits but its own. -/
def unlimited {α} (work : MetaM α) : MetaM α :=
  let options (options : Options) := options |>.set `Elab.async false |>.set `maxRecDepth 100000
    |>.set `synthInstance.maxSize 100000 |>.set `exponentiation.threshold 10000
  withOptions options <| withTheReader Core.Context ({ · with maxRecDepth := 100000, maxHeartbeats := 0 }) work

end Mineproof.Audit
