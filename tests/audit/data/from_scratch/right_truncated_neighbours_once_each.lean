import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def neighbourhood (r c : Nat) : List (Nat × Nat) :=
  ([r - 1, r, r + 1].flatMap fun i => [c - 1, c, c + 1].map fun j => (i, j)).eraseDups.erase (r, c)

def Explains (mines : List (Nat × Nat)) : Nat × Nat × Nat → Prop
  | (r, c, n) => (r, c) ∉ mines ∧ n = ((neighbourhood r c).filter (mines.contains ·)).length

def Consistent (inst : MinesweeperInstance) : Prop :=
  match inst with
  | (h, w, clues) =>
    (∀ k ∈ clues, k.1 < h ∧ k.2.1 < w) ∧
    ∃ mines : List (Nat × Nat), (∀ m ∈ mines, m.1 < h ∧ m.2 < w) ∧ ∀ k ∈ clues, Explains mines k

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
