module
public import Mineproof.Reduction.Formula
public import Mineproof.Theorems.CookLevin.Variables
public import Mineproof.Theorems.Time.Unary

/-!
# The clauses of the tableau

Five groups of clauses say that the variables hold a witness and the run on it, and that the run
does not reject. Each group is followed by a lemma that says in plain logic what it asks.
-/

@[expose] public noncomputable section
namespace Mineproof.Complexity
open Classical

/-- The assignment makes a literal of each clause true. -/
def Meets (v : Assignment) (clauses : List Clause) : Prop :=
  ∀ clause ∈ clauses, ∃ literal ∈ clause, v literal.1 = literal.2

section
variable {v : Assignment} {first second : List Clause}

theorem meets_append : Meets v (first ++ second) ↔ Meets v first ∧ Meets v second :=
  List.forall_mem_append

theorem meets_flatMap {α : Type} {items : List α} {f : α → List Clause} :
    Meets v (items.flatMap f) ↔ ∀ item ∈ items, Meets v (f item) := List.forall_mem_flatMap
end

variable (P : Process) (front : Bits) (m T : Nat) (v : Assignment)

/-- The witness has some length. -/
def someLength : List Clause := [(List.range (m + 1)).map fun l => (lengthVar l, true)]

theorem meets_someLength : Meets v (someLength m) ↔ ∃ l ≤ m, v (lengthVar l) := by
  simp only [Meets, someLength, List.forall_mem_singleton, List.mem_map, List.mem_range,
    Nat.lt_succ_iff]
  exact ⟨fun ⟨_, ⟨l, short, same⟩, met⟩ => ⟨l, short, by subst same; exact met⟩,
    fun ⟨l, short, met⟩ => ⟨_, ⟨l, short, rfl⟩, met⟩⟩

/-- It has no second length, and its bits past that length are false. -/
def nothingBeyond : List Clause :=
  (List.range m).flatMap fun j => (List.range (j + 1)).flatMap fun l =>
    [[(lengthVar l, false), (lengthVar (j + 1), false)],
      [(lengthVar l, false), (witnessVar front j, false)]]

theorem meets_nothingBeyond : Meets v (nothingBeyond front m) ↔
    ∀ j < m, ∀ l ≤ j, v (lengthVar l) → ¬v (lengthVar (j + 1)) ∧ ¬v (witnessVar front j) := by
  simp only [nothingBeyond, meets_flatMap, List.mem_range, Nat.lt_succ_iff]
  refine forall₂_congr fun j _ => forall₂_congr fun l _ => ?_
  simp [Meets]; grind

namespace Process

/-- At time 0, each depth has the facts that the input gives it. -/
def firstFacts : List Clause :=
  (List.range (m + 1)).flatMap fun l => (List.range (T + 1)).flatMap fun i =>
    [false, true].flatMap fun b => P.facts.flatMap fun a =>
      if P.Initial (front ++ encode (List.replicate l b))[i]? a
      then [[(lengthVar l, false), (bitVar i, !b), (P.factVar 0 i a, true)]] else []

theorem meets_firstFacts : Meets v (P.firstFacts front m T) ↔
    ∀ l ≤ m, ∀ i ≤ T, ∀ a ∈ P.facts, v (lengthVar l) →
      P.Initial (front ++ encode (List.replicate l (v (bitVar i))))[i]? a →
        v (P.factVar 0 i a) := by
  simp only [firstFacts, meets_flatMap, List.mem_range, Nat.lt_succ_iff]
  refine forall₂_congr fun l _ => forall₂_congr fun i _ => ?_
  cases bit : v (bitVar i) <;> simp [Meets] <;> grind

/-- Each rule applies at each time and depth, as long as its result can still reach the top. -/
def laterFacts : List Clause :=
  (List.range T).flatMap fun t => (List.range T).flatMap fun i => P.rules.flatMap fun r =>
    if t + r.target.depth i < T then
      [[(P.factVar t 0 r.head, false), (P.factVar t (r.source.depth i) r.side, false),
        (P.factVar (t + 1) (r.target.depth i) r.result, true)]]
    else []

theorem meets_laterFacts : Meets v (P.laterFacts T) ↔
    ∀ t < T, ∀ i < T, ∀ r ∈ P.rules, t + r.target.depth i < T → v (P.factVar t 0 r.head) →
      v (P.factVar t (r.source.depth i) r.side) →
        v (P.factVar (t + 1) (r.target.depth i) r.result) := by
  simp only [laterFacts, meets_flatMap, List.mem_range]
  refine forall₂_congr fun t _ => forall₂_congr fun i _ => forall₂_congr fun r _ => ?_
  split <;> simp [Meets, *]; grind

/-- No two facts that clash are both true. Without this, a false fact could be set either way. -/
def noClash : List Clause :=
  (List.range (T + 1)).flatMap fun t => (List.range (T + 1)).flatMap fun i =>
    P.clashes.flatMap fun p => [[(P.factVar t i p.1, false), (P.factVar t i p.2, false)]]

theorem meets_noClash : Meets v (P.noClash T) ↔
    ∀ t ≤ T, ∀ i ≤ T, ∀ p ∈ P.clashes, v (P.factVar t i p.1) → ¬v (P.factVar t i p.2) := by
  simp only [noClash, meets_flatMap, List.mem_range, Nat.lt_succ_iff]
  refine forall₂_congr fun t _ => forall₂_congr fun i _ => forall₂_congr fun r _ => ?_
  simp [Meets]; grind

/-- On `front` and a witness of at most `m` bits, the process does not reject at time `T`. -/
def tableau : List Clause :=
  someLength m ++ nothingBeyond front m ++ P.firstFacts front m T ++ P.laterFacts T ++
    P.noClash T ++ [[(P.factVar T 0 P.rejects, false)]]

theorem meets_tableau : Meets v (P.tableau front m T) ↔
    Meets v (someLength m) ∧ Meets v (nothingBeyond front m) ∧ Meets v (P.firstFacts front m T) ∧
      Meets v (P.laterFacts T) ∧ Meets v (P.noClash T) ∧ ¬v (P.factVar T 0 P.rejects) := by
  have last (x) : Meets v [[(x, false)]] ↔ ¬v x := by simp [Meets]
  simp only [tableau, meets_append, and_assoc, last]

open Unary in
/-- The tableau and its live variables take polynomial time, given `m` and `T` in unary. -/
theorem fast_tableau : Fast fun p : Bits × Nat × Nat =>
    (P.tableau p.1 p.2.1 p.2.2, P.live p.1 p.2.1 p.2.2) := by
  have depth {ε : Type} [Rep ε] {f : ε → Nat} (p : Place) (hf : Fast f) :
      Fast fun e => p.depth (f e) := by cases p <;> simp only [Place.depth] <;> fast
  have initial {ε : Type} [Rep ε] {f : ε → Option Bool} (x) (hf : Fast f) :
      Decides fun e => P.Initial (f e) x :=
    ⟨(Fast.ofTable fun o => decide (P.Initial o x)).comp hf⟩
  delta tableau someLength nothingBeyond firstFacts laterFacts noClash live witnessVar
  delta factVar lengthVar bitVar pairNat
  simp only [encode]
  fast [Fast.unroll fun _ => ?_, depth, initial]

end Process

end Mineproof.Complexity
