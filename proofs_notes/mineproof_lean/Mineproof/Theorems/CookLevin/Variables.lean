module
public import Mineproof.Complexity.NPComplete
public import Mineproof.Reduction.Assignment
public import Mineproof.Theorems.CookLevin.Process

/-!
# The variables of the tableau

The verifier's input is a known `front`, and then the code of an unknown witness `w` of at most `m`
bits. The tableau has variables for the witness, and for each fact at each time up to `T`.
-/

@[expose] public noncomputable section
namespace Mineproof.Complexity
open Classical

/-- One number for each pair of numbers. -/
def pairNat (a b : Nat) : Nat := (a + b) * (a + b) + b

theorem pairNat_inj {a b c d} : pairNat a b = pairNat c d ↔ a = c ∧ b = d := by
  have grows {m n : Nat} (lt : m < n) : m * m + m < n * n := by
    have := Nat.mul_le_mul lt lt; grind
  have := @grows (a + b) (c + d)
  have := @grows (c + d) (a + b)
  unfold pairNat
  by_cases same : a + b = c + d
  · rw [same]; omega
  · omega

/-! ## The input of the verifier -/

/-- A place of the input depends only on the witness's length and on at most one of its bits. -/
theorem getElem?_input (front w : Bits) (guess : Nat → Bool) (i)
    (agrees : ∀ j (h : j < w.length), guess (front.length + 3 * j + 1) = w[j]) :
    (front ++ encode (List.replicate w.length (guess i)))[i]? = (front ++ encode w)[i]? := by
  induction w generalizing front with
  | nil => rfl
  | cons b w ih =>
    have first := agrees 0 (by simp)
    have rest := ih (front ++ [true, b, false]) fun j h => by
      have := agrees (j + 1) (by simpa); simp at this ⊢; rw [← this]; congr 1; omega
    change (front ++ ([true, guess i, false] ++ encode (List.replicate w.length (guess i))))[i]? =
      (front ++ ([true, b, false] ++ encode w))[i]?
    rw [← List.append_assoc front [true, b, false], ← rest, List.append_assoc]
    simp only [List.getElem?_append (l₁ := front)]
    split
    · rfl
    · rcases h : i - front.length with _ | _ | _ <;> simp
      rw [show i = front.length + 1 by omega]; exact first

/-! ## The variables -/

/-- Says that the witness has `l` bits. -/
def lengthVar (l : Nat) : Nat := pairNat (pairNat 0 l) 0

/-- The bit of the witness, if any, that lies at place `i` of the input. -/
def bitVar (i : Nat) : Nat := pairNat (pairNat 0 i) 1

/-- The variable of the witness's bit `j`, which the codec writes as `1b0`. -/
def witnessVar (front : Bits) (j : Nat) : Nat := bitVar (front.length + 3 * j + 1)

namespace Process
variable (P : Process)

/-- Says that at time `t` the fact `a` is true at depth `i`. -/
def factVar (t i : Nat) (a : P.Fact) : Nat := pairNat (pairNat t i) (P.facts.idxOf a + 2)

/-- The variables that mean something. A fact too deep to reach the top by time `T` does not. -/
def live (front : Bits) (m T : Nat) : List Nat :=
  (List.range (m + 1)).map lengthVar ++ (List.range m).map (witnessVar front) ++
  (List.range (T + 1)).flatMap fun t => (List.range (T + 1 - t)).flatMap fun i =>
    P.facts.flatMap fun a => [P.factVar t i a]

/-- The assignment that a witness stands for: its length, its bits, and the facts of its run. -/
def truth (front : Bits) (T : Nat) (w : Bits) : Assignment := fun x =>
  x = lengthVar w.length ∨ (∃ j, x = witnessVar front j ∧ w[j]? = some true) ∨
    ∃ t i a, x = P.factVar t i a ∧ t + i ≤ T ∧ P.At (front ++ encode w) t i a

variable {front w : Bits} {m T : Nat}

theorem truth_length {l} : P.truth front T w (lengthVar l) ↔ l = w.length := by
  simp [truth, lengthVar, witnessVar, bitVar, factVar, pairNat_inj]

theorem truth_bit {j} : P.truth front T w (witnessVar front j) ↔ w[j]? = some true := by
  simp [truth, lengthVar, witnessVar, bitVar, factVar, pairNat_inj, Nat.mul_right_inj]

theorem truth_fact {t i a} :
    P.truth front T w (P.factVar t i a) ↔ t + i ≤ T ∧ P.At (front ++ encode w) t i a := by
  simp [truth, lengthVar, witnessVar, bitVar, factVar, pairNat_inj]
  refine ⟨?_, fun holds => ⟨t, i, a, by simp, holds⟩⟩
  rintro ⟨_, _, b, ⟨⟨rfl, rfl⟩, same⟩, le, holds⟩
  have within := List.idxOf_lt_length_of_mem (P.listed _ _ _ _ holds)
  have := List.getElem_idxOf within
  have := List.getElem_idxOf (same ▸ within)
  grind

/-- Different witnesses stand for different assignments. -/
theorem truth_injective {u} (same : P.truth front T w = P.truth front T u) : w = u := by
  have length : w.length = u.length := P.truth_length.1 (same ▸ P.truth_length.2 rfl)
  refine List.ext_getElem length fun j h h' => Bool.eq_iff_iff.2 ?_
  have := P.truth_bit (front := front) (T := T) (w := w) (j := j)
  rw [same, truth_bit] at this
  simpa [h, h'] using this.symm

theorem mem_live {x} : x ∈ P.live front m T ↔ (∃ l ≤ m, x = lengthVar l) ∨
    (∃ j < m, x = witnessVar front j) ∨ ∃ t i, t + i ≤ T ∧ ∃ a ∈ P.facts, x = P.factVar t i a := by
  simp only [live, List.mem_append, List.mem_map, List.mem_flatMap, List.mem_range, or_assoc,
    List.mem_singleton, Nat.lt_succ_iff]
  refine or_congr (by grind) (or_congr (by grind) ?_)
  exact ⟨fun ⟨t, _, i, _, h⟩ => ⟨t, i, by omega, h⟩,
    fun ⟨t, i, _, h⟩ => ⟨t, by omega, i, by omega, h⟩⟩

/-- A witness sets only variables that mean something. -/
theorem live_of_truth (short : w.length ≤ m) {x} (set : P.truth front T w x) :
    x ∈ P.live front m T := by
  refine P.mem_live.2 ?_
  obtain h | ⟨j, h, bit⟩ | ⟨t, i, a, h, le, holds⟩ := of_decide_eq_true set
  · exact .inl ⟨_, short, h⟩
  · exact .inr (.inl ⟨j, by have := (List.getElem?_eq_some_iff.1 bit).1; omega, h⟩)
  · exact .inr (.inr ⟨t, i, le, a, P.listed _ _ _ _ holds, h⟩)

end Process

end Mineproof.Complexity
