import Audit.Statement.Normal.Terms

/-!
# A plain type for every choice of mines

A statement may choose its mines as a predicate on `Fin`s, a vector of arrays, or a list of
structures. Every value of such a type can be built from a value of a plain one: a list or a function
whose indices are naturals or integers. So the audit lets the statement choose the plain value.
-/

namespace Mineproof.Audit
variable {α β γ δ κ μ : Type} {n : Nat}

/-- Each `α` is named by a number or a tuple of numbers, of type `κ`. -/
class Code (α : Type) (κ : outParam Type) where
  code : α → κ
  read : κ → Option α
  read_code : ∀ a, read (code a) = some a

open Code

instance : Code Nat Nat := ⟨fun n => n, some, fun _ => rfl⟩

instance : Code Int Int := ⟨fun z => z, some, fun _ => rfl⟩

instance : Code (Fin n) Nat :=
  ⟨(·.val), fun i => if inside : i < n then some ⟨i, inside⟩ else none, by simp⟩

instance [Code α κ] [Code β μ] : Code (α × β) (κ × μ) where
  code pair := (code pair.1, code pair.2)
  read key := (read key.1).bind fun a => (read key.2).map (a, ·)
  read_code := by simp [read_code]

open Classical in
noncomputable instance {P : α → Prop} [Code α κ] : Code (Subtype P) κ where
  code a := code a.val
  read key := (read key).bind fun a => if holds : P a then some ⟨a, holds⟩ else none
  read_code a := by simp [read_code, a.property]

/-- A structure is named as the tuple of its fields is. -/
@[reducible] def Code.ofFields [Code β κ] (fields : α → β) (make : β → α) (same : ∀ a, make (fields a) = a) :
    Code α κ :=
  ⟨fun a => code (fields a), fun key => (read key).map make, by simp [read_code, same]⟩

/-- Each `α` is built from a valid value of the plain type `β`. -/
class Cover (α : Type) (β : outParam Type) where
  build : β → α
  Valid : β → Prop
  onto : ∀ a, ∃ b, Valid b ∧ build b = a

open Cover

theorem exists_iff_cover [Cover α β] (P : α → Prop) : (∃ a, P a) ↔ ∃ b, Valid α b ∧ P (build b) :=
  ⟨fun ⟨a, holds⟩ => (onto a).imp fun _ ⟨valid, same⟩ => ⟨valid, same ▸ holds⟩, fun ⟨_, _, holds⟩ => ⟨_, holds⟩⟩

theorem forall_iff_cover [Cover α β] (P : α → Prop) : (∀ a, P a) ↔ ∀ b, Valid α b → P (build b) :=
  ⟨fun all _ _ => all _, fun all a => (onto a).elim fun b ⟨valid, same⟩ => same ▸ all b valid⟩

instance (priority := low) : Cover α α := ⟨fun a => a, fun _ => True, fun a => ⟨a, trivial, rfl⟩⟩

open Classical in
instance : Cover Prop Bool := ⟨(· = true), fun _ => True, fun p => ⟨p, by simp⟩⟩

instance [Cover α β] : Cover (List α) (List β) where
  build items := items.map build
  Valid items := ∀ b ∈ items, Valid α b
  onto items :=
    have ⟨plain, right⟩ := Classical.axiomOfChoice (onto (α := α))
    ⟨items.map plain, by simp [right, Function.comp_def]⟩

instance (priority := high) [Code α κ] : Cover (List α) (List κ) where
  build keys := keys.filterMap read
  Valid keys := ∀ key ∈ keys, (read key : Option α).isSome
  onto items := ⟨items.map code, by simp [read_code, Function.comp_def]⟩

/-- Covers `α` by way of `γ`. -/
@[reducible] def Cover.through [Cover γ β] (make : γ → α) (onto : ∀ a, ∃ c, make c = a) : Cover α β where
  build b := make (build b)
  Valid := Valid γ
  onto a := by
    obtain ⟨c, rfl⟩ := onto a
    exact (Cover.onto c).imp fun _ right => ⟨right.1, congrArg make right.2⟩

instance [Cover (List α) β] : Cover (Array α) β := .through List.toArray fun a => ⟨a.toList, rfl⟩

instance [Code γ κ] [Cover α β] [Nonempty α] : Cover (γ → α) (κ → β) where
  build f c := build (f (code c))
  Valid f := ∀ key, Valid α (f key)
  onto f :=
    have ⟨plain, right⟩ := Classical.axiomOfChoice (onto (α := α))
    ⟨fun key => plain ((read key).elim Classical.ofNonempty f), by simp [right, read_code]⟩

instance (priority := high) [Code γ (κ × μ)] [Nonempty α] [Cover (κ → μ → α) β] : Cover (γ → α) β :=
  .through (fun (f : κ → μ → α) c => f (code c).1 (code c).2) fun f =>
    ⟨fun row col => (read (row, col)).elim Classical.ofNonempty f,
      funext fun c => by show (read (code c)).elim _ f = _; simp [read_code]⟩

/-- Cells that are numbered from 0 are a list. -/
instance (priority := high) [Code α (κ × μ)] [Cover (List α) β] [Inhabited α] : Cover (Fin n → α) β where
  build b i := nth (build b : List α) i
  Valid b := Valid (List α) b ∧ (build b : List α).length = n
  onto f := (onto (List.ofFn f)).imp fun b ⟨valid, same⟩ => by simp [valid, same, nth]

instance [Cover (Fin n → α) β] : Cover (Vector α n) β :=
  .through Vector.ofFn fun v => ⟨fun i => v[i], by ext; simp⟩

instance [Nonempty α] : Nonempty (Vector α n) := ⟨.replicate n Classical.ofNonempty⟩

instance : Cover (BitVec n) Nat := ⟨BitVec.ofNat n, (· < 2 ^ n), fun v => ⟨v.toNat, v.isLt, by simp⟩⟩

end Mineproof.Audit
