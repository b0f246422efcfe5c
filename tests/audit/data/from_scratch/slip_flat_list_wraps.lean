import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def directions : List (ℤ × ℤ) :=
  [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]

/-- The layout is stored row by row. -/
def cellValue (w : ℕ) (bits : List Bool) (r c : ℤ) : ℕ :=
  if r < 0 ∨ c < 0 then 0 else (bits.getD (r.toNat * w + c.toNat) false).toNat

def Consistent (inst : MinesweeperInstance) : Prop :=
  let h := inst.1
  let w := inst.2.1
  ∃ bits : List Bool, bits.length = h * w ∧
    ∀ r c n : ℕ, (r, c, n) ∈ inst.2.2 →
      r < h ∧ c < w ∧ cellValue w bits r c = 0 ∧
        (directions.map fun (dr, dc) => cellValue w bits (r + dr) (c + dc)).sum = n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
