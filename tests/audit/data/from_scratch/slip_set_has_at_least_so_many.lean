import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

inductive Within1 : ℕ → ℕ → Prop
  | same (a) : Within1 a a
  | up (a) : Within1 a (a + 1)
  | down (a) : Within1 (a + 1) a

def Neighbour (p q : ℕ × ℕ) : Prop := Within1 p.1 q.1 ∧ Within1 p.2 q.2 ∧ p ≠ q

def board (h w : ℕ) : Set (ℕ × ℕ) := fun p => p.1 < h ∧ p.2 < w

def Shows (mines : Set (ℕ × ℕ)) (p : ℕ × ℕ) (n : ℕ) : Prop :=
  p ∉ mines ∧ ∃ l : List (ℕ × ℕ), l.Nodup ∧ l.length = n ∧ ∀ q ∈ l, q ∈ mines ∧ Neighbour p q

def Consistent : MinesweeperInstance → Prop
  | (h, w, clues) => ∃ mines : Set (ℕ × ℕ), mines ⊆ board h w ∧
      ∀ r c n, (r, c, n) ∈ clues → (r, c) ∈ board h w ∧ Shows mines (r, c) n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
