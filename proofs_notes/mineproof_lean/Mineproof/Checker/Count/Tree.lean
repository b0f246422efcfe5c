module
public import Mineproof.Checker.Count.Census

/-!
# Replaying a tree of joins

A clue is *open* at a node if some of its free cells are below the node, and some are not. The state
of a placing has one digit for each open clue, which counts the mines beside it. A join keeps only
the placings with which every clue can still be met.
-/

@[expose] public section
namespace Mineproof.Count

inductive Tree
  | leaf (cell : Cell)
  | join (left right : Tree)

/-- The cells of a tree, in front of the `later` ones. -/
def Tree.cells : Tree → (later : List Cell := []) → List Cell
  | leaf cell, later => cell :: later
  | join left right, later => left.cells (right.cells later)

/-- What is left of a clue: it needs `need` mines among its `room` free cells. -/
structure Demand where
  cell : Cell
  need : Nat
  room : Nat
deriving DecidableEq

/-- The number with a digit for each item, lowest first. A clue has at most 8 mines. -/
@[specialize] def pack {α : Type} (digit : α → Nat) : List α → Nat
  | [] => 0
  | item :: rest => digit item + 9 * pack digit rest

/-- What the digit of a clue is worth in a number packed for `clues`. Any other clue reads as 0. -/
def placeOf (clues : List Demand) (clue : Demand) : Nat := 9 ^ clues.idxOf clue

@[inline] def digitAt (state : State) (place : Nat) : Nat := state / place % 9

/-- The open clues of a node, and its state when every cell below it is a mine. -/
structure Rim where
  clues : List Demand
  full : State

namespace Rim

/-- How many of the free cells of an open clue are below the node. -/
def below (rim : Rim) (clue : Demand) : Nat := digitAt rim.full (placeOf rim.clues clue)

def join (left right : Rim) : Rim :=
  let either := left.clues ++ right.clues.filter (· ∉ left.clues)
  let counted := either.map fun clue => (clue, left.below clue + right.below clue)
  let kept := counted.filter fun (clue, below) => below < clue.room
  ⟨kept.map (·.1), pack (·.2) kept⟩

/-- Packs the digits of a state anew, once for the `closed` clues and once for the `kept` ones. -/
def side (rim : Rim) (closed kept : List Demand) : Side :=
  let closed := closed.map (placeOf rim.clues)
  let kept := kept.map (placeOf rim.clues)
  ⟨fun state => pack (digitAt state) closed, fun state => pack (digitAt state) kept⟩

/--
Only a clue that is open on both sides needs a test. If it closes here, it must be met. If not, it
may neither have too many mines, nor too few for the cells that it has outside.
-/
def seam (left right joined : Rim) : Seam :=
  let shared := right.clues.filter (· ∈ left.clues)
  let closed := shared.filter (· ∉ joined.clues)
  let limits := (shared.filter (· ∈ joined.clues)).map fun clue =>
    (placeOf joined.clues clue, clue.need + joined.below clue - clue.room, clue.need)
  { left := left.side closed joined.clues
    right := right.side closed joined.clues
    goal := pack (·.need) closed
    allows state := limits.all fun (place, least, most) =>
      least ≤ digitAt state place && digitAt state place ≤ most }

end Rim

/-- The census of a tree's cells, and their open clues. `beside` gives the clues of a cell. -/
def Tree.replay (beside : Cell → List Demand) (x : Nat) : Tree → Rim × Census
  | leaf cell =>
    let clues := beside cell
    let mined := pack (fun _ => 1) clues
    (⟨clues, mined⟩, .single x cell mined)
  | join left right =>
    let (leftRim, leftCensus) := left.replay beside x
    let (rightRim, rightCensus) := right.replay beside x
    let rim := leftRim.join rightRim
    (rim, .join (leftRim.seam rightRim rim) leftCensus rightCensus)

end Mineproof.Count
