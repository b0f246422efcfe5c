module
public import Mineproof.Theorems.CookLevin.Assignments
public import Mineproof.Theorems.CookLevin.Facts
public import Mineproof.Theorems.Lengths
public import Mineproof.Theorems.Time.Board

/-!
# The Cook-Levin theorem

From a polynomial-time verifier and an input, a formula is written in polynomial time that has one
satisfying assignment for each witness. All three hardness proofs start here.
-/

@[expose] public section
namespace Mineproof.Complexity
open Unary

/-! ## Holding the unused variables false -/

/-- A number above all of these. It is the length of a list, so that it is fast in unary. -/
def above (numbers : List Nat) : Nat := (numbers.flatMap fun n => List.range (n + 1)).length

theorem lt_above {numbers n} (listed : n ∈ numbers) : n < above numbers :=
  Nat.le_trans (by simp) (List.sublist_flatten_of_mem
    (List.mem_map_of_mem (f := fun n => List.range (n + 1)) listed)).length_le

/-- The clauses as a formula, with every variable that is not live held false. -/
def formulaOf (clauses : List Clause) (live : List Nat) : Formula :=
  let count := above (live ++ clauses.flatMap (·.map (·.1)))
  ⟨count, clauses ++ (List.range count).flatMap fun x => if x ∈ live then [] else [[(x, false)]]⟩

theorem formulaOf_inScope (clauses live) : (formulaOf clauses live).InScope := by
  simp only [Formula.InScope, formulaOf, List.forall_mem_append, List.forall_mem_flatMap]
  exact ⟨fun clause listed _ within => lt_above (List.mem_append_right _
    (List.mem_flatMap.2 ⟨clause, listed, List.mem_map_of_mem within⟩)), by grind⟩

theorem satisfies_formulaOf {clauses live v} : Satisfies v (formulaOf clauses live) ↔
    Meets v clauses ∧ ∀ x < (formulaOf clauses live).variables, v x → x ∈ live := by
  simp only [Satisfies, formulaOf, List.forall_mem_append, List.forall_mem_flatMap, List.mem_range]
  exact and_congr_right fun _ => forall₂_congr fun x _ => by split <;> simp [*]

theorem fast_formulaOf : Fast fun p : List Clause × List Nat => formulaOf p.1 p.2 := by
  delta formulaOf above
  fast

/-! ## The theorem -/

/-- `truth` maps the witnesses one to one onto the formula's satisfying assignments. -/
structure Expresses (f : Formula) (Witness : Bits → Prop) (truth : Bits → Assignment) : Prop where
  inScope : f.InScope
  into : ∀ w, Witness w → Satisfies (truth w) f
  onto : ∀ v, Satisfies v f → ∃ w, Witness w ∧ ∀ x < f.variables, v x = truth w x
  injective : ∀ w u, Witness w → Witness u → (∀ x < f.variables, truth w x = truth u x) → w = u

/-- The tableau, as a formula, expresses the witnesses that the process accepts. -/
theorem Process.tableau_expresses (P : Process) (front m T) :
    Expresses (formulaOf (P.tableau front m T) (P.live front m T)) (P.Accepts front m T)
      (P.truth front T) where
  inScope := formulaOf_inScope _ _
  into _ accepts :=
    satisfies_formulaOf.2 ⟨P.truth_meets accepts, fun _ _ => P.live_of_truth accepts.1⟩
  onto v satisfies := by
    obtain ⟨meets, live⟩ := satisfies_formulaOf.1 satisfies
    obtain ⟨w, accepts, same⟩ := P.eq_truth_of_meets meets
    exact ⟨w, accepts, fun x small => Bool.eq_iff_iff.2 ⟨fun set => same x (live x small set) ▸ set,
      fun set => same x (P.live_of_truth accepts.1 set) ▸ set⟩⟩
  injective w u one other same := by
    refine P.truth_injective (front := front) (T := T) (funext fun x => ?_)
    have agree (live) := same x (lt_above (List.mem_append_left _ live))
    exact Bool.eq_iff_iff.2 ⟨fun set => agree (P.live_of_truth one.1 set) ▸ set,
      fun set => agree (P.live_of_truth other.1 set) ▸ set⟩

/-- Cook-Levin, in the form that keeps the number of witnesses. -/
theorem cookLevin_one_to_one {R : Bits × Bits → Bool} (poly : IsPolyTime R) (p : List Nat) :
    ∃ f : Bits → Formula, Fast f ∧ ∀ x, ∃ truth,
      Expresses (f x) (fun w => w.length ≤ polynomial p x.length ∧ R (x, w)) truth := by
  obtain ⟨P, time, isPolynomial, verdict⟩ := poly.exists_process
  let m (x : Bits) := polynomial p x.length
  -- The code of `(x, w)` has `6 |x| + 1 + 3 |w|` bits.
  let T (x : Bits) := time (6 * x.length + 1 + 3 * m x)
  have sizes : Fast fun x : Bits => (block (encode x), m x, T x) := by
    simp only [encode, m, T]
    fast [Unary.polynomial isPolynomial, Unary.polynomial (.polynomial p)]
  refine ⟨_, fast_formulaOf.comp (P.fast_tableau.comp sizes), fun x => ?_⟩
  have accepts (w) : P.Accepts (block (encode x)) (m x) (T x) w ↔ w.length ≤ m x ∧ R (x, w) := by
    refine and_congr_right fun short => ?_
    have length (y : Bits) : (encode y).length = 3 * y.length := size_bits y
    rw [show block (encode x) ++ encode w = encode (x, w) from rfl,
      verdict (x, w) (T x) (isPolynomial.mono (by
        simp only [length_encode_pair, length]; omega))]
    simp
  exact ⟨_, funext (fun w => propext (accepts w)) ▸ P.tableau_expresses _ (m x) (T x)⟩

/-- Cook-Levin: every language in `NP` reduces to satisfiability, with variables in unary. -/
theorem cookLevin {L} (member : NP L) : ∃ f : Bits → Formula, Fast f ∧
    ∀ x, (f x).InScope ∧ (L x ↔ ∃ assignment, Satisfies assignment (f x)) := by
  obtain ⟨p, R, poly, verifies⟩ := member
  obtain ⟨f, quick, expresses⟩ := cookLevin_one_to_one poly p
  refine ⟨f, quick, fun x => ?_⟩
  obtain ⟨truth, expresses⟩ := expresses x
  exact ⟨expresses.inScope, (verifies x).trans ⟨fun ⟨w, witness⟩ => ⟨_, expresses.into w witness⟩,
    fun ⟨v, satisfies⟩ => (expresses.onto v satisfies).imp fun _ => And.left⟩⟩

end Mineproof.Complexity
