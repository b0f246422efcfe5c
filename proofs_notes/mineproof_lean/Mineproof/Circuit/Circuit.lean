module

/-!
# Boolean circuits

Signals are numbered from 0: first the inputs, and then one for each gate. This file knows nothing
of boards.
-/

@[expose] public section
namespace Mineproof

inductive Operation | and | or | xor
deriving DecidableEq

def Operation.apply : Operation → Bool → Bool → Bool
  | and, x, y => x && y
  | or, x, y => x || y
  | xor, x, y => x != y

inductive Gate
  | const (value : Bool)
  | not (operand : Nat)
  | binary (operation : Operation) (left right : Nat)

def Gate.operands : Gate → List Nat
  | const _ => []
  | not operand => [operand]
  | binary _ left right => [left, right]

/-- The gate's value, given that of each signal. -/
def Gate.value (signal : Nat → Bool) : Gate → Bool
  | const value => value
  | not operand => !signal operand
  | binary operation left right => operation.apply (signal left) (signal right)

structure Circuit where
  inputs : Nat
  gates : List Gate
  /-- A signal, and the value that is wanted of it. `none` takes either value. -/
  outputs : List (Nat × Option Bool)

/-- There is an output, and each gate reads only signals that come before it. -/
def Circuit.WellFormed (c : Circuit) : Prop := c.outputs ≠ [] ∧
  ∀ gate ∈ c.gates.zipIdx c.inputs, ∀ operand ∈ gate.1.operands, operand < gate.2
deriving Decidable

/-- The value of each signal, given the inputs: each gate adds its value to those before it. -/
def Circuit.values (c : Circuit) (input : Nat → Bool) : List Bool :=
  c.gates.foldl (fun values gate => values ++ [gate.value (values.getD · false)])
    ((List.range c.inputs).map input)

/-- On these inputs, every output has the value that is wanted of it. -/
def Circuit.SatisfiedBy (c : Circuit) (input : Nat → Bool) : Prop :=
  ∀ output ∈ c.outputs, ∀ wanted ∈ output.2, (c.values input).getD output.1 false = wanted
deriving Decidable

end Mineproof
