import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def Beside {n : Nat} (a b : Fin n) : Prop := a.val = b.val ∨ a.val = b.val + 1 ∨ b.val = a.val + 1

noncomputable def label {h w : Nat} (Mined : Fin h → Fin w → Prop) (r : Fin h) (c : Fin w) : Nat :=
  Fin.foldl h (fun total i =>
    total + Fin.foldl w (fun sub j =>
      if Mined i j ∧ Beside r i ∧ Beside c j ∧ ¬ (i = r ∧ j = c) then sub + 1 else sub) 0) 0

def Consistent : MinesweeperInstance → Prop
  | (h, w, clues) => ∃ Mined : Fin h → Fin w → Prop,
      ∀ (r : Fin h) (c : Fin w) (n : Nat), (r.val, c.val, n) ∈ clues →
        ¬ Mined r c ∧ label Mined r c = n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
