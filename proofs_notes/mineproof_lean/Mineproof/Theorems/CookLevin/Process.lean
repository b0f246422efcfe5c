module
public import Mineproof.Codec

/-!
# Processes

Cook-Levin needs little of a machine, and a `Process` is that little. Its state is described by
*facts* at each depth. Only finitely many facts ever hold, and each follows from two facts of the
instant before. So a fixed list of rules says all that the process does.
-/

@[expose] public noncomputable section
namespace Mineproof.Complexity
open Classical

/-- A depth, relative to some depth `i`. -/
inductive Place | top | here | below

def Place.depth : Place → Nat → Nat
  | top, _ => 0
  | here, i => i
  | below, i => i + 1

/-- "If `head` holds at the top and `side` at `source`, then `result` holds next at `target`." -/
structure Rule (Fact : Type) where
  (head side result : Fact)
  (source target : Place)

/-- What the rule says is true of every state and depth. -/
def Rule.Valid {State Fact : Type} (next : State → State) (Holds : State → Nat → Fact → Prop)
    (r : Rule Fact) : Prop := ∀ c i, Holds c 0 r.head → Holds c (r.source.depth i) r.side →
  Holds (next c) (r.target.depth i) r.result

structure Process where
  (State Fact : Type)
  start : Bits → State
  next : State → State
  /-- `Holds c n a` says that in state `c` the fact `a` is true at depth `n`. -/
  Holds : State → Nat → Fact → Prop
  /-- The facts that are true at first, at a depth where the input has this bit or none. -/
  Initial : Option Bool → Fact → Prop
  holds_start : ∀ u n a, Holds (start u) n a ↔ Initial u[n]? a
  facts : List Fact
  /-- Every fact that ever holds is one of `facts`. -/
  listed : ∀ u t n a, Holds (Nat.repeat next t (start u)) n a → a ∈ facts
  /-- Each true fact follows by a valid rule from two true facts, at most one place deeper. -/
  follows : ∀ c n z, Holds (next c) n z → ∃ a b p q, ∃ i ≤ n, Place.depth q i = n ∧ Holds c 0 a ∧
    Holds c (Place.depth p i) b ∧ Rule.Valid next Holds ⟨a, b, z, p, q⟩
  /-- Each false fact is ruled out by a true one. -/
  exclusive : ∀ c n a, ¬Holds c n a → ∃ b, Holds c n b ∧ ∀ c n, Holds c n a → ¬Holds c n b
  /-- The fact at the top that means NO. -/
  rejects : Fact

namespace Process
variable (P : Process)

/-- `P.At u t n a` says that on input `u`, at time `t`, the fact `a` is true at depth `n`. -/
def At (u : Bits) (t : Nat) := P.Holds (Nat.repeat P.next t (P.start u))

/-- All the valid rules about listed facts. It is a constant of the reduction, never computed. -/
def rules : List (Rule P.Fact) :=
  (P.facts.flatMap fun a => P.facts.flatMap fun b => P.facts.flatMap fun z =>
    [Place.top, .here, .below].flatMap fun p => [Place.top, .here, .below].map fun q =>
      Rule.mk a b z p q).filter fun r => r.Valid P.next P.Holds

theorem mem_rules {r} : r ∈ P.rules ↔
    r.head ∈ P.facts ∧ r.side ∈ P.facts ∧ r.result ∈ P.facts ∧ r.Valid P.next P.Holds := by
  have place (p : Place) : p ∈ [Place.top, .here, .below] := by cases p <;> simp
  cases r
  simp only [rules, List.mem_filter, List.mem_flatMap, List.mem_map, place]
  grind

/-- The two facts never hold together. -/
def Clash (a b : P.Fact) : Prop := ∀ c n, P.Holds c n a → ¬P.Holds c n b

/-- All the pairs of listed facts that clash. -/
def clashes : List (P.Fact × P.Fact) :=
  (P.facts.flatMap fun a => P.facts.map (a, ·)).filter fun p => P.Clash p.1 p.2

end Process

end Mineproof.Complexity
