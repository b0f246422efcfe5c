import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

structure Layout (h w : ℕ) where
  mines : List (Fin h × Fin w)
  nonempty : mines ≠ []
  distinct : mines.Nodup

def Layout.coords {h w : ℕ} (L : Layout h w) : List (ℕ × ℕ) := L.mines.map fun (i, j) => (i.val, j.val)

def Layout.reveal {h w : ℕ} (L : Layout h w) (r c : ℕ) : Option ℕ :=
  if h ≤ r ∨ w ≤ c ∨ (r, c) ∈ L.coords then none
  else some (L.coords.filter fun (i, j) => i ≤ r + 1 ∧ r ≤ i + 1 ∧ j ≤ c + 1 ∧ c ≤ j + 1).length

def Consistent (inst : MinesweeperInstance) : Prop :=
  ∃ L : Layout inst.1 inst.2.1, ∀ t ∈ inst.2.2, L.reveal t.1 t.2.1 = some t.2.2

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => decide (Consistent inst)

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
