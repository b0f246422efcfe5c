module
public import Mineproof.Theorems.CookLevin.Instructions
public import Mineproof.Theorems.CookLevin.Process
public import Mineproof.Theorems.Time.Polynomial

/-! # Every machine is a process -/

@[expose] public section
namespace Mineproof.Complexity

namespace Machine
variable (M : Machine)

inductive Fact
  /-- This is what is left of the step, and this the memory. It is the same at every depth. -/
  | control (todo : Stmt M.Γ M.Λ M.σ) (memory : M.σ)
  /-- Stack `k` has this symbol here, or is not this deep. -/
  | cell (k : M.K) (symbol : Option (M.Γ k))

/-- The fact is true at depth `n`. Depth counts from the top, so no stack needs a bound. -/
def Holds (c : M.State) (n : Nat) : M.Fact → Prop
  | .control q v => c.todo = q ∧ c.memory = v
  | .cell k symbol => (c.stacks k)[n]? = symbol

/-- Each true fact follows from the control and one symbol of the instant before. -/
theorem fact_follows (c n z) (holds : M.Holds (M.next c) n z) :
    ∃ a b p q, ∃ i ≤ n, Place.depth q i = n ∧ M.Holds c 0 a ∧ M.Holds c (Place.depth p i) b ∧
      Rule.Valid M.next M.Holds ⟨a, b, z, p, q⟩ := by
  obtain ⟨q, v, s⟩ := c
  -- The first of the two facts is always the control.
  suffices ∃ b p r, ∃ i ≤ n, Place.depth r i = n ∧ M.Holds ⟨q, v, s⟩ (Place.depth p i) b ∧
      ∀ s i, M.Holds ⟨q, v, s⟩ (Place.depth p i) b →
        M.Holds (M.next ⟨q, v, s⟩) (Place.depth r i) z by
    obtain ⟨b, p, r, i, le, depth, side, valid⟩ := this
    exact ⟨.control q v, b, p, r, i, le, depth, ⟨rfl, rfl⟩, side, by
      rintro ⟨_, _, s⟩ i ⟨⟨⟩, ⟨⟩⟩; exact valid s i⟩
  cases z with
  | control =>
    cases q
    case peek k _ _ | pop k _ _ =>
      exact ⟨.cell k (s k)[0]?, .top, .here, n, by simp_all [Holds, next, Place.depth]⟩
    all_goals exact ⟨.cell M.input _, .top, .here, n, Nat.le.refl, rfl, rfl, fun _ _ _ => holds⟩
  | cell j symbol =>
    cases q
    case push k _ _ =>
      by_cases same : j = k
      · subst same
        cases n with
        | zero => exact ⟨.cell j (s j)[0]?, .top, .top, 0, by simp_all [Holds, next, Place.depth]⟩
        | succ n => exact ⟨.cell j symbol, .here, .below, n, by simp_all [Holds, next, Place.depth]⟩
      · exact ⟨.cell j symbol, .here, .here, n, by simp_all [Holds, next, Place.depth]⟩
    case pop k _ _ =>
      by_cases same : j = k
      · subst same
        exact ⟨.cell j symbol, .below, .here, n, by simp_all [Holds, next, Place.depth]⟩
      · exact ⟨.cell j symbol, .here, .here, n, by simp_all [Holds, next, Place.depth]⟩
    all_goals exact ⟨.cell j symbol, .here, .here, n, Nat.le.refl, rfl, holds, fun _ _ => id⟩

/-- The symbol that the next instruction pushes, if any, as a fact. -/
def pushed (v : M.σ) : Stmt M.Γ M.Λ M.σ → List M.Fact
  | .push k symbol _ => [.cell k (some (symbol v))]
  | _ => []

/-- Each false fact is ruled out by the true one about the same thing. -/
theorem fact_exclusive (c : M.State) (n a) (fails : ¬M.Holds c n a) :
    ∃ b, M.Holds c n b ∧ ∀ c n, M.Holds c n a → ¬M.Holds c n b := by
  cases a with
  | control =>
    exact ⟨.control c.todo c.memory, ⟨rfl, rfl⟩,
      fun _ _ a b => fails ⟨b.1.symm.trans a.1, b.2.symm.trans a.2⟩⟩
  | cell k => exact ⟨.cell k (c.stacks k)[n]?, rfl, fun _ _ a b => fails (b.symm.trans a)⟩

