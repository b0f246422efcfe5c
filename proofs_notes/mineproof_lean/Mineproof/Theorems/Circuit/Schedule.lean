module
public import Mineproof.Theorems.Circuit.Diagram
public import Mineproof.Theorems.Circuit.Order

/-!
# The schedule computes the circuit

At each stage, every track carries the value of the signal that its slot names, and every signal
that is made and still needed has a home. Nothing here depends on *which* free track is chosen.
-/

@[expose] public section
namespace Mineproof

/-- The value that a track with this slot carries. -/
def Slot.value (value : Nat → Bool) : Slot → Option Bool
  | free => none
  | home signal | taken signal => value signal

namespace Schedule
variable {s : Schedule} {c : Circuit} {inputs track signal : Nat} {value : Nat → Bool}
  {accepted : Prop} {later : List Nat}

/-! ## Slots -/

@[simp] theorem slot_set {slot} : (s.set track slot).slot = update s.slot track slot :=
  funext (getD_store _ _ _ _)

@[simp] theorem slot_add {move} : (s.add move).slot = s.slot := rfl

def HasHome (s : Schedule) (signal : Nat) : Prop := ∃ track, s.slot track = .home signal

theorem HasHome.slot_home (has : s.HasHome signal) : s.slot (s.home signal) = .home signal := by
  obtain ⟨track, there⟩ := has
  have listed : .home signal ∈ s.slots := by grind [slot]
  simp [slot, home, List.idxOf_lt_length_of_mem listed]

theorem slot_freeTrack (s : Schedule) (near) : s.slot (s.freeTrack near) = .free := by
  rw [freeTrack]
  generalize nearest : List.minOn? (β := Nat) _ _ = found
  cases found with
  | none => simp [slot]
  | some track => simpa using (List.mem_filter.1 (List.minOn?_mem nearest)).2

/-- The signals that are used `later` keep their homes, and tracks that were taken stay so. -/
structure Keeps (s next : Schedule) (later : List Nat) : Prop where
  homes : ∀ track, ∀ signal ∈ later, s.slot track = .home signal → next.slot track = .home signal
  taken : ∀ track signal, s.slot track = .taken signal → next.slot track = .taken signal

theorem Keeps.hasHome {next} (keeps : s.Keeps next later) (used : signal ∈ later) :
    s.HasHome signal → next.HasHome signal := Exists.imp fun _ => keeps.homes _ _ used

/-! ## Values -/

/-- The schedule's diagram has one solution for the inputs, with the values that the slots name. -/
def Computes (s : Schedule) (inputs : Nat) (value : Nat → Bool) (accepted : Prop) : Prop :=
  (Diagram.draw inputs s.moves).Carries (Diagram.Shows inputs value) accepted
    fun track => (s.slot track).value value

/-- Taking a signal gives a track of its own that carries it. -/
theorem Computes.take (computes : s.Computes inputs value accepted) (has : s.HasHome signal)
    {next} (taking : s.take signal later = (next, track)) :
    next.Computes inputs value accepted ∧ s.Keeps next later ∧
      next.slot track = .taken signal ∧ ∀ other, s.slot track ≠ .taken other := by
  have home := has.slot_home
  have free := s.slot_freeTrack (s.home signal)
  rw [Schedule.take] at taking
  split at taking <;> cases taking
  · refine ⟨.congr (computes.join (gadget := .turnEast) (x := false) (s := value signal) (by decide)
      rfl (by grind) (congrArg _ free) (congrArg _ home) true) ?_, ⟨?_, ?_⟩, ?_⟩ <;>
      simp only [slot_set, slot_add] <;> grind [update, Slot.value]
  · refine ⟨.congr computes ?_, ⟨?_, ?_⟩, ?_⟩ <;>
      simp only [slot_set] <;> grind [update, Slot.value]

/-- A step that makes `signal`, and keeps the signals that are used `later`. -/
structure Makes (s next : Schedule) (inputs : Nat) (value : Nat → Bool) (signal : Nat)
    (later : List Nat) : Prop where
  computes : next.Computes inputs value True
  made : next.HasHome signal
  keeps : ∀ used ∈ later, s.HasHome used → next.HasHome used

