module
public import Mineproof.Complexity.InferenceAndCounting
public import Mineproof.Theorems.CookLevin.Formula
public import Mineproof.Theorems.Reduction.Formula
public import Mineproof.Theorems.Relation
public import Mineproof.Theorems.Surprises
public import Mineproof.Theorems.Time.Verifier

/-!
# Inference is coNP-complete

A cell is not always safe when some solution has a mine on it, and such a solution is a short
witness. For hardness, a formula gets one more variable, which can be true only if it is
satisfiable.
-/

public section
namespace Mineproof.Complexity

theorem inferenceDec_of_decode {x i cell} (reads : decode x = some (i, cell)) :
    inferenceDec x ↔ WellFormed i ∧ OnBoard i cell ∧ AlwaysSafe i cell := by
  simp only [inferenceDec, decide_eq_true_eq, reads, Option.some.injEq]
  exact ⟨by rintro ⟨_, _, ⟨⟩, holds⟩; exact holds, fun holds => ⟨_, _, rfl, holds⟩⟩

/-! ## Membership -/

/-- `x` is no question, or `w` is a solution with a mine on the cell. -/
def refutes (x w : Bits) : Bool :=
  !(decode x).any fun q : Instance × Cell => decide (WellFormed q.1 ∧ OnBoard q.1 q.2) &&
    !(decode w).any fun mines : List Cell => IsWitness q.1 mines ∧ q.2 ∈ mines

open Binary in
theorem refutes_isPolyTime : IsPolyTime fun p : Bits × Bits => refutes p.1 p.2 :=
  Fast.isPolyTime (by unfold refutes; fast)

/-- A solution with a mine on the cell stays one with only that mine and those beside the clues. -/
theorem exists_short_refutation {x i cell mines}
    (reads : decode x = some ((i, cell) : Instance × Cell))
    (witness : IsWitness i mines) (mined : cell ∈ mines) :
    ∃ few, IsWitness i few ∧ cell ∈ few ∧ (encode few).length ≤ 7 + 15 * x.length := by
  obtain ⟨_, rest, board, readsCell, _⟩ := parts_of_decode_pair reads
  have short := length_encode_near_le board witness.near.1 fun _ h => (List.mem_filter.1 h).1
  rw [witnessBound] at short
  by_cases near : cell ∈ nearCells i
  · exact ⟨_, witness.near, by simp [near, mined], by omega⟩
  refine ⟨_, far_mine_is_free witness.near (witness.2.1 _ mined) (by simp [near]) ?_, .head _, ?_⟩
  · have hidden (clue) (given : clue ∈ i.clues) : clue.cell ≠ cell :=
      fun same => (witness.2.2 clue given).1 (same ▸ mined)
    exact fun clue given => ⟨hidden clue given,
      fun touch => near (mem_nearCells.2 ⟨⟨clue, given, touch⟩, witness.2.1 _ mined, hidden⟩)⟩
  · obtain ⟨row, col⟩ := cell
    obtain ⟨a, b, ⟨⟩, ⟨⟩, _⟩ := parts_of_decode_pair readsCell
    have bound (y : Bits) := Nat.le_trans (length_encode_mono (Nat.le_add_right (decodeNat y) 1))
      (length_encode_succ_decodeNat y)
    have := bound a
    have := bound b
    rw [length_encode_list] at short ⊢
    rw [List.map_cons, List.sum_cons, length_encode_pair]
    omega

