import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

structure Pos where
  y : Nat
  x : Nat
  deriving DecidableEq

def Pos.chebyshev (p q : Pos) : Nat := max (p.y - q.y + (q.y - p.y)) (p.x - q.x + (q.x - p.x))

structure Solution (h w : Nat) (clues : List (Nat × Nat × Nat)) where
  mines : List Pos
  mines_inside : ∀ p ∈ mines, p.y < h ∧ p.x < w
  clues_inside : ∀ k ∈ clues, k.1 < h ∧ k.2.1 < w
  clues_safe : ∀ k ∈ clues, Pos.mk k.1 k.2.1 ∉ mines
  clues_exact : ∀ k ∈ clues, mines.countP (fun p => p.chebyshev ⟨k.1, k.2.1⟩ == 1) = k.2.2

def Consistent (inst : MinesweeperInstance) : Prop := Nonempty (Solution inst.1 inst.2.1 inst.2.2)

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
