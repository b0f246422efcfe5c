module
public import Mineproof.Checker.Count.Table
public import Mineproof.Statement

/-!
# Censuses

A *placing* is a list of mines on some cells. A *census* counts placings by their states, and can
tell how much of any weighted count falls to each cell. A placing of `n` mines counts as `x ^ n`.

The census of two sets of cells comes from the census of each, and a *seam*, which says how their
states combine. Nothing here knows what a state means.
-/

@[expose] public section
namespace Mineproof.Count
open Std (HashMap)

/-- How a seam reads the states of one side: a part that ends here, and a part that goes on. -/
structure Side where
  closed : State → Nat
  kept : State → State

structure Seam where
  left : Side
  right : Side
  /-- What the two closed parts must add up to. -/
  goal : Nat
  /-- Tests the sum of the two kept parts, which is the new state. -/
  allows : State → Bool

namespace Seam

def flip (seam : Seam) : Seam := { seam with left := seam.right, right := seam.left }

/-- Sorts a table of the right side by its closed parts, so that most pairs are never tried. -/
def index (seam : Seam) (right : Table) : HashMap Nat Table :=
  groups (right.map fun (state, ways) => (seam.right.closed state, seam.right.kept state, ways))

/-- The states that a state of the left side leads to, each with the ways of the right side. -/
def onward (seam : Seam) (index : HashMap Nat Table) (state : State) : Table :=
  let closed := seam.left.closed state
  let kept := seam.left.kept state
  let partners := if closed ≤ seam.goal then index.getD (seam.goal - closed) [] else []
  partners.filterMap fun (other, ways) =>
    if seam.allows (kept + other) then some (kept + other, ways) else none

/-- The way up: the table of both sides together. -/
def up (seam : Seam) (left right : Table) : Table :=
  let index := seam.index right
  (left.foldl (fun soFar (state, ways) => (seam.onward index state).addTo ways soFar) ∅).toList

/-- The way down: a state of the left side weighs as much as all that it leads to. -/
def down (seam : Seam) (left right : Table) (weight : State → Nat) : Memo :=
  let index := seam.index right
  memo left.states fun state => (seam.onward index state).weigh weight

end Seam

structure Census where
  table : Table
  /--
  Takes a weight for each state. Gives each cell with its *share*, which is the weight of the
  placings that have a mine on it. They go in front of the `later` ones.
  -/
  shares : (weight : State → Nat) → (later : List (Cell × Nat)) → List (Cell × Nat)

namespace Census

/-- No cells have one placing. -/
def empty : Census := ⟨[(0, 1)], fun _ later => later⟩

/-- One cell, whose state is 0 when it is safe and `mined` when it is a mine. -/
def single (x : Nat) (cell : Cell) (mined : State) : Census :=
  ⟨[(0, 1), (mined, x)], fun weight later => (cell, x * weight mined) :: later⟩

def join (seam : Seam) (left right : Census) : Census where
  table := seam.up left.table right.table
  shares weight later :=
    left.shares (seam.down left.table right.table weight).get
      (right.shares (seam.flip.down right.table left.table weight).get later)

end Mineproof.Count.Census
