import Audit.Statement.Normal.Recursion
import Audit.Statement.Runnable

/-! # A language of the user's, in normal form -/

namespace Mineproof.Audit
open Lean Meta

structure Subject where
  /-- The language, as the user wrote it. -/
  term : Expr
  /-- When it accepts a string, in normal form. -/
  Accepts : Expr
  /-- A theorem: `∀ x, (term x = true) = Accepts x`. -/
  normalised : Expr
  rules : Rules
  choices : Choices

/-- The places where a term decodes something. -/
def decodings (term : Expr) : MetaM (Array Expr) := subterms (·.isAppOfArity Upstream.bitDecode 3) #[term]

/-- Two strings are equal. The rules leave this as it is. -/
def SameBits (x y : Bits) : Prop := x = y deriving Decidable

theorem encodes_iff {α} {write : α → Bits} {read : Bits → Option α} (law : ∀ a, read (write a) = some a) :
    (∀ a x, write a = x ↔ read x = some a ∧ SameBits (write a) x) ∧
      ∀ a x, x = write a ↔ read x = some a ∧ SameBits (write a) x := by
  constructor <;> exact fun a x => ⟨by rintro rfl; exact ⟨law a, rfl⟩, by rintro ⟨_, rfl⟩; rfl⟩

/-- Rules by which `bitEncode i = x` says what `x` decodes to, so that `i` can be found. -/
def encodingRules (body : Expr) : MetaM (List Name) := do
  let encoders ← subterms (·.isAppOfArity Upstream.bitEncode 2) <|
    (← subterms (·.isAppOfArity Upstream.bitEncode 3) #[body] (closed := false)).map (·.appFn!)
  encoders.toList.filterMapM fun encoder => attempt do
    let law := mkAppN (← mkConstWithFreshMVarLevels Upstream.roundTrip) encoder.getAppArgs
    check law
    let rule ← instantiateMVars (← mkAppM ``encodes_iff #[law])
    return (← certify (← inferType rule) (·.assign rule)).constName!

def Subject.of (term : Expr) : MetaM Subject := do
  equipTypes term
  let rules ← (← rulesForStatement term).add (← encodingRules (← inline term))
  withLocalDeclD `x (toTypeExpr Bits) fun x => do
  let accepts ← mkEq (term.app x) (toExpr true)
  let inlined ← inline accepts
  let byCases ← match (← decodings inlined).toList with
    | [decoded] => casesOnValue inlined decoded
    | _ => pure .continue
  let start : Simp.Result := if let .visit cases := byCases then cases else { expr := inlined }
  let result ← start.mkEqTrans (← rules.rewrite start.expr)
  log m!"the normal form is {result.expr}"
  let normalised ← certify (← mkForallFVars #[x] (← mkEq accepts result.expr))
    (·.assign (← mkLambdaFVars #[x] (← result.getProof)))
  return { term, Accepts := ← mkLambdaFVars #[x] result.expr, normalised, rules, choices := ← choicesOf result.expr }

/-- The layouts that a storage uses, and no others. -/
def Choices.narrowTo (choices : Choices) (storage : Storage) : Choices :=
  choices.mapIdx fun index (type, layouts) => (type, layouts.extract (storage.layouts.getD index 0) |>.take 1)

/-- The first layout of a type. -/
def Choices.layoutOf (choices : Choices) (type : Expr) : MetaM Layout := do
  let some layout := (← choices.find type).bind (choices[·]!.2[0]?) | throwError "no layout for {type}"
  return layout

/-- Does a claim hold a quantifier that chooses mines? -/
def holdsChoice (claim : Expr) : MetaM Bool := return !(← typesChosenIn claim).isEmpty

end Mineproof.Audit
