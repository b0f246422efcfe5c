module
public import Mineproof.Reduction.Dense
public import Mineproof.Theorems.Reduction.Formula
public import Mineproof.Theorems.Relation

/-! # The reduction on bitstrings is correct, one to one, and of polynomial size -/

public section
namespace Mineproof

theorem denseFormula_inScope (x) : (denseFormula x).InScope := fun _ listed _ within =>
  List.le_max?_getD_of_mem
    (List.mem_map_of_mem (f := (·.1 + 1)) (List.mem_flatten_of_mem listed within))

theorem denseSatisfiable_iff {x} :
    DenseSatisfiable x ↔ ∃ assignment, Satisfies assignment (denseFormula x) := by
  constructor
  · intro ⟨values, meets⟩
    refine ⟨(values.getD · false), fun clause listed => ?_⟩
    obtain ⟨literal, within, met⟩ := meets clause listed
    exact ⟨literal, within, by simp [met]⟩
  · intro ⟨assignment, satisfies⟩
    refine ⟨(List.range (denseFormula x).variables).map assignment, fun clause listed => ?_⟩
    obtain ⟨literal, within, met⟩ := satisfies clause listed
    exact ⟨literal, within, by simp [denseFormula_inScope x clause listed literal within, met]⟩

/-- A string is a satisfiable dense formula exactly when its image is in the language. -/
theorem reduceBits_correct (x) : DenseSatisfiable x ↔ InLanguage (reduceBits x) := by
  rw [denseSatisfiable_iff, reduceBits, reduce_inLanguage_iff (denseFormula_inScope x)]

/-- The mine sets that `R` accepts for the image correspond one to one to the assignments. -/
theorem reduceBits_one_to_one (x) :
    OneToOne (denseFormula x).variables (Satisfies · (denseFormula x))
      (fun mines => relation (reduceBits x) (encode mines)) readAssignment := by
  simpa only [relation, reduceBits, decode_encode, Option.any_some, reduce_wellFormed, true_and,
    decide_eq_true_eq] using reduce_one_to_one (denseFormula_inScope x)

/-! ## Size -/

theorem length_readClauses_le (v clause x) : (readClauses v clause x).length ≤ x.length := by
  fun_induction readClauses v clause x <;> grind

theorem variable_of_readClauses_lt {v clause x} (before : ∀ literal ∈ clause, literal.1 < v) :
    ∀ literal ∈ (readClauses v clause x).flatten, literal.1 < v + x.length := by
  fun_induction readClauses v clause x <;> grind

theorem denseFormula_variables_le (x) : (denseFormula x).variables ≤ x.length := by
  simp only [denseFormula]
  cases greatest : ((readClauses 0 [] x).flatten.map (·.1 + 1)).max? with
  | none => exact Nat.zero_le _
  | some count =>
    obtain ⟨literal, listed, rfl⟩ := List.mem_map.1 (List.max?_mem greatest)
    have := variable_of_readClauses_lt (by simp) literal listed
    rwa [Nat.zero_add] at this

/-- The length of a well-formed instance whose sides take at most `width` bits. -/
theorem length_encode_instance_le {i : Instance} {width} (formed : WellFormed i)
    (rows : i.rows < 2 ^ width) (cols : i.cols < 2 ^ width) :
    (encode i).length ≤ 4 * width + 2 + i.clues.length * (8 * width + 13) := by
  have clues : (encode i.clues).length ≤ i.clues.length * (8 * width + 13) := by
    rw [length_encode_list]
    refine sum_le_length_mul fun (row, col, count) given => ?_
    have ⟨⟨above, left⟩, small⟩ := formed _ given
    have := length_encode_le.2 (show row < 2 ^ width from Nat.lt_trans above rows)
    have := length_encode_le.2 (show col < 2 ^ width from Nat.lt_trans left cols)
    have := length_encode_le.2 (show count < 2 ^ 4 from Nat.lt_of_le_of_lt small (by decide))
    rw [length_encode_pair, length_encode_pair]
    omega
  have := length_encode_le.2 rows
  have := length_encode_le.2 cols
  change (encode (i.rows, i.cols, i.clues)).length ≤ _
  rw [length_encode_pair, length_encode_pair]
  omega

theorem Plan.length_encode_le {plan : Plan} {n} (two : 2 ≤ n) (height : plan.height ≤ n)
    (width : plan.width ≤ n) : (encode plan.board).length ≤ 1700 * n ^ 3 := by
  have side : 10 * n + 1 < 2 ^ (n + 4) := by
    have := n.lt_two_pow_self
    rw [Nat.pow_add]
    omega
  have clues : plan.board.clues.length ≤ n * (n * 54) :=
    Nat.le_trans plan.length_clues_le (Nat.mul_le_mul height (Nat.mul_le_mul_right _ width))
  have cube : n ≤ n ^ 3 := Nat.le_self_pow (by decide) n
  calc (encode plan.board).length
    _ ≤ 4 * (n + 4) + 2 + plan.board.clues.length * (8 * (n + 4) + 13) :=
      length_encode_instance_le plan.wellFormed (show 7 * plan.height + 1 < _ by omega)
        (show 10 * plan.width + 1 < _ by omega)
    _ ≤ 13 * n ^ 3 + n * (n * 54) * (31 * n) :=
      Nat.add_le_add (by omega) (Nat.mul_le_mul clues (by omega))
    _ ≤ 1700 * n ^ 3 := by grind

/-- The image of `x` has at most `1700 (|x| + 2)³` bits. -/
theorem length_reduceBits_le (x) : (reduceBits x).length ≤ 1700 * (x.length + 2) ^ 3 := by
  have clauses : (denseFormula x).clauses.length ≤ x.length := length_readClauses_le ..
  exact Plan.length_encode_le (by omega) (Nat.add_le_add_right (denseFormula_variables_le x) 2)
    (show max (denseFormula x).clauses.length 1 ≤ _ by omega)

end Mineproof
