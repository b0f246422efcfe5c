import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def rowOf {h w : Nat} (k : Fin (h * w)) : Nat := k.val / w
def colOf {h w : Nat} (k : Fin (h * w)) : Nat := k.val % w

def nbrs {h w : Nat} (k : Fin (h * w)) : List (Fin (h * w)) :=
  (List.finRange (h * w)).filter fun l =>
    l ≠ k ∧ rowOf l ≤ rowOf k + 1 ∧ rowOf k ≤ rowOf l + 1 ∧ colOf l ≤ colOf k + 1 ∧ colOf k ≤ colOf l + 1

def Consistent : MinesweeperInstance → Prop
  | (h, w, clues) => ∃ x : Fin (h * w) → Bool, ∀ clue ∈ clues, ∃ k : Fin (h * w),
      clue = (rowOf k, colOf k, ((nbrs k).filter x).length) ∧ x k = false

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
