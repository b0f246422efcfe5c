module
public import Mineproof.Checker.Count.Far
public import Mineproof.Theorems.Checker.Count.Placements
public import Mineproof.Theorems.Checker.Count.Table

/-! # The far weights are in proportion to the ways to fill the far cells -/

@[expose] public section
namespace Mineproof.Count
open Complexity (placements)

/-! ## Binomials -/

/-- The product of `rising`, one factor at a time. -/
def upFrom (low : Nat) : Nat → Nat
  | 0 => 1
  | count + 1 => upFrom low count * (low + count + 1)

theorem upFrom_add (low a b) : upFrom low (a + b) = upFrom low a * upFrom (low + a) b := by
  induction b <;> simp [upFrom, ← Nat.add_assoc, Nat.mul_assoc, *]

theorem upFrom_pos (low count) : 0 < upFrom low count := by induction count <;> simp [upFrom, *]

theorem rising_eq (low count) : rising low count = upFrom low count := by
  fun_induction rising low count with
  | case1 | case2 => simp [upFrom]
  | case3 low count _ _ first second => rw [first, second, ← upFrom_add]; congr; omega

/-- Pascal's triangle. -/
def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => choose n k + choose n (k + 1)

theorem choose_eq_zero {n k} (tooMany : n < k) : choose n k = 0 := by
  fun_induction choose n k <;> omega

/-- `choose` counts the ways to put `k` mines on some cells. -/
theorem count_placements (cells : List Cell) (k) :
    ∑ m ∈ placements cells, (if m.length = k then 1 else 0) = choose cells.length k := by
  induction cells generalizing k with
  | nil => cases k <;> simp [choose]
  | cons cell cells ih =>
    rw [sum_placements_cons, ih]
    cases k <;> simp [choose, ih, Nat.add_comm]

/-- `upFrom 0` is the factorial. -/
theorem choose_factorial (k rest) :
    choose (k + rest) k * (upFrom 0 k * upFrom 0 rest) = upFrom 0 (k + rest) := by
  induction k generalizing rest with
  | zero => simp [choose, upFrom]
  | succ k fewer =>
    induction rest with
    | zero =>
      have := fewer 0
      grind [choose, upFrom, choose_eq_zero (Nat.lt_succ_self k)]
    | succ rest smaller =>
      have := fewer (rest + 1)
      rw [Nat.add_right_comm] at smaller ⊢
      simp only [← Nat.add_assoc, choose.eq_3 (k + rest + 1), upFrom] at *
      grind

theorem factorial_add (a b) : upFrom 0 (a + b) = upFrom 0 a * upFrom a b := by simp [upFrom_add]

/-- The binomial that the checker works out is the one in Pascal's triangle. -/
theorem binomial_eq {n k} (room : k ≤ n) : binomial n k = choose n k := by
  obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le room
  have whole := choose_factorial k rest
  simp only [binomial, rising_eq, Nat.add_sub_cancel_left]
  refine Nat.div_eq_of_eq_mul_left (upFrom_pos ..) ?_
  rcases Nat.le_total k rest with fewer | fewer
  · rw [Nat.min_eq_left fewer, Nat.add_sub_cancel_left]
    apply Nat.eq_of_mul_eq_mul_left (upFrom_pos 0 rest)
    rw [← factorial_add, Nat.add_comm rest, ← whole]; ac_rfl
  · rw [Nat.min_eq_right fewer, Nat.add_sub_cancel]
    apply Nat.eq_of_mul_eq_mul_left (upFrom_pos 0 k)
    rw [← factorial_add, ← whole]; ac_rfl

theorem choose_pos {n k} (room : k ≤ n) : 0 < choose n k := by fun_induction choose n k <;> omega

/-- The ratio of two binomials needs no long numbers, if they are close together. -/
theorem choose_ratio {far least n most} (low : least ≤ n) (high : n ≤ most) (room : n ≤ far) :
    choose far n * rising least (most - least) =
      choose far least * (rising (far - n) (n - least) * rising n (most - n)) := by
  obtain ⟨up, rfl⟩ := Nat.exists_eq_add_of_le low
  obtain ⟨down, rfl⟩ := Nat.exists_eq_add_of_le high
  obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le room
  have atN := choose_factorial (least + up) rest
  have atLeast := choose_factorial least (rest + up)
  rw [show least + (rest + up) = least + up + rest by omega, ← atN,
    factorial_add, factorial_add] at atLeast
  rw [show least + up + down - least = up + down by omega]
  simp only [rising_eq, Nat.add_sub_cancel_left, upFrom_add]
  apply Nat.eq_of_mul_eq_mul_left (Nat.mul_pos (upFrom_pos 0 least) (upFrom_pos 0 rest))
  grind

