module
public import Mineproof.Complexity.NPComplete

/-!
# Polynomial bounds

`Bounded` hides degrees and coefficients, so that no later proof has to compute one.
-/

@[expose] public section
namespace Mineproof.Complexity


/-- The function is built from constants and its argument by `+` and `*`. -/
inductive IsPolynomial : (Nat → Nat) → Prop
  | const (c) : IsPolynomial fun _ => c
  | self : IsPolynomial fun n => n
  | add {p q} : IsPolynomial p → IsPolynomial q → IsPolynomial fun n => p n + q n
  | mul {p q} : IsPolynomial p → IsPolynomial q → IsPolynomial fun n => p n * q n

/-- A polynomial with natural coefficients never goes down. -/
theorem IsPolynomial.mono {p m n} (poly : IsPolynomial p) (le : m ≤ n) : p m ≤ p n := by
  induction poly with
  | const => exact Nat.le.refl
  | self => exact le
  | add _ _ a b => exact Nat.add_le_add a b
  | mul _ _ a b => exact Nat.mul_le_mul a b

/-- A polynomial of a polynomial is one. -/
theorem IsPolynomial.comp {p q} (outer : IsPolynomial p) (inner : IsPolynomial q) :
    IsPolynomial fun n => p (q n) := by
  induction outer with
  | const => exact .const _
  | self => exact inner
  | add _ _ a b => exact a.add b
  | mul _ _ a b => exact a.mul b

@[simp] theorem polynomial_nil (n) : polynomial [] n = 0 := rfl
@[simp] theorem polynomial_cons (c cs n) : polynomial (c :: cs) n = c + n * polynomial cs n := rfl

theorem IsPolynomial.polynomial : ∀ cs, IsPolynomial (polynomial cs)
  | [] => .const 0
  | c :: cs => .add (.const c) (.mul .self (IsPolynomial.polynomial cs))

theorem exists_polynomial_add :
    ∀ p q, ∃ r, ∀ n, polynomial p n + polynomial q n = polynomial r n
  | [], q => ⟨q, by simp⟩
  | p, [] => ⟨p, by simp⟩
  | a :: p, b :: q =>
    have ⟨r, sum⟩ := exists_polynomial_add p q
    ⟨(a + b) :: r, fun n => by simp only [polynomial_cons, ← sum]; grind⟩

theorem exists_polynomial_mul :
    ∀ p q, ∃ r, ∀ n, polynomial p n * polynomial q n = polynomial r n
  | [], _ => ⟨[], by simp⟩
  | a :: p, q =>
    have ⟨r, product⟩ := exists_polynomial_mul p q
    have ⟨s, sum⟩ := exists_polynomial_add (q.map (a * ·)) (0 :: r)
    ⟨s, fun n => by
      have : polynomial (q.map (a * ·)) n = a * polynomial q n := by
        clear product sum; induction q <;> simp [*]; grind
      simp only [← sum, polynomial_cons, ← product, this]; grind⟩

/-- Every such function has the list of coefficients that `IsPolyTime` asks for. -/
theorem IsPolynomial.exists_coefficients {p} (poly : IsPolynomial p) :
    ∃ cs, ∀ n, p n = Complexity.polynomial cs n := by
  induction poly with
  | const c => exact ⟨[c], by simp⟩
  | self => exact ⟨[0, 1], by simp⟩
  | add _ _ a b =>
    obtain ⟨⟨p, a⟩, q, b⟩ := And.intro a b
    simpa only [a, b] using exists_polynomial_add p q
  | mul _ _ a b =>
    obtain ⟨⟨p, a⟩, q, b⟩ := And.intro a b
    simpa only [a, b] using exists_polynomial_mul p q

/-- One polynomial bounds `t e` in terms of `n e`, for every case `e`. -/
def Bounded {ι : Type} (n t : ι → Nat) : Prop := ∃ p, IsPolynomial p ∧ ∀ e, t e ≤ p (n e)

namespace Bounded
variable {ι : Type} {n t u : ι → Nat}

theorem const (c) : Bounded n fun _ => c := ⟨_, .const c, fun _ => Nat.le.refl⟩
theorem self : Bounded n n := ⟨_, .self, fun _ => Nat.le.refl⟩

theorem add : Bounded n t → Bounded n u → Bounded n fun e => t e + u e
  | ⟨_, p, a⟩, ⟨_, q, b⟩ => ⟨_, p.add q, fun e => Nat.add_le_add (a e) (b e)⟩

theorem mul : Bounded n t → Bounded n u → Bounded n fun e => t e * u e
  | ⟨_, p, a⟩, ⟨_, q, b⟩ => ⟨_, p.mul q, fun e => Nat.mul_le_mul (a e) (b e)⟩

theorem le : Bounded n t → (∀ e, u e ≤ t e) → Bounded n u
  | ⟨_, p, a⟩, le => ⟨_, p, fun e => Nat.le_trans (le e) (a e)⟩

/-- A polynomial in something that is polynomially bounded is so too. -/
theorem trans : Bounded n t → Bounded t u → Bounded n u
  | ⟨_, p, a⟩, ⟨_, q, b⟩ => ⟨_, q.comp p, fun e => Nat.le_trans (b e) (q.mono (a e))⟩

theorem polynomial {p} (poly : IsPolynomial p) (bounded : Bounded n t) :
    Bounded n fun e => p (t e) :=
  bounded.trans ⟨p, poly, fun _ => Nat.le.refl⟩

/-- The usual way to start: a bound that is linear in `n`. -/
theorem linear (c) (le : ∀ e, t e ≤ c * n e + c) : Bounded n t :=
  (((const c).mul self).add (const c)).le le

end Bounded

end Mineproof.Complexity
