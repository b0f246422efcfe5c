import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def offsets : List (Int × Int) :=
  [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

/-- Whether there is a mine at a position, which may lie outside the board. -/
def mineAt (h w : Nat) (mine : Nat → Nat → Bool) (i j : Int) : Bool :=
  if 0 ≤ i ∧ i < h ∧ 0 ≤ j ∧ j < w then mine i.toNat j.toNat else false

def minesAround (h w : Nat) (mine : Nat → Nat → Bool) (r c : Nat) : Nat :=
  offsets.countP fun d => mineAt h w mine (r + d.1) (c + d.2)

def Consistent : MinesweeperInstance → Prop
  | (h, w, clues) => ∃ mine : Nat → Nat → Bool, ∀ r c n, (r, c, n) ∈ clues →
      r < h ∧ c < w ∧ mine r c = false ∧ minesAround h w mine r c = n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
