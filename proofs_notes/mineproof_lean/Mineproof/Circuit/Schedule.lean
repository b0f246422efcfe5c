module
public import Mineproof.Circuit.Diagram

/-!
# From a circuit to moves, and so to its board

A gate goes on the track of one operand and replaces it. The other operand comes to it up or down a
column. A signal that is needed again is copied, and a track that falls free is used again.

This is `mineproof.reduction.wiring`, choice for choice, so that the two build the same board.
-/

@[expose] public section
namespace Mineproof

/-- The gate that makes a signal. -/
def Circuit.gate (c : Circuit) (signal : Nat) : Gate :=
  c.gates.getD (signal - c.inputs) (.const false)

/-- Adds a signal's gate to `done`, after those that it needs. `depth` bounds the recursion. -/
def Circuit.visit (c : Circuit) : (depth : Nat) → (done : List Nat) → (signal : Nat) → List Nat
  | 0, done, _ => done
  | depth + 1, done, signal =>
    if signal < c.inputs ∨ signal ∈ done then done
    else (c.gate signal).operands.foldl (c.visit depth) done ++ [signal]

def Circuit.outputSignals (c : Circuit) : List Nat := c.outputs.map (·.1)

/-- The gates that some output depends on, depth first, so that few signals wait at once. -/
def Circuit.order (c : Circuit) : List Nat :=
  c.outputSignals.foldl (c.visit (c.outputSignals.max?.getD 0 + 1)) []

/-- Every use of a signal by these gates and by the outputs. -/
def Circuit.uses (c : Circuit) (gates : List Nat) : List Nat :=
  (gates.flatMap fun signal => (c.gate signal).operands) ++ c.outputSignals

/-- What a track is used for. -/
inductive Slot
  | free
  /-- It is where the signal is found when it is needed. -/
  | home (signal : Nat)
  /-- It carries the signal to one gate or output, and nothing else may read it. -/
  | taken (signal : Nat)
deriving DecidableEq

structure Schedule where
  slots : List Slot
  /-- The latest comes first. -/
  moves : List Move := []

namespace Schedule

def slot (s : Schedule) (track : Nat) : Slot := s.slots.getD track .free

def home (s : Schedule) (signal : Nat) : Nat := s.slots.idxOf (.home signal)

/-- The free track that is nearest, or the upper of two, or else a new one at the bottom. -/
def freeTrack (s : Schedule) (near : Nat) : Nat :=
  let free := (List.range s.slots.length).filter (s.slot · = .free)
  (free.minOn? fun track => max track near - min track near).getD s.slots.length

def set (s : Schedule) (track : Nat) (slot : Slot) : Schedule :=
  { s with slots := store s.slots .free track slot }

def add (s : Schedule) (move : Move) : Schedule := { s with moves := move :: s.moves }

/-- Takes the signal's own track or, if it is used `later`, one with a copy of it. -/
def take (s : Schedule) (signal : Nat) (later : List Nat) : Schedule × Nat :=
  let source := s.home signal
  if signal ∈ later then
    let track := s.freeTrack source
    ((s.add (.join .turnEast track source true)).set track (.taken signal), track)
  else (s.set source (.taken signal), source)

/-- Lays a gate of two operands. `west` comes along the gate's track, and `other` by a column. -/
def layBinary (s : Schedule) (signal : Nat) (operation : Operation) (west other : Nat)
    (later : List Nat) : Schedule :=
  let (s, track) := s.take west (other :: later)
  let source := s.home other
  let s := s.add (.join (.gate operation) track source (other ∈ later))
  (s.set source (if other ∈ later then .home other else .free)).set track (.home signal)

/-- Lays the gate that makes `signal`. -/
def layGate (s : Schedule) (signal : Nat) (later : List Nat) : Gate → Schedule
  | .const value =>
    let track := s.freeTrack s.slots.length
    (s.add (.place (.const value) track)).set track (.home signal)
  | .not operand =>
    let (s, track) := s.take operand later
    (s.add (.place .not track)).set track (.home signal)
  | .binary operation left right =>
    -- The gate goes on the track of the operand with fewer uses left, or else on the lower track.
    if later.count right < later.count left ∨
        later.count right = later.count left ∧ s.home left < s.home right
    then s.layBinary signal operation right left later
    else s.layBinary signal operation left right later

def layGates (c : Circuit) (s : Schedule) : List Nat → Schedule
  | [] => s
  | signal :: rest => layGates c (s.layGate signal (c.uses rest) (c.gate signal)) rest

/-- Ends a track. -/
def close (s : Schedule) (track : Nat) (wanted : Option Bool) : Schedule :=
  (s.add (.place (.output wanted) track)).set track .free

/-- Takes a track for each output, and then ends them all in one column. -/
def layOutputs (s : Schedule) : List (Nat × Option Bool) → Schedule
  | [] => s.add .align
  | (signal, wanted) :: rest =>
    let (s, track) := s.take signal (rest.map (·.1))
    (s.layOutputs rest).close track wanted

/-- Each input has a track. Those that are not `used` end at once. -/
def layInputs (inputs : Nat) (used : List Nat) : Schedule :=
  ((List.range inputs).filter (· ∉ used)).foldl (·.close · none)
    { slots := (List.range inputs).map .home }

end Schedule

def Circuit.schedule (c : Circuit) : Schedule :=
  ((Schedule.layInputs c.inputs (c.uses c.order)).layGates c c.order).layOutputs c.outputs

/-- The board whose solutions are the inputs on which the circuit gives its outputs. -/
def reduceCircuit (c : Circuit) : Instance :=
  (Diagram.draw c.inputs (.align :: c.schedule.moves)).board

/-- The inputs that a solution shows. -/
def readInputs (mines : List Cell) (input : Nat) : Bool := inputCell input ∈ mines

end Mineproof
