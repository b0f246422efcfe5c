import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def Square (h w : Nat) : Type := { p : Nat × Nat // p.1 < h ∧ p.2 < w }

def HasCardinality (α : Type) (n : Nat) : Prop :=
  ∃ (f : α → Fin n) (g : Fin n → α), (∀ a, g (f a) = a) ∧ ∀ i, f (g i) = i

def Square.Adj {h w : Nat} (s t : Square h w) : Prop :=
  s ≠ t ∧ |(s.1.1 : Int) - t.1.1| ≤ 1 ∧ |(s.1.2 : Int) - t.1.2| ≤ 1

def Consistent : MinesweeperInstance → Prop
  | (h, w, clues) => ∃ IsMine : Square h w → Prop, ∀ r c n, (r, c, n) ∈ clues →
      ∃ s : Square h w, s.1 = (r, c) ∧ ¬ IsMine s ∧ HasCardinality { t // s.Adj t ∧ IsMine t } n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
