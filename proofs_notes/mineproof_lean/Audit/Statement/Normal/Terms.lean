import Lean.Meta.Tactic.Simp.RegisterCommand
import Mineproof.Theorems.Lists

/-!
# The terms of the normal form

A statement may test, count and index in many ways. The audit rewrites all of them to the few terms
here. They take propositions, and so have no `Decidable` instance to get in the way.
-/

/-- Rewrites a statement to the audit's normal form. -/
register_simp_attr audit_normal

/-- Writes out counts and quantifiers over known lists. It goes with `audit_normal`. -/
register_simp_attr audit_expand

namespace Mineproof.Audit
open Classical
variable {α β : Type}

/-- `if c then a else b`. -/
noncomputable def branch {α : Sort _} (c : Prop) (a b : α) : α := if c then a else b

/-- `if h : c then a h else b h`. -/
noncomputable def branchOn {α : Sort _} (c : Prop) (a : c → α) (b : ¬ c → α) : α :=
  if h : c then a h else b h

/-- `decide c`. -/
noncomputable def truth (c : Prop) : Bool := c

/-- One if `c` holds, and otherwise zero. -/
noncomputable def oneIf (c : Prop) : Nat := if c then 1 else 0

/-- The sum of a weight over a list. Every count becomes one of these. -/
def total (items : List α) (weight : α → Nat) : Nat := (items.map weight).sum

/-- The item at an index. The normal form uses it only beside a test that the index is in range. -/
def nth [Inhabited α] (items : List α) (index : Nat) : α := items.getD index default

/-- The first item that passes. The normal form uses it only beside a test that there is one. -/
def firstWith [Inhabited α] (items : List α) (passes : α → Bool) : α := (items.find? passes).getD default

/-- The number whose bits below `size` are given, and whose other bits are zero. -/
def bitmask : (size : Nat) → (bit : Nat → Bool) → Nat
  | 0, _ => 0
  | size + 1, bit => (bit 0).toNat + 2 * bitmask size (bit <| · + 1)

theorem branch_eq_ite {α : Sort _} (c : Prop) [Decidable c] (a b : α) :
    branch c a b = if c then a else b := by unfold branch; congr

theorem branchOn_eq_dite {α : Sort _} (c : Prop) [Decidable c] (a : c → α) (b : ¬ c → α) :
    branchOn c a b = if h : c then a h else b h := by unfold branchOn; congr

theorem truth_eq_decide (c : Prop) [Decidable c] : truth c = decide c := by simp [truth]

theorem oneIf_eq_ite (c : Prop) [Decidable c] : oneIf c = if c then 1 else 0 := by simp [oneIf]

theorem apply_branch {α β : Sort _} (f : α → β) (c a b) : f (branch c a b) = branch c (f a) (f b) :=
  apply_ite ..

theorem apply_branchOn {α β : Sort _} (f : α → β) (c a b) :
    f (branchOn c a b) = branchOn c (fun h => f (a h)) (fun h => f (b h)) := apply_dite ..

theorem total_nil (weight : α → Nat) : total [] weight = 0 := rfl

theorem total_cons (a items) (weight : α → Nat) :
    total (a :: items) weight = weight a + total items weight := rfl

theorem total_congr {items : List α} {f g : α → Nat} (same : ∀ a ∈ items, f a = g a) :
    total items f = total items g := congrArg List.sum (List.map_congr_left same)

theorem firstWith_passes [Inhabited α] (items : List α) (passes : α → Bool) :
    ∀ a ∈ items, passes a → firstWith items passes ∈ items ∧ passes (firstWith items passes) := by
  unfold firstWith
  cases found : items.find? passes with
  | none => exact fun a listed passed => absurd passed (List.find?_eq_none.1 found a listed)
  | some first => exact fun _ _ _ => ⟨List.mem_of_find?_eq_some found, List.find?_some found⟩

end Mineproof.Audit
