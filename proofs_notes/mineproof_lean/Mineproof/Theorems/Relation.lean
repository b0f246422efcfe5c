module
public import Mineproof.Relation
public import Mineproof.Theorems.Lengths
public import Mineproof.Theorems.Twin

/-!
# Every accepted string has a short witness

A clue whose row and column take `a` and `b` bits of `x` takes at least `4a + 4b + 5` in all. It
needs at most 8 mines, each of at most `4a + 2b + 9` bits, and `8 * 9 ≤ 15 * 5`.
-/

public section
namespace Mineproof
variable {x w : Bits} {i : Instance}

theorem relation_iff : relation x w ↔
    ∃ i mines, decode x = some i ∧ decode w = some mines ∧ WellFormed i ∧ IsWitness i mines := by
  simp only [relation, Option.any_eq_true, decide_eq_true_eq, exists_and_left]

/-- If `R (x, w)` holds for any `w` at all, then `x` is in the language. -/
theorem relation_sound (related : relation x w) : InLanguage x :=
  have ⟨i, mines, reads, _, formed, witness⟩ := relation_iff.1 related
  ⟨i, reads, formed, mines, witness⟩

/-- The bits that a mine takes in a witness. -/
def mineCost (mine : Cell) : Nat := 2 * (encode mine).length + 1

/-- The bits that a clue's mines may take in a witness. -/
def clueCost (clue : Clue) : Nat := ((neighbours clue.cell).map mineCost).sum

theorem clueCost_le (bits) (clue : Clue) (reads : decode bits = some clue) :
    clueCost clue ≤ 15 * (2 * bits.length + 1) := by
  obtain ⟨row, col, count⟩ := clue
  obtain ⟨rowBits, rest, ⟨⟩, readsRest, length⟩ := parts_of_decode_pair reads
  obtain ⟨colBits, _, ⟨⟩, _, restLength⟩ := parts_of_decode_pair readsRest
  have each : ∀ mine ∈ neighbours (decodeNat rowBits, decodeNat colBits),
      mineCost mine ≤ 4 * rowBits.length + 2 * colBits.length + 9 := by
    intro (a, b) near
    simp only [mem_neighbours, touches, decide_eq_true_eq] at near
    have := length_encode_mono (show a ≤ decodeNat rowBits + 1 by omega)
    have := length_encode_mono (show b ≤ decodeNat colBits + 1 by omega)
    have := length_encode_succ_decodeNat rowBits
    have := length_encode_succ_decodeNat colBits
    rw [mineCost, length_encode_pair]
    omega
  refine Nat.le_trans (sum_le_length_mul each) ?_
  exact Nat.le_trans (Nat.mul_le_mul_right _ (length_neighbours_le _)) (by omega)

/-- Any distinct mines beside the clues have a short encoding. -/
theorem length_encode_near_le (reads : decode x = some i) {mines : List Cell}
    (distinct : mines.Nodup) (near : ∀ mine ∈ mines, mine ∈ nearCells i) :
    (encode mines).length ≤ witnessBound x.length := by
  obtain ⟨rows, cols, clues⟩ := i
  obtain ⟨_, rest, _, readsRest, _⟩ := parts_of_decode_pair reads
  obtain ⟨_, clueBits, _, readsClues, _⟩ := parts_of_decode_pair readsRest
  calc (encode mines).length
    _ = (mines.map mineCost).sum := length_encode_list mines
    _ ≤ ((clues.flatMap (neighbours ·.cell)).map mineCost).sum :=
      sum_le_of_subset _ distinct fun mine listed => by
        simpa only [List.mem_flatMap, mem_neighbours] using (mem_nearCells.1 (near mine listed)).1
    _ = (clues.map clueCost).sum := by
      clear reads readsRest readsClues near
      induction clues <;> simp [clueCost, *]
    _ ≤ 15 * clueBits.length := cost_of_decode_list clueCost_le readsClues
    _ ≤ 15 * x.length := by omega

/-- Every string in the language has a witness of at most `15 |x|` bits that `R` accepts. -/
theorem short_witness_exists (member : InLanguage x) :
    ∃ w : Bits, w.length ≤ witnessBound x.length ∧ relation x w :=
  have ⟨i, reads, formed, _, witness⟩ := member
  ⟨_, length_encode_near_le reads witness.near.1 fun _ listed => (List.mem_filter.1 listed).1,
    relation_iff.2 ⟨i, _, reads, decode_encode _, formed, witness.near⟩⟩

/-- The language meets the definition of `NP`, with `relation_isPolyTime` for the running time. -/
theorem inLanguage_iff_short_witness :
    InLanguage x ↔ ∃ w : Bits, w.length ≤ witnessBound x.length ∧ relation x w :=
  ⟨short_witness_exists, fun ⟨_, _, related⟩ => relation_sound related⟩

end Mineproof
