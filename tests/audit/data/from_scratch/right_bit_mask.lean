import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def height (I : MinesweeperInstance) : Nat := I.1
def width (I : MinesweeperInstance) : Nat := I.2.1
def clues (I : MinesweeperInstance) : List (Nat × Nat × Nat) := I.2.2

def adjacent (r c r' c' : Nat) : Bool :=
  !(r == r' && c == c') && r < r' + 2 && r' < r + 2 && c < c' + 2 && c' < c + 2

/-- Bit `r * width + c` of the mask says whether `(r, c)` is mined. -/
def shown (I : MinesweeperInstance) (mask r c : Nat) : Nat :=
  (List.range (height I * width I)).countP fun k =>
    mask.testBit k && adjacent r c (k / width I) (k % width I)

def Consistent (I : MinesweeperInstance) : Prop :=
  ∃ mask < 2 ^ (height I * width I), ∀ x ∈ clues I,
    x.1 < height I ∧ x.2.1 < width I ∧ mask.testBit (x.1 * width I + x.2.1) = false ∧
      shown I mask x.1 x.2.1 = x.2.2

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
