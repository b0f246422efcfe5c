module
public import Std.Data.HashMap.Basic
public import Mineproof.Checker.Basic
public import Mineproof.Complexity.InferenceAndCounting

/-! # What certificates of counts and of uniqueness claim. This is their checker's specification. -/

@[expose] public section
namespace Mineproof

/-- Every solution once, with its mines row by row. This lists the whole board, and never runs. -/
def Position.solutions (p : Position) : List (List Cell) :=
  let cells := (List.range p.board.rows).flatMap fun row => (List.range p.board.cols).map (row, ·)
  (Complexity.placements cells).filter (p.IsSolution ·)

/-- The fraction of the solutions that have a mine on the cell. -/
def Position.chance (p : Position) (cell : Cell) : Rat :=
  p.solutions.countP (cell ∈ ·) / p.solutions.length

namespace Count

/-- A count and its chances. A `Thunk` is worked out only if it is asked for. -/
structure Numbers where
  count : Thunk Nat
  /-- The chances of the cells that are not far. -/
  near : Thunk (Std.HashMap Cell Rat)
  /-- The chance of every other cell. -/
  far : Rat
  /-- The count has at least this many bits after its first. It only ever serves to refuse. -/
  leastBits : Nat

def Numbers.chance (numbers : Numbers) (cell : Cell) : Rat := numbers.near.get.getD cell numbers.far

inductive Claim
  | count (numbers : Numbers)
  /-- `farMines` stands for that many more mines, as in a witness. -/
  | unique (mines : List Cell) (farMines : Nat)

/-- What a claim means. -/
def Claim.Holds (p : Position) : Claim → Prop
  | .count numbers =>
      p.WellFormed ∧ 0 < numbers.count.get ∧ numbers.count.get = p.solutions.length ∧
      ∀ cell, OnBoard p.board cell → numbers.chance cell = p.chance cell
  | .unique mines farMines => p.WellFormed ∧ ∃ far, far.length = farMines ∧
      p.IsSolution (mines ++ far) ∧ ∀ other, p.IsSolution other → other.Perm (mines ++ far)

end Mineproof.Count
