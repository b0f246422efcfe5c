import Batteries.Util.ProofWanted
import CSLibExt.Computability.CookLevin
import MathlibExt.Computability.BinaryNatEncoding
import MathlibExt.Computability.Complexity

open MetaMathlibExt BitstringEncoding ComplexityTheory Cslib.CookLevin Classical

abbrev MinesweeperInstance := Nat × Nat × List (Nat × Nat × Nat)

def tally (mines : List (Nat × Nat)) (r c : Nat) : Nat :=
  mines.foldl (init := 0) fun n (i, j) =>
    if r - 1 ≤ i && i ≤ r + 1 && c - 1 ≤ j && j ≤ c + 1 then n + 1 else n

def fits (clues : List (Nat × Nat × Nat)) (mines : List (Nat × Nat)) : Bool :=
  clues.all fun (r, c, k) => !mines.elem (r, c) && tally mines r c == k

/-- Decide for each remaining square whether to put a mine on it. -/
def search (clues : List (Nat × Nat × Nat)) : List (Nat × Nat) → List (Nat × Nat) → Bool
  | [], placed => fits clues placed
  | p :: todo, placed => search clues todo placed || search clues todo (p :: placed)

def isConsistent (inst : MinesweeperInstance) : Bool :=
  let (h, w, clues) := inst
  if clues.any fun (r, c, _) => h ≤ r || w ≤ c then false
  else search clues ((List.range h).flatMap fun r => (List.range w).map fun c => (r, c)) []

noncomputable def minesweeperDec : DecisionProblem := fun w =>
  match (bitDecode w : Option MinesweeperInstance) with
  | none => false
  | some inst => isConsistent inst

theorem_wanted minesweeper_npComplete :
    (∀ A, A ∈ NP → PolyManyOneRed A minesweeperDec) ∧ minesweeperDec ∈ NP
