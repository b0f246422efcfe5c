module
public import Mineproof.Checker.Count.Table

/-! # Sums over lists -/

public section
namespace Mineproof.Count
variable {α β : Type} {items more : List α} {f g : α → Nat}

theorem sum_eq : sumOf items f = (items.map f).sum := by
  rw [sumOf, List.sum_eq_foldl, List.foldl_map]

@[simp] theorem sum_nil : sumOf [] f = 0 := sum_eq

@[simp] theorem sum_cons {a} : sumOf (a :: items) f = f a + sumOf items f := by simp [sum_eq]

@[simp] theorem sum_append : sumOf (items ++ more) f = sumOf items f + sumOf more f := by
  simp [sum_eq]

@[simp] theorem sum_map {h : β → α} {items : List β} :
    sumOf (items.map h) f = ∑ b ∈ items, f (h b) := by
  induction items <;> simp [*]

@[simp] theorem sum_flatMap {h : β → List α} {items : List β} :
    sumOf (items.flatMap h) f = ∑ b ∈ items, sumOf (h b) f := by
  induction items <;> simp [*]

theorem sum_filter {keep : α → Bool} :
    sumOf (items.filter keep) f = ∑ a ∈ items, if keep a then f a else 0 := by
  induction items with
  | nil => simp
  | cons a items ih => cases kept : keep a <;> simp [kept, ih]

theorem sum_filterMap {h : β → Option α} {items : List β} :
    sumOf (items.filterMap h) f = ∑ b ∈ items, (h b).elim 0 f := by
  induction items with
  | nil => simp
  | cons b items ih => cases found : h b <;> simp [found, ih]

theorem sum_congr (same : ∀ a ∈ items, f a = g a) : sumOf items f = sumOf items g := by
  simp only [sum_eq, List.map_congr_left same]

theorem sum_perm (same : items.Perm more) : sumOf items f = sumOf more f := by
  simp only [sum_eq, (same.map f).sum_nat]

@[simp] theorem sum_const {n} : ∑ _ ∈ items, n = items.length * n := by
  induction items <;> simp [*, Nat.succ_mul, Nat.add_comm]

theorem sum_eq_zero : sumOf items f = 0 ↔ ∀ a ∈ items, f a = 0 := by
  induction items <;> simp [*]

theorem sum_add : ∑ a ∈ items, (f a + g a) = sumOf items f + sumOf items g := by
  induction items <;> simp [*]; omega

theorem mul_sum {n} : n * sumOf items f = ∑ a ∈ items, n * f a := by
  induction items <;> simp [*, Nat.mul_add]

theorem sum_mul {n} : sumOf items f * n = ∑ a ∈ items, f a * n := by
  simp only [Nat.mul_comm _ n, mul_sum]

theorem sum_comm {others : List β} {h : α → β → Nat} :
    ∑ a ∈ items, ∑ b ∈ others, h a b = ∑ b ∈ others, ∑ a ∈ items, h a b := by
  induction items <;> simp [*, sum_add]

theorem countP_eq_sum {test : α → Bool} :
    items.countP test = ∑ a ∈ items, if test a then 1 else 0 := by
  simp [← sum_filter, List.countP_eq_length_filter]

end Mineproof.Count
