module
public import Mineproof.Circuit.Schedule

/-! # Each gate has the value that its operands give it, and is laid after them -/

@[expose] public section
namespace Mineproof

theorem Gate.value_congr {gate : Gate} {f g}
    (same : ∀ signal ∈ gate.operands, f signal = g signal) :
    gate.value f = gate.value g := by
  cases gate <;> simp_all [operands, value]

namespace Circuit
variable {c : Circuit} {input : Nat → Bool} {signal : Nat}

/-! ## Values -/

def value (c : Circuit) (input : Nat → Bool) (signal : Nat) : Bool :=
  (c.values input).getD signal false

theorem getD_foldl_of_lt {next : List Bool → Gate → Bool} {gates : List Gate} {known : List Bool}
    (early : signal < known.length) :
    (gates.foldl (fun values gate => values ++ [next values gate]) known).getD signal false =
      known.getD signal false := by
  induction gates generalizing known with
  | nil => rfl
  | cons gate rest ih => rw [List.foldl_cons, ih (by simp; omega)]; grind

theorem value_of_input (early : signal < c.inputs) : c.value input signal = input signal := by
  rw [value, values, getD_foldl_of_lt (by simpa)]
  simp [early]

/-- A gate's signal has the value that the gate gives to those of its operands. -/
theorem value_of_gate (formed : c.WellFormed) (late : c.inputs ≤ signal) :
    c.value input signal = (c.gate signal).value (c.value input) := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le late
  have earlier := formed.2
  have count : ((List.range c.inputs).map input).length = c.inputs := by simp
  rw [gate, Nat.add_sub_cancel_left]
  unfold value values
  generalize (List.range c.inputs).map input = known at count
  rw [← count] at earlier ⊢
  clear count late
  generalize c.gates = gates at earlier
  induction gates generalizing known k with
  | nil => simp [Gate.value]
  | cons first rest ih =>
    rw [List.zipIdx_cons, List.forall_mem_cons] at earlier
    cases k with
    | zero =>
      rw [List.getD_cons_zero,
        Gate.value_congr fun _ read => getD_foldl_of_lt (earlier.1 _ read), List.foldl_cons,
        getD_foldl_of_lt (by simp)]
      simp
    | succ k =>
      have := ih k (known ++ [first.value (known.getD · false)])
      rw [List.length_append, Nat.add_assoc, Nat.add_comm _ k] at this
      exact this earlier.2

/-! ## The order of the gates -/

theorem operand_lt (formed : c.WellFormed) (late : c.inputs ≤ signal) :
    ∀ operand ∈ (c.gate signal).operands, operand < signal := by
  cases found : c.gates[signal - c.inputs]? with
  | none => simp [gate, found, Gate.operands]
  | some made =>
    simpa [gate, found] using
      formed.2 (made, signal) (List.mem_zipIdx_iff_le_and_getElem?_sub.2 ⟨late, found⟩)

/-- The signal is there once these gates are `done`. -/
def Made (c : Circuit) (done : List Nat) (signal : Nat) : Prop := signal < c.inputs ∨ signal ∈ done

/-- After those that are `done`, the gates can be laid in this order. -/
def Ordered (c : Circuit) (done : List Nat) : List Nat → Prop
  | [] => True
  | signal :: rest => c.inputs ≤ signal ∧
    (∀ operand ∈ (c.gate signal).operands, c.Made done operand) ∧ c.Ordered (done ++ [signal]) rest

theorem ordered_append {done first second} :
    c.Ordered done (first ++ second) ↔ c.Ordered done first ∧ c.Ordered (done ++ first) second := by
  induction first generalizing done <;> simp [Ordered, and_assoc, *]

/-- Visiting signals keeps the gates in order, and makes those signals. -/
theorem visit_makes (formed : c.WellFormed) {depth} {signals done : List Nat}
    (deep : ∀ signal ∈ signals, signal < depth) (ordered : c.Ordered [] done) :
    c.Ordered [] (signals.foldl (c.visit depth) done) ∧ ∀ signal,
      c.Made done signal ∨ signal ∈ signals →
        c.Made (signals.foldl (c.visit depth) done) signal := by
  induction depth using Nat.strongRecOn generalizing signals done with | _ depth shallower
  induction signals generalizing done with
  | nil => simpa
  | cons first rest ih =>
    rw [List.forall_mem_cons] at deep
    suffices visited : c.Ordered [] (c.visit depth done first) ∧
        ∀ signal, c.Made done signal ∨ signal = first → c.Made (c.visit depth done first) signal by
      have := ih deep.2 visited.1
      clear ih shallower
      grind
    obtain ⟨depth, rfl⟩ := Nat.exists_eq_add_one.2 (Nat.zero_lt_of_lt deep.1)
    rw [visit]
    split
    · exact ⟨ordered, by clear ih shallower; grind [Made]⟩
    · have late : c.inputs ≤ first := by omega
      have ⟨ordered, made⟩ := shallower depth (Nat.lt_succ_self _)
        (signals := (c.gate first).operands)
        (fun operand read => by have := operand_lt formed late operand read; omega) ordered
      exact ⟨ordered_append.2 ⟨ordered, late, fun _ read => made _ (.inr read), trivial⟩,
        by clear ih shallower; grind [Made]⟩

/-- Each gate comes after its operands, and every output is made. -/
theorem order_makes_outputs (formed : c.WellFormed) :
    c.Ordered [] c.order ∧ ∀ signal ∈ c.outputSignals, c.Made c.order signal :=
  have ⟨ordered, made⟩ := visit_makes formed (signals := c.outputSignals) (done := [])
    (fun _ listed => Nat.lt_succ_of_le (List.le_max?_getD_of_mem listed)) trivial
  ⟨ordered, fun _ listed => made _ (.inr listed)⟩

end Mineproof.Circuit