/-- Only finitely many facts ever hold, though a work stack's type may be infinite. -/
theorem finitely_many_facts : ∃ facts : List M.Fact, ∀ u t n a,
    M.Holds (Nat.repeat M.next t (M.state (M.start u))) n a → a ∈ facts := by
  obtain ⟨⟨labels, isLabel⟩, ⟨memories, isMemory⟩, stacks, isStack⟩ :=
    And.intro M.finiteLabels (And.intro M.finiteMemory M.finiteStacks)
  let known := labels.flatMap fun l => (M.code l).parts
  have code (l) : (M.code l).parts ⊆ known := fun _ h => List.mem_flatMap.2 ⟨l, isLabel l, h⟩
  -- The list has every control, every pushed symbol, the end of each stack, and the input's bits.
  obtain ⟨facts, control, push, empty, input⟩ : ∃ facts : List M.Fact,
      (∀ q ∈ known, ∀ v, .control q v ∈ facts) ∧ (∀ q ∈ known, ∀ v, M.pushed v q ⊆ facts) ∧
      (∀ k, .cell k none ∈ facts) ∧ ∀ b, .cell M.input (some (M.inputBits.ofBit b)) ∈ facts := by
    refine ⟨(known.flatMap fun q => memories.flatMap fun v => .control q v :: M.pushed v q) ++
      (stacks.map (.cell · none) ++ [false, true].map fun b =>
        .cell M.input (some (M.inputBits.ofBit b))), ?_, ?_, ?_, ?_⟩
    · exact fun q h v => List.mem_append_left _
        (List.mem_flatMap.2 ⟨q, h, List.mem_flatMap.2 ⟨v, isMemory v, .head _⟩⟩)
    · exact fun q h v _ h' => List.mem_append_left _
        (List.mem_flatMap.2 ⟨q, h, List.mem_flatMap.2 ⟨v, isMemory v, .tail _ h'⟩⟩)
    · exact fun k => List.mem_append_right _
        (List.mem_append_left _ (List.mem_map.2 ⟨k, isStack k, rfl⟩))
    · rintro (_ | _) <;> simp
  clear_value known
  -- Each instruction keeps the control known, and the symbols on the stacks listed.
  let Good (c : M.State) := c.todo.parts ⊆ known ∧ ∀ k, ∀ x ∈ c.stacks k, .cell k (some x) ∈ facts
  have keeps (c) (good : Good c) : Good (M.next c) := by
    obtain ⟨q, v, s⟩ := c
    have new := push q (good.1 q.mem_parts) v
    obtain ⟨parts, old⟩ := good
    refine ⟨by cases q <;> simp_all [next, Stmt.parts]; split <;> simp [*], fun j => ?_⟩
    cases q
    case push k _ _ | pop k _ _ =>
      by_cases same : j = k
      · subst same; simp only [next, put_same]; have := old j; grind [pushed, List.mem_of_mem_tail]
      · simpa [next, same] using old j
    all_goals exact old j
  refine ⟨facts, fun u t n a holds => ?_⟩
  have good : Good (Nat.repeat M.next t (M.state (M.start u))) := by
    clear holds
    induction t with
    | succ _ ih => exact keeps _ ih
    | zero =>
      refine ⟨code _, fun k => ?_⟩
      by_cases same : k = M.input
      · subst same
        simp only [Nat.repeat, state, start, put_same, List.forall_mem_map]
        simp [input]
      · simp [Nat.repeat, state, start, same]
  match a with
  | .control q v => exact control q (holds.1 ▸ good.1 (Stmt.mem_parts _)) v
  | .cell k none => exact empty k
  | .cell k (some x) => exact good.2 k x (List.mem_of_getElem? holds)

/-- The machine as a process. It rejects when the top of its output is the bit 0. -/
noncomputable def process : Process where
  State := M.State
  Fact := M.Fact
  start u := M.state (M.start u)
  next := M.next
  Holds := M.Holds
  Initial bit := M.Holds (M.state (M.start bit.toList)) 0
  holds_start := by
    rintro u n (_ | ⟨k, _⟩)
    · rfl
    · by_cases same : k = M.input
      · subst same; cases bit : u[n]? <;> simp [Holds, state, start, bit]
      · simp [Holds, state, start, same]
  facts := M.finitely_many_facts.choose
  listed := M.finitely_many_facts.choose_spec
  follows := M.fact_follows
  exclusive := M.fact_exclusive
  rejects := .cell M.output (some (M.outputBits.ofBit false))

end Machine

/-- A polynomial-time test is a process that, from some polynomial time on, shows its verdict. -/
theorem IsPolyTime.exists_process {α : Type} [Codec α] {R : α → Bool} (poly : IsPolyTime R) :
    ∃ (P : Process) (time : Nat → Nat), IsPolynomial time ∧ ∀ a t, time (encode a).length ≤ t →
      (P.At (encode a) t 0 P.rejects ↔ R a = false) := by
  obtain ⟨M, time, halts⟩ := poly
  obtain ⟨labels, isLabel⟩ := M.finiteLabels
  let longest := (labels.map fun l => (M.code l).parts.length).max?.getD 0
  have short (l) : (M.code l).parts.length ≤ longest :=
    List.le_max?_getD_of_mem (List.mem_map.2 ⟨l, isLabel l, rfl⟩)
  refine ⟨M.process, _, (IsPolynomial.polynomial time).mul (.const longest), fun a t late => ?_⟩
  obtain ⟨steps, few, halts⟩ := halts a
  have ended := M.ends_of_after short halts t (Nat.le_trans (Nat.mul_le_mul_right _ few) late)
  change M.Holds (Nat.repeat M.next t (M.state (M.start (encode a)))) 0 (.cell _ _) ↔ _
  rw [ended]
  simp only [Machine.Holds, Machine.state, Machine.finish, put_same, encode, List.map_cons,
    List.getElem?_cons_zero, Option.some.injEq]
  exact ⟨fun same => by simpa [M.outputBits.toBit_ofBit] using congrArg M.outputBits.toBit same,
    congrArg _⟩

end Mineproof.Complexity
