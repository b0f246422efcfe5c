module
public import Mineproof.Theorems.Time.Unary

/-!
# Numbers in binary

These are the numbers that are read from the input, and may be exponentially large. They can be
compared, but no loop may count up to one. `open Binary` to use them.
-/

public section
namespace Mineproof.Complexity
variable {α ε : Type} [Rep α] [Rep ε]

open Unary in
theorem fast_encodeNat_length {l : ε → List α} (hl : Fast l) :
    Fast fun e => encodeNat (l e).length :=
  toBinary (length hl)

/-- Writing a number that was read adds a `1` if the string ended in `0`. -/
theorem encodeNat_decodeNat (x : Bits) :
    encodeNat (decodeNat x) = bif x.reverse.headD true then x else x ++ [true] := by
  fun_induction decodeNat x with
  | case1 | case2 | case3 => simp [encodeNat]
  | case4 bit rest h h' ih =>
    obtain _ | ⟨next, rest⟩ := rest
    · cases bit <;> simp_all
    have : decodeNat (next :: rest) ≠ 0 := fun zero => by rw [zero, encodeNat] at ih; grind
    have half : (2 * decodeNat (next :: rest) + bit.toNat) / 2 = decodeNat (next :: rest) := by
      cases bit <;> simp <;> omega
    rw [encodeNat, if_neg (by omega), half, ih]
    simp only [List.headD_eq_head?_getD, List.head?_reverse, List.getLast?_cons_cons]
    cases (next :: rest).getLast?.getD true <;> cases bit <;> simp

namespace Binary

scoped instance : Rep Nat := ⟨fun n => rep (encodeNat n), 0⟩

variable {f g : ε → Nat}

theorem bits (hf : Fast f) : Fast fun e => encodeNat (f e) := hf.cast fun _ => rfl
theorem ofBits (hf : Fast fun e => encodeNat (f e)) : Fast f := hf.cast fun _ => rfl

theorem length {l : ε → List α} (hl : Fast l) : Fast fun e => (l e).length :=
  ofBits (fast_encodeNat_length hl)

theorem half (hf : Fast f) : Fast fun e => f e / 2 :=
  ofBits ((bits hf).tail.congr fun e => by rw [encodeNat]; split <;> simp [*, encodeNat.eq_1 0])

theorem odd (hf : Fast f) : Fast fun e => f e % 2 == 1 :=
  ((bits hf).headD (.const false)).congr fun e => by rw [encodeNat]; split <;> simp [*]

theorem zero (hf : Fast f) : Fast fun e => f e == 0 :=
  (bits hf).isEmpty.congr fun e => by rw [encodeNat]; split <;> simp [*]

theorem size_half (n : Nat) : size n = if n = 0 then 0 else 3 + size (n / 2) := by
  change size (encodeNat n) = if n = 0 then 0 else 3 + size (encodeNat (n / 2))
  rw [encodeNat]; split <;> simp

/-- Two numbers are compared from their low bits up, with a carry on either side. -/
theorem compare : Fast fun s : (Nat × Nat) × Bool × Bool =>
    decide (s.1.1 + s.2.1.toNat ≤ s.1.2 + s.2.2.toNat) := by
  refine .tailRec
    (test := fun ((a, b), _) => !(a == 0 && b == 0))
    (step := fun ((a, b), left, right) =>
      let x := a % 2 == 1
      let y := b % 2 == 1
      ((a / 2, b / 2), x && left && !(y && right) || (x || left) && !(y || right),
        !(x || left) && y && right))
    (out := fun (_, left, right) => !left || right)
    (weight := size) (bounded := .self) (each := ?_)
    (htest := by fast [zero]) (hstep := by fast [half, odd])
  intro ((a, b), c, d)
  refine ⟨Nat.le.refl, ?_⟩
  dsimp only
  split
  · constructor
    · have := size_half a; have := size_half b; simp only [size_pair, size_bool]; grind
    · rcases Nat.mod_two_eq_zero_or_one a with x | x <;>
      rcases Nat.mod_two_eq_zero_or_one b with y | y <;>
      cases c <;> cases d <;> simp [x, y] <;> omega
  · cases c <;> cases d <;> simp_all

theorem le (hf : Fast f) (hg : Fast g) : Decides fun e => f e ≤ g e :=
  (compare.comp ((hf.pair hg).pair (.const (false, false)))).decides (by simp)

theorem le_succ (hf : Fast f) (hg : Fast g) : Decides fun e => f e ≤ g e + 1 :=
  (compare.comp ((hf.pair hg).pair (.const (false, true)))).decides (by simp)

theorem lt (hf : Fast f) (hg : Fast g) : Decides fun e => f e < g e :=
  (le hg hf).not.congr (by simp)

scoped instance : FastEq Nat := ⟨.congr (fun _ => Nat.le_antisymm_iff.symm) (by fast [le])⟩

/-- Reading a number only adds a last `1` where it is missing. -/
theorem fast_decodeNat : Fast decodeNat := ofBits (by simp only [encodeNat_decodeNat]; fast)

end Binary

end Mineproof.Complexity
