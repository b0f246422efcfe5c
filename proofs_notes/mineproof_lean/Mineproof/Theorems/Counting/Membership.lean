module
public import Mineproof.Theorems.Counting.Solutions
public import Mineproof.Theorems.Relation
public import Mineproof.Theorems.Time.Verifier

/-!
# Counting solutions is in #P

`relation` accepts many strings for one solution, since the order of the mines, the mines far from
the clues and the spelling of numbers are all free. `canonical` leaves one string for each.
-/

public section
namespace Mineproof.Complexity

/-- `w` is the one code of a sorted list of mines that all touch a clue. -/
def canonical (x w : Bits) : Bool :=
  (decode x).any fun i : Instance => (decode w).any fun mines : List Cell =>
    decide (encode mines = w) && decide (mines.Pairwise Before) &&
      mines.all fun mine => i.clues.any fun clue => touches clue.cell mine

open Binary in
/-- The test never lists the frontier, which is defined by a walk over the whole board. -/
theorem relation_and_canonical_isPolyTime :
    IsPolyTime fun p : Bits × Bits => relation p.1 p.2 && canonical p.1 p.2 := by
  have write : Fast fun l : List Cell => encode l := by simp only [encode]; fast [Binary.bits]
  refine Fast.isPolyTime ?_
  unfold relation canonical
  fast [write.comp, Decides.pairwise]

/-- The number of solutions is that of the short strings which pass a polynomial-time test. -/
theorem counting_inSharpP : SharpP solutionCount := by
  refine ⟨[0, 15], _, relation_and_canonical_isPolyTime, fun x => ?_⟩
  rcases reads : decode (α := Instance) x with _ | i
  · simp [solutionCount, relation, reads]
  by_cases formed : WellFormed i
  case neg => simp [solutionCount, relation, reads, formed]
  have accepts (w) : (relation x w && canonical x w) ↔ ∃ mines ∈ counted i, encode mines = w := by
    simp only [relation, canonical, reads, Option.any_some, Bool.and_eq_true, Option.any_eq_true,
      decide_eq_true_eq, List.all_eq_true, List.any_eq_true, mem_counted]
    constructor
    · rintro ⟨⟨m, one, _, witness⟩, _, two, ⟨same, sorted⟩, near⟩
      cases one.symm.trans two
      exact ⟨m, ⟨witness, sorted, near⟩, same⟩
    · rintro ⟨m, ⟨witness, sorted, near⟩, rfl⟩
      exact ⟨⟨m, decode_encode _, formed, witness⟩, m, decode_encode _, ⟨rfl, sorted⟩, near⟩
  -- The accepted strings are the codes of the counted solutions, and each is short enough.
  rw [solutionCount_eq reads formed, List.countP_eq_length_filter, ← List.length_map (f := encode)]
  refine ((List.perm_ext_iff_of_nodup (List.pairwise_map.2 ((nodup_counted i).imp
    (mt encode_injective))) ((nodup_bitstrings _).filter _)).2 fun w => ?_).length_eq
  rw [List.mem_map, List.mem_filter, accepts, mem_bitstrings]
  refine (and_iff_right_of_imp ?_).symm
  rintro ⟨m, listed, rfl⟩
  obtain ⟨witness, _, near⟩ := mem_counted.1 listed
  simpa [polynomial, witnessBound, Nat.mul_comm] using
    length_encode_near_le reads witness.1 fun c h => mem_nearCells.2 ⟨near c h, witness.2.1 c h,
      fun clue given same => (witness.2.2 clue given).1 (same ▸ h)⟩

end Mineproof.Complexity
