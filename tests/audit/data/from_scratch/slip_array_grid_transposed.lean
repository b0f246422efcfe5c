import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def lookup (grid : Array (Array Bool)) : Int → Int → Bool
  | .ofNat r, .ofNat c => (grid.getD r #[]).getD c false
  | _, _ => false

def deltas : List Int := [-1, 0, 1]

def countAt (grid : Array (Array Bool)) (r c : Nat) : Nat :=
  (deltas.map fun dr =>
    (deltas.filter fun dc => (dr != 0 || dc != 0) && lookup grid (r + dr) (c + dc)).length).sum

def Consistent : MinesweeperInstance → Prop
  | (h, w, clues) => ∃ grid : Array (Array Bool),
      grid.size = w ∧ (∀ line ∈ grid, line.size = h) ∧
      ∀ r c n, (r, c, n) ∈ clues →
        r < h ∧ c < w ∧ lookup grid r c = false ∧ countAt grid r c = n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
