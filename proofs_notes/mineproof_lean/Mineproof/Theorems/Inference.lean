module
public import Mineproof.Complexity.InferenceAndCounting
public import Mineproof.Theorems.NPComplete
public import Mineproof.Theorems.Surprises

/-! # Inference is coNP-complete -/

public section
namespace Mineproof.Complexity

theorem inferenceDec_of_decode {x i cell} (reads : decode x = some (i, cell)) :
    inferenceDec x ↔ WellFormed i ∧ OnBoard i cell ∧ AlwaysSafe i cell := by
  simp only [inferenceDec, decide_eq_true_eq, reads, Option.some.injEq]
  exact ⟨by rintro ⟨_, _, ⟨⟩, holds⟩; exact holds, fun holds => ⟨_, _, rfl, holds⟩⟩

/-- `x` is no question, or `w` is a solution with a mine on the cell. -/
def refutes (x w : Bits) : Bool :=
  !(decode x).any fun q : Instance × Cell => decide (WellFormed q.1 ∧ OnBoard q.1 q.2) &&
    !(decode w).any fun mines : List Cell => IsWitness q.1 mines ∧ q.2 ∈ mines

open Binary in
theorem fast_refutes : Fast fun p : Bits × Bits => refutes p.1 p.2 := by
  have cell := fast_decode_pair fast_decode fast_decode
  have mines := fast_decode_list cell
  have question := fast_decode_pair (fast_decode_pair fast_decode
    (fast_decode_pair fast_decode (fast_decode_list (fast_decode_pair fast_decode cell)))) cell
  have once (l : List Cell) : l.Nodup ↔ ∀ a ∈ l, (l.filter fun b => b = a).length ≤ 1 := by
    simp only [List.nodup_iff_count, ← List.countP_eq_length_filter]
    have (a : Cell) : l.countP (fun b => b = a) = l.count a := List.countP_congr (by simp)
    simp only [this]
    exact forall_congr' fun a => by by_cases h : a ∈ l <;> simp [h, List.count_eq_zero_of_not_mem]
  have formed : Decides fun p : Instance × Cell => WellFormed p.1 ∧ OnBoard p.1 p.2 := by
    simp only [WellFormed]
    fast [le, lt]
  have check : Decides fun p : Instance × List Cell => IsWitness p.1 p.2 := by
    simp only [IsWitness, Fits, once, List.countP_eq_length_filter]
    unfold touches
    fast [le_succ, le, lt, length]
  unfold refutes
  fast [question.comp, mines.comp, check.comp₂ (R := IsWitness),
    formed.comp₂ (R := fun i c => WellFormed i ∧ OnBoard i c)]

theorem short_refutation {x i cell mines} (reads : decode x = some ((i, cell) : Instance × Cell))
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

theorem inference_inCoNP : CoNP inferenceDec := by
  refine ⟨[7, 15], _, fast_refutes.isPolyTime, fun x => ?_⟩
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
  obtain ⟨few, witness, mined, short⟩ := short_refutation reads witness mined
  exact ⟨encode few, by simp [polynomial]; omega, fun _ => ⟨few, decode_encode _, witness, mined⟩⟩

/-- One more variable. Every clause holds when it is false. -/
def guarded (f : Formula) : Formula := ⟨f.variables + 1, f.clauses.map ((f.variables, false) :: ·)⟩

def guardCell (f : Formula) : Cell := inRoom (f.variables + 1) 0 westDoor

theorem guarded_spec {f : Formula} (inScope : f.InScope) :
    Feasible (reduce (guarded f)) ∧ IsHidden (reduce (guarded f)) (guardCell f) ∧
      (AlwaysSafe (reduce (guarded f)) (guardCell f) ↔ ¬∃ a, Satisfies a f) := by
  have scope : (guarded f).InScope := by
    simp only [Formula.InScope, guarded, List.forall_mem_map, List.forall_mem_cons]
    exact fun c h => ⟨Nat.lt_succ_self _, fun l within => Nat.lt_succ_of_lt (inScope c h l within)⟩
  have meets (a) : Satisfies a (guarded f) ↔ (a f.variables → Satisfies a f) := by
    simp only [Satisfies, guarded, List.forall_mem_map]
    cases h : a f.variables <;> simp [h]
  refine ⟨(reduce_feasible_iff_satisfiable scope).2 ⟨fun _ => false, (meets _).2 nofun⟩,
    ⟨?_, ?_⟩, fun safe ⟨a, satisfies⟩ => ?_, fun no mines witness mined => ?_⟩
  · exact ⟨show 7 * (f.variables + 1) + 3 < 7 * (f.variables + 1 + 2) + 1 by omega, Nat.succ_pos _⟩
  · have : ∀ clue ∈ (reduce (guarded f)).clues, 0 < clue.2.1 :=
      Plan.forall_clues.2 fun _ _ _ _ clue given =>
        Nat.lt_add_left _ (Room.clue_off_walls _ clue given).2.1.1
    intro listed
    obtain ⟨clue, given, same⟩ := List.mem_map.1 listed
    exact Nat.ne_of_gt (this clue given) (congrArg Prod.snd same)
  · obtain ⟨mines, witness, same⟩ := assignment_has_solution scope
      ((meets fun v => v = f.variables || a v).2 fun _ c h =>
        have ⟨l, within, met⟩ := satisfies c h
        ⟨l, within, by simpa [Nat.ne_of_lt (inScope c h l within)] using met⟩)
    exact safe mines witness (of_decide_eq_true ((same _ (Nat.lt_succ_self _)).trans (by simp)))
  · exact no ⟨_, (meets _).1 (solution_satisfies scope witness) (decide_eq_true mined)⟩

open Unary in
theorem inference_coNPComplete : InferenceWanted := by
  refine ⟨inference_inCoNP, fun L member => ?_⟩
  obtain ⟨f, a, b, correct⟩ := cookLevin member
  have board : Fast fun x => encode (reduce (guarded (f x))) :=
    Fast.board (by simp only [guarded]; fast) (by simp only [guarded]; fast [a.comp])
  have cell : Fast fun x => encode (guardCell (f x)) := by
    simp only [encode, guardCell, inRoom]; fast [binary]
  refine ⟨fun x => encode (reduce (guarded (f x)), guardCell (f x)),
    (board.block.append cell).isPolyTime, fun x => ?_⟩
  obtain ⟨feasible, hidden, safe⟩ := guarded_spec (correct x).1
  refine ⟨Bool.eq_iff_iff.2 ?_, _, _, decode_encode _, reduce_wellFormed _, feasible, hidden⟩
  rw [inferenceDec_of_decode (decode_encode _), safe, ← (correct x).2]
  simp [reduce_wellFormed, eq_true hidden.1]

end Mineproof.Complexity
