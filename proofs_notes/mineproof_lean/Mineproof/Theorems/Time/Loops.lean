module
public import Mineproof.Theorems.Time.Fast

/-!
# Loops in polynomial time

A loop of fast steps need not be fast: a state that doubles at each turn is soon too large. So each
lemma here asks for a bound on the state. Use `foldl_grow` where it applies, and `tailRec` for a
recursion that is no fold.
-/

@[expose] public section
namespace Mineproof.Complexity
variable {α β ε σ : Type} [Rep α] [Rep β] [Rep ε] [Rep σ]

namespace Fast

/-- A while loop is fast if its turns and its states are polynomially bounded. -/
theorem loop {f : ε → β} (init : ε → σ) (test : σ → Bool) (step : σ → σ) (out : σ → β) {bound}
    (bounded : Bounded size bound) (Inv : ε → Nat → σ → Prop)
    (begins : ∀ e, ∃ n ≤ bound e, Inv e n (init e))
    (keeps : ∀ e n s, Inv e n s → size s ≤ bound e ∧
      if test s then ∃ m < n, Inv e m (step s) else out s = f e)
    (hinit : Fast init) (htest : Fast test) (hstep : Fast step) (hout : Fast out) : Fast f :=
  ⟨Maps.loop (code := rep) (test := test) (step := step) (init := init)
    (.tag (htest.comp hinit).maps hinit.maps) (.tag (htest.comp hstep).maps hstep.maps) hout.maps
    bounded Inv begins
    fun e n s inv => ⟨(keeps e n s inv).1, by have := (keeps e n s inv).2; grind⟩⟩

/--
A function is fast if it is a tail recursion: while `test` holds it takes a `step`, and then it
gives `out`. Each step must lower a `weight` that is at least the size of the state.
-/
theorem tailRec {f : σ → β} (test : σ → Bool) (step : σ → σ) (out : σ → β) (weight : σ → Nat)
    (bounded : Bounded size weight) (each : ∀ s, size s ≤ weight s ∧
      if test s then weight (step s) < weight s ∧ f (step s) = f s else out s = f s)
    (htest : Fast test := by fast) (hstep : Fast step := by fast)
    (hout : Fast out := by fast) : Fast f :=
  loop (fun s => s) test step out bounded
    (fun e n s => n = weight s ∧ n ≤ weight e ∧ f s = f e) (fun e => ⟨_, Nat.le.refl, by simp⟩)
    (fun e n s inv => ⟨by have := (each s).1; omega, by
      have := (each s).2
      split
      · exact ⟨weight (step s), by grind⟩
      · grind⟩) id htest hstep hout

/-- A fold, if its result over any list is of polynomial size. -/
theorem foldl {step : ε → β → α → β} {init : ε → β} {l : ε → List α}
    (small : Bounded size fun p : ε × List α => size (p.2.foldl (step p.1) (init p.1)))
    (hstep : Fast fun p : ε × β × α => step p.1 p.2.1 p.2.2) (hinit : Fast init) (hl : Fast l) :
    Fast fun e => (l e).foldl (step e) (init e) := by
  obtain ⟨p, poly, small⟩ := small
  have whole := (id.pair hl).size_bounded
  -- The state is the environment, the items still to do, and the result so far.
  refine loop (fun e => (e, l e, init e)) (fun s => !s.2.1.isEmpty)
    (fun s => (s.1, s.2.1.tail, step s.1 s.2.2 (s.2.1.headD filler))) (fun s => s.2.2)
    ((whole.add whole).add (whole.polynomial poly))
    (fun e n s => s.1 = e ∧ n = s.2.1.length ∧
      ∃ done, done ++ s.2.1 = l e ∧ s.2.2 = done.foldl (step e) (init e))
    (fun e => ⟨_, ?_, rfl, rfl, [], rfl, rfl⟩) ?_ (by fast) (by fast) ?_ (by fast)
  · have := length_le_size (l e); simp; omega
  · rintro _ n ⟨e, todo, s⟩ ⟨rfl, rfl, done, parts, (rfl : s = done.foldl (step e) (init e))⟩
    constructor
    · have := Nat.le_trans (small (e, done)) (poly.mono (n := size (e, l e)) (by simp [← parts]))
      simp [← parts] at this ⊢; omega
    · cases todo with
      | nil => simp [← parts]
      | cons x todo => exact ⟨_, Nat.lt_succ_self _, rfl, rfl, done ++ [x], by simpa, by simp⟩
  · exact id.fst.pair (id.snd.fst.tail.pair
      (hstep.comp (f := fun s : ε × List α × β => (s.1, s.2.2, s.2.1.headD filler)) (by fast)))

/-- A fold whose step adds to the state a polynomial in the environment and the item. -/
theorem foldl_grow {step : ε → β → α → β} {init : ε → β} {l : ε → List α} {growth : ε × α → Nat}
    (bounded : Bounded size growth) (grows : ∀ e b a, size (step e b a) ≤ size b + growth (e, a))
    (hstep : Fast fun p : ε × β × α => step p.1 p.2.1 p.2.2) (hinit : Fast init) (hl : Fast l) :
    Fast fun e => (l e).foldl (step e) (init e) := by
  obtain ⟨p, poly, le⟩ := bounded
  have total := (hinit.comp (id (α := ε × List α)).fst).size_bounded.add
    (Bounded.self.mul (Bounded.self.polynomial poly))
  refine foldl (total.le ?_) hstep hinit hl
  intro (e, m)
  have sum (n) (within : size (e, m) ≤ n) (s) :
      size (m.foldl (step e) s) ≤ size s + m.length * p n := by
    induction m generalizing s with
    | nil => simp
    | cons x m ih =>
      simp only [size_pair, size_cons] at within ih
      have := ih (by omega) (step e s x)
      have := grows e s x
      have := Nat.le_trans (le (e, x)) (poly.mono (n := n) (by simp; omega))
      simp [Nat.add_mul]; omega
  refine Nat.le_trans (sum _ Nat.le.refl _) (Nat.add_le_add_left (Nat.mul_le_mul_right _ ?_) _)
  have := length_le_size m
  simp; omega

end Fast

end Mineproof.Complexity
