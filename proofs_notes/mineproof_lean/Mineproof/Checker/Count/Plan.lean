module
public import Mineproof.Checker.Count.Claims
public import Mineproof.Checker.Count.Far
public import Mineproof.Checker.Count.Parts
public import Mineproof.Checker.Count.Remainder
public import Mineproof.Checker.Witness

/-! # The count checker: it follows a plan, and works the numbers out along it -/

@[expose] public section
namespace Mineproof.Count

structure Plan where
  steps : List Step
  parts : List Tree

/-- Weighs the census of the free cells by the ways to fill the far ones. -/
def Remainder.numbers (rest : Remainder) (census : Census) (weights : FarWeights) : Numbers :=
  let whole := census.table.weigh weights.ways
  { count := .mk fun _ => weights.numerator.get * whole / weights.denominator
    near := .mk fun _ => .ofList <| rest.mines.map (·, 1) ++ rest.safe.map (·, 0) ++
      (census.shares weights.ways []).map fun (cell, share) => (cell, mkRat share whole)
    far := mkRat (census.table.weigh weights.mines) (rest.far * whole)
    leastBits := weights.leastBits }

def checkCount (p : Position) (plan : Plan) : Except String Numbers := do
  require p.isWellFormed "the board is ill formed"
  let known ← fixedCells p plan.steps
  let rest ← remainderOf p known (plan.parts.flatMap (·.cells))
  let census ← countParts (filedBeside rest.filed) p.total.toList.length plan.parts
  let weights := FarWeights.of rest.far rest.mines.length census.table.states p.total
  require (0 < census.table.weigh weights.ways) noSolution
  return rest.numbers census weights

/-- The mines must be a witness, and the plan must give a count of 1. -/
def checkUnique (p : Position) (mines : List Cell) (farMines : Nat) (plan : Plan) : Check := do
  checkWitness p mines farMines
  let numbers ← checkCount p plan
  require (numbers.leastBits == 0 && numbers.count.get == 1) "the board has more than one solution"

end Mineproof.Count
