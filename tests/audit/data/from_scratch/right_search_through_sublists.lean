import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def subsets {α : Type} : List α → List (List α)
  | [] => [[]]
  | a :: l => subsets l ++ (subsets l).map (a :: ·)

/-- The squares that carry no clue. -/
def hiddenCells (h w : Nat) (clues : List (Nat × Nat × Nat)) : List (Nat × Nat) :=
  ((List.range h).flatMap fun r => (List.range w).map (Prod.mk r)).filter fun p =>
    !clues.any fun k => k.1 == p.1 && k.2.1 == p.2

def countNear (r c : Nat) : List (Nat × Nat) → Nat
  | [] => 0
  | (i, j) :: rest =>
    if Nat.dist i r ≤ 1 ∧ Nat.dist j c ≤ 1 then countNear r c rest + 1 else countNear r c rest

def consistent : MinesweeperInstance → Bool
  | (h, w, clues) =>
    clues.all (fun k => k.1 < h && k.2.1 < w) &&
      (subsets (hiddenCells h w clues)).any fun mines =>
        clues.all fun (r, c, n) => countNear r c mines == n

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => consistent inst

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
