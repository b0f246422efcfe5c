module
public import Mineproof.Checker.Count.Fixing
public import Mineproof.Checker.Count.Tree

/-!
# What remains to be counted

The board falls into fixed mines, fixed safe cells, *free* cells and far cells. The cells that hold
a clue count as fixed and safe.
-/

@[expose] public section
namespace Mineproof.Count

structure Remainder where
  mines : List Cell
  safe : List Cell
  free : List Cell
  /-- How many cells are far. -/
  far : Nat
  /-- The clues that have free cells. -/
  demands : List Demand

/-- Each demand under its cell. -/
def Remainder.filed (rest : Remainder) : Std.HashMap Cell (List Demand) :=
  groups (rest.demands.map fun clue => (clue.cell, clue))

/-- What a clue needs, once the fixed `mines` are taken off. -/
def demandOf (mines free : CellSet) (clue : Clue) : Demand :=
  let around := neighbours clue.cell
  ⟨clue.cell, clue.count - around.countP (· ∈ mines), around.countP (· ∈ free)⟩

/-- A clue is met by the fixed mines if it has no free cell. If it has, it forces none of them. -/
def isAtRest (mines free : CellSet) (clue : Clue) : Bool :=
  let demand := demandOf mines free clue
  if demand.room = 0 then (neighbours clue.cell).countP (· ∈ mines) = clue.count
  else 0 < demand.need ∧ demand.need < demand.room

/-- Sorts the cells by what is `known`. The `free` cells are given, in the order of the trees. -/
def remainderOf (p : Position) (known : Known) (free : List Cell) : Except String Remainder := do
  let (shown, mentioned, freeSet) := (p.shown, p.mentioned, (.ofList free : CellSet))
  require (firstRepeat ∅ free).isNone "a cell is in the trees twice"
  require (free.all fun cell => cell ∈ mentioned ∧ cell ∉ shown ∧ (known.get? cell).isNone)
    "a cell in a tree is far or fixed"
  let fixed := mentioned.toList.filter (· ∉ freeSet)
  require (fixed.all fun cell => cell ∈ shown ∨ (known.get? cell).isSome)
    "the trees leave out a cell that is not fixed"
  let (mines, safe) := fixed.partition fun cell => cell ∉ shown ∧ known.get? cell = some true
  let mineSet : CellSet := .ofList mines
  require (p.flags.all (· ∈ mineSet)) noSolution
  require (p.safe.all fun cell => cell ∉ mineSet ∧ cell ∉ freeSet) noSolution
  require (p.board.clues.all (isAtRest mineSet freeSet)) noSolution
  let demands := (p.board.clues.map (demandOf mineSet freeSet)).filter (·.room ≠ 0)
  return { mines, safe, free, far := p.area - mentioned.size, demands }

end Mineproof.Count
