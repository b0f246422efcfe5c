module
public import Mineproof.Theorems.CookLevin.Tableau

/-!
# The tableau has one satisfying assignment for each witness

That is so on its live variables. The others are left free here, and `Formula.lean` holds them
false.
-/

@[expose] public noncomputable section
namespace Mineproof.Complexity
namespace Process
open Classical
variable (P : Process) {front w : Bits} {m T : Nat} {v : Assignment}

/-- The witness has at most `m` bits, and the process does not reject it at time `T`. -/
def Accepts (front : Bits) (m T : Nat) (w : Bits) : Prop :=
  w.length ≤ m ∧ ¬P.At (front ++ encode w) T 0 P.rejects

/-- An accepted witness, with the facts of its run, meets every clause. -/
theorem truth_meets (accepts : P.Accepts front m T w) :
    Meets (P.truth front T w) (P.tableau front m T) := by
  simp only [meets_tableau, meets_someLength, meets_nothingBeyond, meets_firstFacts,
    meets_laterFacts, meets_noClash, truth_length, truth_fact, truth_bit]
  refine ⟨⟨_, accepts.1, rfl⟩, ?_, ?_, ?_, ?_, fun rejects => accepts.2 rejects.2⟩
  · rintro j _ _ beyond rfl
    exact ⟨by omega, by simp [List.getElem?_eq_none beyond]⟩
  · rintro _ _ i _ a _ rfl initial
    rw [getElem?_input front w (fun i => P.truth front T w (bitVar i)) i fun j within =>
      Bool.eq_iff_iff.2 (P.truth_bit.trans (by simp [within]))] at initial
    exact ⟨by omega, (P.holds_start ..).2 initial⟩
  · exact fun t _ i _ r listed _ head side =>
      ⟨by omega, (P.mem_rules.1 listed).2.2.2 _ i head.2 side.2⟩
  · exact fun t _ i _ p listed one other =>
      of_decide_eq_true (List.mem_filter.1 listed).2 _ _ one.2 other.2

/-- If an assignment spells a witness, the clauses force every true fact of the run on it. -/
theorem facts_forced (first : Meets v (P.firstFacts front m T)) (later : Meets v (P.laterFacts T))
    (short : w.length ≤ m) (length : v (lengthVar w.length))
    (bits : ∀ j (within : j < w.length), v (witnessVar front j) = w[j]) {t i a}
    (early : t + i ≤ T) (holds : P.At (front ++ encode w) t i a) : v (P.factVar t i a) := by
  rw [meets_firstFacts] at first
  rw [meets_laterFacts] at later
  induction t generalizing i a with
  | zero =>
    refine first _ short i (by omega) a (P.listed _ _ _ _ holds) length ?_
    rw [getElem?_input front w (fun i => v (bitVar i)) i bits]
    exact (P.holds_start ..).1 holds
  | succ t ih =>
    obtain ⟨head, side, p, q, i, near, rfl, onTop, beside, valid⟩ := P.follows _ _ _ holds
    have : p.depth i ≤ i + 1 := by cases p <;> simp [Place.depth]
    have rule : ⟨head, side, a, p, q⟩ ∈ P.rules := P.mem_rules.2
      ⟨P.listed _ _ _ _ onTop, P.listed _ _ _ _ beside, P.listed _ _ _ _ holds, valid⟩
    exact later t (by omega) i (by omega) ⟨head, side, a, p, q⟩ rule (by dsimp only; omega)
      (ih (by omega) onTop) (ih (i := p.depth i) (by omega) beside)

/-- An assignment that meets every clause is, on the live variables, that of an accepted witness. -/
theorem eq_truth_of_meets (meets : Meets v (P.tableau front m T)) :
    ∃ w, P.Accepts front m T w ∧ ∀ x ∈ P.live front m T, v x = P.truth front T w x := by
  simp only [meets_tableau, meets_someLength, meets_nothingBeyond, meets_noClash] at meets
  obtain ⟨⟨l, short, chosen⟩, beyond, first, later, clash, accepts⟩ := meets
  let w := (List.range l).map fun j => v (witnessVar front j)
  have length : w.length = l := by simp [w]
  have forced {t i a} := P.facts_forced (w := w) (t := t) (i := i) (a := a) first later
    (by rwa [length]) (by rwa [length]) (by simp [w])
  refine ⟨w, ⟨by omega, mt (forced Nat.le.refl) accepts⟩, fun x listed => Bool.eq_iff_iff.2 ?_⟩
  obtain ⟨k, small, rfl⟩ | ⟨j, small, rfl⟩ | ⟨t, i, early, a, fact, rfl⟩ := P.mem_live.1 listed
  · rw [truth_length, length]
    have least {a b} (le : b ≤ m) (one : v (lengthVar a)) (other : v (lengthVar b)) : b ≤ a := by
      cases b with
      | zero => omega
      | succ b => exact Nat.lt_of_not_le fun shorter => (beyond b le a shorter one).1 other
    exact ⟨fun set => Nat.le_antisymm (least small chosen set) (least short set chosen),
      (· ▸ chosen)⟩
  · rw [truth_bit]
    by_cases within : j < l
    · simp [w, within]
    · simp [w, within, (beyond j small l (by omega) chosen).2]
  · rw [truth_fact]
    refine ⟨fun set => ⟨early, byContradiction fun fails => ?_⟩, fun holds => forced early holds.2⟩
    -- A false fact clashes with a true one, which is forced.
    obtain ⟨b, holds, never⟩ := P.exclusive _ _ _ fails
    exact clash t (by omega) i (by omega) (a, b)
      (by simp [clashes, show P.Clash a b from never, fact, P.listed _ _ _ _ holds]) set
      (forced early holds)

end Process

end Mineproof.Complexity