theorem Computes.layBinary (computes : s.Computes inputs value True) {operation west other}
    (hasWest : s.HasHome west) (hasOther : s.HasHome other)
    (result : value signal = operation.apply (value west) (value other)) :
    s.Makes (s.layBinary signal operation west other later) inputs value signal later := by
  rw [Schedule.layBinary]
  rcases taking : s.take west (other :: later) with ⟨next, track⟩
  obtain ⟨computes, keeps, taken, _⟩ := computes.take hasWest taking
  have home := (keeps.hasHome List.mem_cons_self hasOther).slot_home
  refine ⟨.congr (computes.join (gadget := .gate operation) (x := value west) (s := value other)
    (by cases operation <;> decide) rfl (by grind) (congrArg _ taken) (congrArg _ home) _) ?_,
    ⟨track, by simp [update]⟩, fun used listed has => ?_⟩
  · simp only [slot_set, slot_add]; grind [update, Slot.value]
  · obtain ⟨there, kept⟩ := keeps.hasHome (List.mem_cons_of_mem _ listed) has
    exact ⟨there, by simp only [slot_set, slot_add]; grind [update]⟩

/-- Laying a gate gives its signal a home, with the gate's value. -/
theorem Computes.layGate (computes : s.Computes inputs value True) {gate : Gate}
    (ready : ∀ operand ∈ gate.operands, s.HasHome operand)
    (result : value signal = gate.value value) :
    s.Makes (s.layGate signal later gate) inputs value signal later := by
  cases gate with
  | const bit =>
    have free := s.slot_freeTrack s.slots.length
    refine ⟨.congr (computes.place (gadget := .const bit) (x := false) rfl (congrArg _ free)) ?_,
      ⟨s.freeTrack s.slots.length, ?_⟩, fun used _ ⟨there, _⟩ => ⟨there, ?_⟩⟩ <;>
      simp only [Schedule.layGate, slot_set, slot_add] <;> grind [update, Slot.value, Gate.value]
  | not operand =>
    rw [Schedule.layGate]
    rcases taking : s.take operand later with ⟨next, track⟩
    obtain ⟨computes, keeps, taken, _⟩ := computes.take (ready _ (.head _)) taking
    refine ⟨.congr (computes.place (gadget := .not) (x := value operand) rfl (congrArg _ taken)) ?_,
      ⟨track, ?_⟩, fun used listed has => (keeps.hasHome listed has).imp fun there _ => ?_⟩ <;>
      simp only [slot_set, slot_add] <;> grind [update, Slot.value, Gate.value]
  | binary operation left right =>
    have hasLeft := ready left (by simp [Gate.operands])
    have hasRight := ready right (by simp [Gate.operands])
    have commutes : ∀ x y, operation.apply x y = operation.apply y x := by
      cases operation <;> decide
    rw [Schedule.layGate]
    split
    · exact computes.layBinary hasRight hasLeft (result.trans (commutes _ _))
    · exact computes.layBinary hasLeft hasRight result

/-- Laying gates in order leaves a home for every output that is made. -/
theorem Computes.layGates (computes : s.Computes inputs value True) {done gates}
    (results : ∀ signal, c.inputs ≤ signal → value signal = (c.gate signal).value value)
    (ordered : c.Ordered done gates)
    (homes : ∀ signal ∈ c.uses gates, c.Made done signal → s.HasHome signal) :
    (s.layGates c gates).Computes inputs value True ∧ ∀ signal ∈ c.outputSignals,
      c.Made (done ++ gates) signal → (s.layGates c gates).HasHome signal := by
  induction gates generalizing s done with
  | nil => exact ⟨computes, by simpa [Circuit.uses, Schedule.layGates] using homes⟩
  | cons signal rest ih =>
    obtain ⟨late, ready, ordered⟩ := ordered
    rw [Circuit.uses, List.flatMap_cons, List.append_assoc, List.forall_mem_append] at homes
    have ⟨computes, made, keeps⟩ := computes.layGate (later := c.uses rest)
      (fun operand read => homes.1 operand read (ready operand read)) (results signal late)
    rw [List.append_cons]
    refine ih computes ordered fun used listed there => ?_
    obtain rfl | old : used = signal ∨ c.Made done used := by
      simpa [Circuit.Made, or_comm, or_left_comm] using there
    · exact made
    · exact keeps used listed (homes.2 used listed old)

/-- Ending a track accepts only the value that is wanted. -/
theorem Computes.close (computes : s.Computes inputs value accepted) {bit}
    (carried : (s.slot track).value value = some bit) (wanted) :
    (s.close track wanted).Computes inputs value (accepted ∧ ∀ want ∈ wanted, bit = want) :=
  .congr (computes.place (gadget := .output wanted) (x := bit) rfl carried
    (verdict := by cases wanted <;> simp [Gadget.accepts]))
    (by simp only [Schedule.close, slot_set, slot_add]; grind [update, Slot.value])

