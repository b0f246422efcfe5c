module
public import Mineproof.Reduction.Assignment
public import Mineproof.Reduction.Rooms

/-!
# From a formula to a board

The board has a column of rooms for each clause and a row for each variable, between a top row
that starts each clause and a bottom row that insists on it.
-/

@[expose] public section
namespace Mineproof

/-- `(v, b)` says that variable `v` has the value `b`. Variables count from 0. -/
abbrev Literal := Nat × Bool

abbrev Clause := List Literal

/-- A formula in conjunctive normal form. -/
structure Formula where
  variables : Nat
  clauses : List Clause

/-- Every variable that a clause mentions is one of the formula's. -/
def Formula.InScope (f : Formula) : Prop :=
  ∀ clause ∈ f.clauses, ∀ literal ∈ clause, literal.1 < f.variables

def Satisfies (assignment : Assignment) (f : Formula) : Prop :=
  ∀ clause ∈ f.clauses, ∃ literal ∈ clause, assignment literal.1 = literal.2

def Clause.isTautology (clause : Clause) : Bool :=
  clause.any fun literal => (literal.1, !literal.2) ∈ clause

/-- The room where a clause meets variable `v`. -/
def Clause.room (clause : Clause) (v : Nat) : Room :=
  if (v, true) ∈ clause then .pos else if (v, false) ∈ clause then .neg else .cross

/-- The clause of column `j`. With no clause to carry the variables, a tautology stands in. -/
def Formula.column (f : Formula) (j : Nat) : Clause := f.clauses.getD j [(0, true), (0, false)]

def Formula.plan (f : Formula) : Plan where
  height := f.variables + 2
  width := max f.clauses.length 1
  room
    | 0, j => if (f.column j).isTautology then .one else .zero
    | v + 1, j => if v < f.variables then (f.column j).room v else .one

/-- The board whose solutions are the formula's satisfying assignments. -/
def reduce (f : Formula) : Instance := f.plan.board

/-- The first west door in the row of variable `v`. -/
def variableCell (v : Nat) : Cell := shift (roomCorner (v + 1) 0) westDoor

/-- A variable is true when its cell is a mine. -/
def readAssignment (mines : List Cell) : Assignment := fun v => variableCell v ∈ mines

end Mineproof