/-- That a cell is not always safe has a witness of at most `15 |x| + 7` bits. -/
theorem inference_inCoNP : CoNP inferenceDec := by
  refine ⟨[7, 15], _, refutes_isPolyTime, fun x => ?_⟩
  rcases reads : decode (α := Instance × Cell) x with _ | ⟨i, cell⟩
  · exact iff_of_true (by simp [inferenceDec, reads]) ⟨[], by simp [refutes, reads]⟩
  have accepts (w) : refutes x w ↔ (WellFormed i ∧ OnBoard i cell →
      ∃ mines, decode w = some mines ∧ IsWitness i mines ∧ cell ∈ mines) := by
    rw [refutes, reads]; cases decode (α := List Cell) w <;> simp <;> grind
  simp only [Bool.not_eq_true', ← Bool.not_eq_true, inferenceDec_of_decode reads, accepts]
  refine ⟨fun no => ?_, by grind [AlwaysSafe]⟩
  by_cases safe : AlwaysSafe i cell
  · exact ⟨[], Nat.zero_le _, fun formed => (no ⟨formed.1, formed.2, safe⟩).elim⟩
  obtain ⟨mines, witness, mined⟩ : ∃ mines, IsWitness i mines ∧ cell ∈ mines := by
    simpa [AlwaysSafe] using safe
  obtain ⟨few, witness, mined, short⟩ := exists_short_refutation reads witness mined
  exact ⟨encode few, by simp [polynomial]; omega, fun _ => ⟨few, decode_encode _, witness, mined⟩⟩

/-! ## Hardness -/

/-- The formula with one more variable, the guard. Every clause holds when the guard is false. -/
def guarded (f : Formula) : Formula := ⟨f.variables + 1, f.clauses.map ((f.variables, false) :: ·)⟩

variable {f : Formula}

theorem guarded_inScope (inScope : f.InScope) : (guarded f).InScope := by
  simp only [Formula.InScope, guarded, List.forall_mem_map, List.forall_mem_cons]
  exact fun clause listed => ⟨Nat.lt_succ_self _,
    fun literal within => Nat.lt_succ_of_lt (inScope clause listed literal within)⟩

theorem satisfies_guarded {a} : Satisfies a (guarded f) ↔ (a f.variables → Satisfies a f) := by
  simp only [Satisfies, guarded, List.forall_mem_map]
  cases guard : a f.variables <;> simp [guard]

/-- The board has a solution, whatever the formula. -/
theorem guarded_feasible (inScope : f.InScope) : Feasible (reduce (guarded f)) :=
  (reduce_feasible_iff_satisfiable (guarded_inScope inScope)).2
    ⟨fun _ => false, satisfies_guarded.2 nofun⟩

/-- The cell of a variable is on the board's first column, which has no clue. -/
theorem variableCell_isHidden {v} (within : v < f.variables) :
    IsHidden (reduce f) (variableCell v) := by
  refine ⟨⟨show 7 * (v + 1) + 3 < 7 * (f.variables + 2) + 1 by omega, Nat.succ_pos _⟩,
    fun shown => ?_⟩
  have inside : ∀ clue ∈ (reduce f).clues, 0 < clue.2.1 := Plan.forall_clues.2
    fun _ _ _ _ _ given => Nat.zero_lt_of_lt ((Room.isExact _).cluesAt_within given).1
  obtain ⟨clue, given, same⟩ := List.mem_map.1 shown
  exact Nat.ne_of_gt (inside clue given) (congrArg Prod.snd same)

/-- The guard's cell is always safe exactly when the formula is not satisfiable. -/
theorem guard_alwaysSafe_iff (inScope : f.InScope) :
    AlwaysSafe (reduce (guarded f)) (variableCell f.variables) ↔ ¬∃ a, Satisfies a f := by
  have scope := guarded_inScope inScope
  refine ⟨fun safe ⟨a, satisfies⟩ => ?_, fun unsatisfiable mines witness mined => unsatisfiable
    ⟨_, satisfies_guarded.1 (solution_satisfies scope witness) (decide_eq_true mined)⟩⟩
  have raised : Satisfies (fun v => v = f.variables || a v) f := fun clause listed =>
    have ⟨literal, within, met⟩ := satisfies clause listed
    ⟨literal, within, by simpa [Nat.ne_of_lt (inScope clause listed literal within)] using met⟩
  obtain ⟨mines, witness, same⟩ :=
    assignment_has_solution scope (satisfies_guarded.2 fun _ => raised)
  exact safe mines witness (of_decide_eq_true ((same _ (Nat.lt_succ_self _)).trans (by simp)))

open Unary in
/-- That a cell is always safe is coNP-complete, even on boards that have a solution. -/
theorem inference_coNPComplete : InferenceWanted := by
  refine ⟨inference_inCoNP, fun L member => ?_⟩
  obtain ⟨f, quick, correct⟩ := cookLevin member
  have board : Fast fun x => encode (reduce (guarded (f x))) :=
    fast_reduce.comp (by simp only [guarded]; fast [quick.comp])
  have cell : Fast fun x => encode (variableCell (f x).variables) := by
    simp only [encode, variableCell, shift, roomCorner]; fast [toBinary]
  refine ⟨fun x => encode (reduce (guarded (f x)), variableCell (f x).variables),
    (board.block.append cell).isPolyTime, fun x => ?_⟩
  have ⟨inScope, satisfiable⟩ := correct x
  have hidden := variableCell_isHidden (f := guarded (f x)) (Nat.lt_succ_self _)
  refine ⟨Bool.eq_iff_iff.2 ?_, _, _, decode_encode _, reduce_wellFormed _,
    guarded_feasible inScope, hidden⟩
  rw [inferenceDec_of_decode (decode_encode _), guard_alwaysSafe_iff inScope, ← satisfiable]
  simp [reduce_wellFormed, eq_true hidden.1]

end Mineproof.Complexity
