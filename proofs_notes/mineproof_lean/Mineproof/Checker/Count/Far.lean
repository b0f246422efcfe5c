module
public import Mineproof.Checker.Count.Table

/-!
# Weighing the far cells

The mines that a total leaves over go on the far cells, in a binomial number of ways. On a vast
board those binomials cannot be written down, but their ratios can. Chances need only the ratios.
-/

@[expose] public section
namespace Mineproof.Count

/-- The product of the `count` numbers that follow `low`, multiplied by halves. -/
def rising (low count : Nat) : Nat :=
  if count = 0 then 1
  else if count = 1 then low + 1
  else rising low (count / 2) * rising (low + count / 2) (count - count / 2)

/-- The ways to choose `k` of `n` things, for `k ≤ n`. -/
def binomial (n k : Nat) : Nat :=
  let fewer := min k (n - k)
  rising (n - fewer) fewer / rising 0 fewer

/-- For each number of mines on the free cells, the ways to fill the far cells, up to a factor. -/
structure FarWeights where
  ways : State → Nat
  /-- The far mines in all those ways together. -/
  mines : State → Nat
  /-- The factor is `numerator / denominator`. It may be too long to work out. -/
  numerator : Thunk Nat
  denominator : Nat
  /-- The count is at least 2 to this power. It only serves to refuse a false count unseen. -/
  leastBits : Nat

/-- With no total there are `2 ^ far` ways, and half of the far cells are mines on average. -/
def FarWeights.unbounded (far : Nat) : FarWeights where
  ways _ := 2
  mines _ := far
  numerator := .mk fun _ => 2 ^ far
  denominator := 2
  leastBits := far

/-- The mines left to the far cells, if they have room for that many. -/
def leftOver (far total placed : Nat) : Option Nat :=
  if placed ≤ total ∧ total - placed ≤ far then some (total - placed) else none

/-- With a total, for some `states`, when `fixed` mines lie on neither free nor far cells. -/
def FarWeights.bounded (far total fixed : Nat) (states : List State) : FarWeights :=
  let left (state : State) := leftOver far total (fixed + state)
  let least := (states.filterMap left).min?.getD 0
  let most := (states.filterMap left).max?.getD 0
  let ways := memo states fun state =>
    (left state).elim 0 fun n => rising (far - n) (n - least) * rising n (most - n)
  { ways := ways.get
    mines state := (left state).getD 0 * ways.get state
    numerator := .mk fun _ => binomial far least
    denominator := rising least (most - least)
    leastBits := min least (far - most) }

def FarWeights.of (far fixed : Nat) (states : List State) : (total : Option Nat) → FarWeights
  | none => .unbounded far
  | some total => .bounded far total fixed states

end Mineproof.Count