/-- Laying the outputs accepts exactly when each has the value that is wanted of it. -/
theorem Computes.layOutputs (computes : s.Computes inputs value True) {outputs : List _}
    (homes : ∀ output ∈ outputs, s.HasHome output.1) :
    (s.layOutputs outputs).Computes inputs value
      (∀ output ∈ outputs, ∀ wanted ∈ output.2, value output.1 = wanted) ∧
    ∀ track signal, s.slot track = .taken signal →
      (s.layOutputs outputs).slot track = .taken signal := by
  induction outputs generalizing s with
  | nil => exact ⟨eq_true (List.forall_mem_nil _) ▸ computes.level _, fun _ _ => id⟩
  | cons output rest ih =>
    obtain ⟨signal, wanted⟩ := output
    rw [List.forall_mem_cons] at homes
    rcases taking : s.take signal (rest.map (·.1)) with ⟨next, track⟩
    rw [Schedule.layOutputs, taking, List.forall_mem_cons, and_comm (b := ∀ output ∈ rest, _)]
    obtain ⟨computes, keeps, taken, fresh⟩ := computes.take homes.1 taking
    obtain ⟨computes, stays⟩ := ih computes fun output listed =>
      keeps.hasHome (List.mem_map_of_mem listed) (homes.2 output listed)
    refine ⟨computes.close (congrArg _ (stays _ _ taken)) wanted, fun other signal before => ?_⟩
    have apart : other ≠ track := fun same => fresh signal (same ▸ before)
    simpa [Schedule.close, update, apart] using stays _ _ (keeps.taken _ _ before)

/-- At the start, each input that is used has a home. -/
theorem layInputs_computes (inputs : Nat) (used : List Nat) (value : Nat → Bool) :
    (layInputs inputs used).Computes inputs value True ∧
      ∀ input ∈ used, input < inputs → (layInputs inputs used).HasHome input := by
  have closing (unused : List Nat) (once : unused.Nodup) (s : Schedule)
      (computes : s.Computes inputs value True) (homes : ∀ t ∈ unused, s.slot t = .home t) :
      (unused.foldl (·.close · none) s).Computes inputs value True ∧
        ∀ t ∉ unused, (unused.foldl (·.close · none) s).slot t = s.slot t := by
    induction unused generalizing s with
    | nil => exact ⟨computes, fun _ _ => rfl⟩
    | cons first rest ih =>
      have slots : (s.close first none).slot = update s.slot first .free := slot_set
      have ⟨computes, same⟩ := ih (List.nodup_cons.1 once).2 (s.close first none)
        (by simpa using computes.close (congrArg _ (homes first (.head _))) none)
        (by rw [slots]; clear ih; grind [update])
      rw [slots] at same
      exact ⟨computes, by clear ih slots; grind [update]⟩
  have slots (t) : slot { slots := (List.range inputs).map .home } t =
      if t < inputs then .home t else .free := by grind [slot]
  have ⟨computes, same⟩ := closing ((List.range inputs).filter (· ∉ used))
    (List.nodup_range.filter _) { slots := (List.range inputs).map .home }
    (.congr (Diagram.start_carries value inputs) (by clear closing; grind [Slot.value]))
    (by simp +contextual [slots])
  exact ⟨computes, fun input listed early =>
    ⟨input, (same input (by simp [listed])).trans (by simp [slots, early])⟩⟩

end Schedule

/-- The circuit's schedule accepts exactly the inputs on which it gives its outputs. -/
theorem Circuit.schedule_computes {c : Circuit} (formed : c.WellFormed) (input) :
    c.schedule.Computes c.inputs (c.value input) (c.SatisfiedBy input) := by
  have ⟨ordered, made⟩ := order_makes_outputs formed
  have ⟨started, inputs⟩ := Schedule.layInputs_computes c.inputs (c.uses c.order) (c.value input)
  have ⟨laid, outputs⟩ := started.layGates (fun _ => value_of_gate formed) ordered
    (by simpa [Made] using inputs)
  exact (laid.layOutputs fun output listed =>
    outputs _ (List.mem_map_of_mem listed) (made _ (List.mem_map_of_mem listed))).1

end Mineproof
