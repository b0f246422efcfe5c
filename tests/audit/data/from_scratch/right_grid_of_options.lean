import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

/-- A fully uncovered board: `none` is a mine, `some n` a square that shows `n`. -/
abbrev Uncovered := Nat → Nat → Option Nat

def surrounding (h w r c : Nat) : List (Nat × Nat) :=
  (List.range h).flatMap fun i => (List.range w).filterMap fun j =>
    if (i, j) ≠ (r, c) ∧ i ∈ [r - 1, r, r + 1] ∧ j ∈ [c - 1, c, c + 1] then some (i, j) else none

def ValidBoard (h w : Nat) (b : Uncovered) : Prop :=
  ∀ r < h, ∀ c < w, ∀ n, b r c = some n →
    n = (surrounding h w r c).countP fun (i, j) => (b i j).isNone

def Consistent : MinesweeperInstance → Prop
  | (h, w, clues) => ∃ b : Uncovered, ValidBoard h w b ∧
      ∀ r c n, (r, c, n) ∈ clues → r < h ∧ c < w ∧ b r c = some n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