/-! ## The weights -/

/-- 1 if that many mines agree with the total, and otherwise 0. -/
def agreesWith (total : Option Nat) (mines : Nat) : Nat := if ∀ n ∈ total, mines = n then 1 else 0

/--
At this state, the weights are the ways to put mines on the `far` cells, and the mines in those
ways, over one positive factor. `others` mines lie elsewhere.
-/
structure FarWeights.Fit (weights : FarWeights) (far : List Cell) (total : Option Nat)
    (others : Nat) (state : State) : Prop where
  positive : 0 < weights.numerator.get ∧ 0 < weights.denominator
  ways : (∑ m ∈ placements far, agreesWith total (others + m.length)) * weights.denominator =
    weights.numerator.get * weights.ways state
  mines :
    (∑ m ∈ placements far, m.length * agreesWith total (others + m.length)) * weights.denominator =
      weights.numerator.get * weights.mines state

theorem FarWeights.unbounded_fit (far : List Cell) (others state) :
    (unbounded far.length).Fit far none others state := by
  have half : (∑ m ∈ placements far, m.length) * 2 = 2 ^ far.length * far.length := by
    induction far with
    | nil => simp
    | cons cell far ih =>
      simp only [sum_placements_cons, List.length_cons, sum_add, sum_const, length_placements]
      grind
  constructor <;> simp [unbounded, agreesWith, Thunk.get, length_placements, Nat.pow_pos, half]

/-- A total leaves the far cells one number of mines. -/
theorem sum_agreesWith (far : List Cell) (total others) (h : Nat → Nat) :
    ∑ m ∈ placements far, h m.length * agreesWith (some total) (others + m.length) =
      (leftOver far.length total others).elim 0 fun n => h n * choose far.length n := by
  simp only [agreesWith, Option.mem_def, Option.some.injEq, forall_eq']
  by_cases room : others ≤ total
  · have : ∑ m ∈ placements far, h m.length * (if others + m.length = total then 1 else 0) =
        h (total - others) * choose far.length (total - others) := by
      rw [← count_placements, mul_sum]
      exact sum_congr (by grind)
    grind [leftOver, choose_eq_zero]
  · rw [sum_eq_zero.2] <;> grind [leftOver]

theorem FarWeights.bounded_fit (far : List Cell) (total fixed) {states state}
    (listed : state ∈ states) :
    (bounded far.length total fixed states).Fit far (some total) (fixed + state) state := by
  have ways := sum_agreesWith far total (fixed + state) fun _ => 1
  have mines := sum_agreesWith far total (fixed + state) id
  simp only [bounded]
  generalize lefts : states.filterMap _ = all
  have room : all.min?.getD 0 ≤ far.length := by
    cases least : all.min? with
    | none => exact Nat.zero_le _
    | some n => have := List.min?_mem least; grind [leftOver]
  have ratio (n) (left : leftOver far.length total (fixed + state) = some n) :=
    have among : n ∈ all := lefts ▸ List.mem_filterMap.2 ⟨state, listed, left⟩
    choose_ratio (far := far.length) (List.min?_getD_le_of_mem (k := 0) among)
      (List.le_max?_getD_of_mem (k := 0) among) (by grind [leftOver])
  simp only [Nat.one_mul, id] at ways mines
  refine ⟨?_, ?_, ?_⟩ <;> simp only [Thunk.get, binomial_eq room, get_memo, ways, mines]
  · exact ⟨choose_pos room, rising_eq .. ▸ upFrom_pos ..⟩
  all_goals cases left : leftOver far.length total (fixed + state) with
    | none => simp
    | some n => simp only [Option.elim, Option.getD_some, Nat.mul_assoc, ratio n left] <;> ac_rfl

/-- With a total or without, the weights fit every state that they were made for. -/
theorem FarWeights.of_fit (far : List Cell) (total : Option Nat) (fixed) {states mines}
    (listed : total.toList.length * mines ∈ states) :
    (of far.length fixed states total).Fit far total (fixed + mines)
      (total.toList.length * mines) := by
  cases total with
  | none => exact unbounded_fit ..
  | some total => simpa [of] using bounded_fit far total fixed listed

end Mineproof.Count
