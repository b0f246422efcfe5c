import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def countAround (h w : Nat) (field : Array Bool) (r c : Nat) : Nat := Id.run do
  let mut total := 0
  for i in [r - 1 : min h (r + 2)] do
    for j in [c - 1 : min w (c + 2)] do
      if (i != r || j != c) && field[i * w + j]! then
        total := total + 1
  return total

def checkField (inst : MinesweeperInstance) (field : Array Bool) : Bool :=
  let (h, w, clues) := inst
  field.size == h * w &&
    clues.all fun (r, c, k) =>
      r < h && c < w && !field[r * w + c]! && countAround h w field r c == k

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (∃ field, checkField inst field = true)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
