module

/-! # Facts about lists that core Lean lacks -/

public section
namespace Mineproof
variable {α β : Type}

/-- If each of some distinct items has a partner in a list, and no two the same, it is as long. -/
theorem length_le_of_matching {small : List α} {large : List β} (distinct : small.Nodup)
    (Partners : α → β → Prop) (total : ∀ a ∈ small, ∃ b ∈ large, Partners a b)
    (unshared : ∀ a ∈ small, ∀ a' ∈ small, ∀ b, Partners a b → Partners a' b → a = a') :
    small.length ≤ large.length := by
  classical
  induction small generalizing large with
  | nil => simp
  | cons a small ih =>
    obtain ⟨b, listed, partners⟩ := total a (.head _)
    rw [List.nodup_cons] at distinct
    have left (a') (later : a' ∈ small) : ∃ b' ∈ large.erase b, Partners a' b' :=
      have ⟨b', listed', partners'⟩ := total a' (.tail _ later)
      have other : b' ≠ b := fun same =>
        distinct.1 (unshared a' (.tail _ later) a (.head _) b (same ▸ partners') partners ▸ later)
      ⟨b', (List.mem_erase_of_ne other).2 listed', partners'⟩
    have := ih distinct.2 left fun a one a' two => unshared a (.tail _ one) a' (.tail _ two)
    have := List.length_pos_of_mem listed
    grind

theorem length_le_of_subset {small large : List α} (distinct : small.Nodup)
    (within : ∀ a ∈ small, a ∈ large) : small.length ≤ large.length :=
  length_le_of_matching distinct Eq (fun a listed => ⟨a, within a listed, rfl⟩)
    fun _ _ _ _ _ one two => one.trans two.symm

/-- Two lists without repeats give the same count if their counted members are the same. -/
theorem countP_eq_of_same_members {p q : α → Bool} {left right : List α} (once : left.Nodup)
    (once' : right.Nodup) (same : ∀ a, a ∈ left ∧ p a ↔ a ∈ right ∧ q a) :
    left.countP p = right.countP q := by
  simp only [List.countP_eq_length_filter]
  refine ((List.perm_ext_iff_of_nodup (once.filter _) (once'.filter _)).2 fun a => ?_).length_eq
  simpa using same a

theorem nodup_eraseDups [BEq α] [LawfulBEq α] : (items : List α) → items.eraseDups.Nodup
  | [] => by simp
  | a :: rest => by
    have : (rest.filter (!· == a)).length < rest.length + 1 :=
      Nat.lt_succ_of_le (List.length_filter_le ..)
    simp [List.eraseDups_cons, nodup_eraseDups (rest.filter (!· == a))]
termination_by items => items.length

theorem nodup_pairs {lefts : List α} {rights : List β} (once : lefts.Nodup) (once' : rights.Nodup) :
    (lefts.flatMap fun a => rights.map (a, ·)).Nodup := by
  simp only [List.Nodup, List.pairwise_flatMap, List.pairwise_map]
  exact ⟨fun _ _ => once'.imp (by grind), once.imp (by grind)⟩

theorem length_flatMap_le {items : List α} {f : α → List β} {bound : Nat}
    (each : ∀ a ∈ items, (f a).length ≤ bound) :
    (items.flatMap f).length ≤ items.length * bound := by
  induction items with
  | nil => simp
  | cons a items ih =>
    rw [List.forall_mem_cons] at each
    have := ih each.2
    simp only [List.flatMap_cons, List.length_append, List.length_cons, Nat.succ_mul]
    omega

end Mineproof
