import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def clueAt (clues : List (Nat × Nat × Nat)) (r c : Nat) : Option Nat :=
  (clues.find? fun t => t.1 == r && t.2.1 == c).map (·.2.2)

def band (size a : Nat) : List Nat := (List.range size).filter fun b => a ≤ b + 1 ∧ b ≤ a + 1

def adjacentCells (h w r c : Nat) : List (Nat × Nat) :=
  ((band h r).flatMap fun i => (band w c).map fun j => (i, j)).filter (· ≠ (r, c))

def Consistent : MinesweeperInstance → Prop
  | (h, w, clues) =>
    (∀ t ∈ clues, t.1 < h ∧ t.2.1 < w) ∧
    ∃ mine : Nat × Nat → Bool, ∀ r < h, ∀ c < w,
      match clueAt clues r c with
      | none => True
      | some n => mine (r, c) = false ∧ (adjacentCells h w r c).countP mine = n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
