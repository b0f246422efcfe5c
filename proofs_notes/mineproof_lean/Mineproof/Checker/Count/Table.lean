module
public import Std.Data.HashMap.Basic

/-! # Sums, and the three ways in which the count checker uses a hash map -/

@[expose] public section
namespace Mineproof.Count
open Std (HashMap)
variable {α κ : Type}

@[inline] def sumOf (items : List α) (f : α → Nat) : Nat := items.foldl (· + f ·) 0

scoped macro "∑ " item:term:51 " ∈ " items:term ", " value:term:67 : term =>
  `(sumOf $items fun $item => $value)

/-- All that the rest of the board needs to know of some mines, as one number. -/
abbrev State := Nat

/-- States, each with a number of ways to reach it. -/
abbrev Table := List (State × Nat)

def Table.states (table : Table) : List State := table.map (·.1)

/-- The sum of the ways, each times the weight of its state. -/
def Table.weigh (table : Table) (weight : State → Nat) : Nat :=
  ∑ entry ∈ table, entry.2 * weight entry.1

/-- Adds `factor` times a table to the ways so far, which have one entry for each state. -/
def Table.addTo (table : Table) (factor : Nat) (soFar : HashMap State Nat) : HashMap State Nat :=
  table.foldl (init := soFar) fun soFar (state, ways) =>
    soFar.insert state (soFar.getD state 0 + factor * ways)

/-- The values under each key. -/
@[inline] def groups [BEq κ] [Hashable κ] (pairs : List (κ × α)) : HashMap κ (List α) :=
  pairs.foldr (init := ∅) fun (key, value) found => found.insert key (value :: found.getD key [])

/-- A function, with some of its values worked out once. -/
structure Memo where
  function : State → Nat
  values : HashMap State Nat

def memo (states : List State) (function : State → Nat) : Memo :=
  ⟨function, .ofList (states.map fun state => (state, function state))⟩

def Memo.get (memo : Memo) (state : State) : Nat :=
  match memo.values[state]? with
  | some value => value
  | none => memo.function state

end Mineproof.Count
