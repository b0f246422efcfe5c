module
public import Mineproof.Theorems.Checker.Count.Sums
public import Mineproof.Theorems.Counting.Solutions

/-! # Sums over all the ways to place mines on some cells -/

@[expose] public section
namespace Mineproof.Count
open Complexity (placements mem_placements)
variable {cells others : List Cell} {cell : Cell} {f : List Cell → Nat}

@[simp] theorem sum_placements_nil : sumOf (placements []) f = f [] := by simp [placements]

theorem sum_placements_cons : sumOf (placements (cell :: cells)) f =
    sumOf (placements cells) f + ∑ mines ∈ placements cells, f (cell :: mines) := by
  simp [placements, sum_add]

theorem sum_placements_append : sumOf (placements (cells ++ others)) f =
    ∑ m ∈ placements cells, ∑ n ∈ placements others, f (m ++ n) := by
  induction cells generalizing f <;> simp [sum_placements_cons, *]

/-- The function does not depend on the order of the mines. -/
def IgnoresOrder (f : List Cell → Nat) : Prop := ∀ m n, m.Perm n → f m = f n

theorem IgnoresOrder.cons (ignores : IgnoresOrder f) (cell) : IgnoresOrder fun m => f (cell :: m) :=
  fun _ _ same => ignores _ _ (same.cons cell)

theorem sum_placements_perm (same : cells.Perm others) (ignores : IgnoresOrder f) :
    sumOf (placements cells) f = sumOf (placements others) f := by
  induction same generalizing f with
  | nil => rfl
  | cons cell _ ih => simp only [sum_placements_cons, ih ignores, ih (ignores.cons cell)]
  | swap a b rest =>
    simp only [sum_placements_cons, fun m => ignores _ _ (List.Perm.swap a b m)]
    omega
  | trans _ _ first second => rw [first ignores, second ignores]

/-- If only one placement counts, the sum is its term. -/
theorem sum_placements_only {only : List Cell} (distinct : cells.Nodup) (among : only.Sublist cells)
    (rest : ∀ mines, mines.Sublist cells → f mines ≠ 0 → mines = only) :
    sumOf (placements cells) f = f only := by
  rw [sum_perm (List.perm_cons_erase (mem_placements.2 among)), sum_cons, sum_eq_zero.2,
    Nat.add_zero]
  intro mines listed
  rw [(Complexity.nodup_placements distinct).mem_erase_iff, mem_placements] at listed
  grind

theorem length_placements : (placements cells).length = 2 ^ cells.length := by
  induction cells <;> simp [placements, List.map_const', Nat.pow_succ, *]

/-- Where only the number of mines matters, each cell bears the same part of them. -/
theorem each_cell_bears_its_part (distinct : cells.Nodup) (listed : cell ∈ cells) (h : Nat → Nat) :
    cells.length * ∑ m ∈ placements cells, (if cell ∈ m then h m.length else 0) =
      ∑ m ∈ placements cells, m.length * h m.length := by
  have bySize (cell) (cells : List Cell) (h : Nat → Nat) :
      ∑ m ∈ placements (cell :: cells), m.length * h m.length =
        (cells.length + 1) * ∑ m ∈ placements cells, h (m.length + 1) := by
    induction cells generalizing cell h with
    | nil => simp [sum_placements_cons]
    | cons next cells ih =>
      have := ih next fun n => h (n + 1)
      rw [sum_placements_cons, ih]
      simp only [List.length_cons, Nat.succ_mul _ (h _), sum_add, this]
      simp only [sum_placements_cons, List.length_cons]
      grind
  have front := List.perm_cons_erase listed
  have absent : ∑ m ∈ placements (cells.erase cell), (if cell ∈ m then h m.length else 0) = 0 :=
    sum_eq_zero.2 fun m among => if_neg fun mined =>
      distinct.not_mem_erase ((mem_placements.1 among).subset mined)
  rw [sum_placements_perm front fun _ _ same => by simp only [same.mem_iff, same.length_eq],
    sum_placements_perm front fun _ _ same => by rw [same.length_eq],
    bySize, front.length_eq, sum_placements_cons, absent]
  simp

end Mineproof.Count
