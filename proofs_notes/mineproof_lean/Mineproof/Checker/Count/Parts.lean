module
public import Mineproof.Checker.Basic
public import Mineproof.Checker.Count.Tree

/-!
# Counting by the number of mines

A *part* is the cells of one tree. Parts share no clue, so only a total connects them, and the state
of a placing is now its number of mines, times a `price`. The price is 1 if the position has a
total. If not it is 0, so that all placings have one state.

A tree is replayed with `x` a power of 2 above its count. The digits of the result, in that base,
then count the placings with each number of mines.
-/

@[expose] public section
namespace Mineproof.Count

/--
The table of the `length` digits of a value in base `2 ^ slot`, which are numbered from `first`.
It goes by halves, and skips every run of zeros.
-/
def digitTable (slot value first length : Nat) : Table :=
  if value = 0 then []
  else if length ≤ 1 then [(first, value)]
  else
    let half := length / 2
    let high := value >>> (slot * half)
    digitTable slot (value - high <<< (slot * half)) first half ++
      digitTable slot high (first + half) (length - half)

/-- Reads a census in which `n` mines count as `(2 ^ slot) ^ n`, for an `n` of at most `most`. -/
def Census.unpack (packed : Census) (slot most : Nat) : Census :=
  let read (value : Nat) := digitTable slot value 0 (most + 1)
  { table := read (packed.table.weigh fun _ => 1)
    shares weight later :=
      (packed.shares (fun _ => 1) []).map
        (fun (cell, share) => (cell, (read share).weigh weight)) ++ later }

def countPart (beside : Cell → List Demand) (price : Nat) (tree : Tree) : Except String Census := do
  let (rim, plain) := tree.replay beside 1
  require rim.clues.isEmpty "a tree has some of the free cells of a clue, but not all"
  let slot := (plain.table.weigh fun _ => 1).log2 + 1
  let packed := if price = 0 then plain else (tree.replay beside ((2 ^ slot) ^ price)).2
  return packed.unpack slot (price * tree.cells.length)

/-- Between parts, the numbers of mines just add up. -/
def Seam.adding : Seam := ⟨⟨fun _ => 0, id⟩, ⟨fun _ => 0, id⟩, 0, fun _ => true⟩

/-- Joins the parts by halves, which keeps most of the numbers short. -/
def countParts (beside : Cell → List Demand) (price : Nat) : List Tree → Except String Census
  | [] => return .empty
  | [tree] => countPart beside price tree
  | first :: second :: later =>
    let trees := first :: second :: later
    let left := countParts beside price (trees.take (trees.length / 2))
    let right := countParts beside price (trees.drop (trees.length / 2))
    return .join .adding (← left) (← right)
termination_by trees => trees.length
decreasing_by all_goals simp; omega

end Mineproof.Count
