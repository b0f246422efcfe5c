import Audit.Statement.Normal.Lists
import Audit.Statement.Normal.Quantifiers
import Lean.Meta.Tactic.Delta

/-!
# Cells that are given numbers

A statement may number the board's cells row by row, and ask for a number's row and column. The rules
here put the row and the column first. It may also count a set by numbering its members with `Fin n`.
The rules here ask instead for a list of the members, of length `n` and without repeats.
-/

namespace Mineproof.Audit
open Lean Meta
variable {α β κ : Type} {rows cols n : Nat}

/-! ## Row by row -/

theorem index_eq {y x row col : Nat} (first : x < cols) (second : col < cols) :
    y * cols + x = row * cols + col ↔ y = row ∧ x = col := by
  have one := index_facts 0 cols y x first
  have other := index_facts 0 cols row col second
  exact ⟨fun same => by rw [same] at one; omega, by rintro ⟨rfl, rfl⟩; rfl⟩

@[audit_normal] theorem map_cell_range : (List.range (rows * cols)).map (fun i => (i / cols, i % cols)) =
    (List.range rows).flatMap fun y => (List.range cols).map (y, ·) := by
  induction rows with
  | zero => simp
  | succ rows ih =>
    rw [Nat.succ_mul, List.range_add, List.map_append, ih, List.range_succ, List.flatMap_append, List.flatMap_singleton,
      List.map_map]
    refine congrArg _ (List.map_congr_left fun x inCol => ?_)
    simp only [Function.comp, index_facts 0 cols rows x (List.mem_range.1 inCol)]

theorem exists_index (rows cols : Nat) (P : Nat → Nat → Nat → Prop) :
    (∃ i, i < rows * cols ∧ P i (i / cols) (i % cols)) ↔ ∃ y x, y < rows ∧ x < cols ∧ P (y * cols + x) y x := by
  refine ⟨fun ⟨i, inside, holds⟩ => ?_, fun ⟨y, x, inRow, inCol, holds⟩ => ⟨y * cols + x, ?_⟩⟩
  · have wide : 0 < cols := Nat.pos_of_lt_mul_left inside
    exact ⟨_, _, (Nat.div_lt_iff_lt_mul wide).2 inside, Nat.mod_lt i wide, by rwa [Nat.div_add_mod']⟩
  · simpa only [index_facts rows cols y x inCol] using And.intro inRow holds

theorem forall_index_below (rows cols : Nat) (P : Nat → Nat → Nat → Prop) :
    (∀ i, i < rows * cols → P i (i / cols) (i % cols)) ↔ ∀ y x, y < rows → x < cols → P (y * cols + x) y x := by
  simpa only [not_exists, not_and, Classical.not_not] using not_congr (exists_index rows cols fun i y x => ¬ P i y x)

/-- Replaces a quantifier over `i < rows * cols` by two, if an equation says what the row of `i` is. -/
def splitIndex : Simp.Simproc := fun e => do
  let some (isForall, type, body) ← quantifier? e | return .continue
  unless type == natType do return .continue
  withLocalDeclD `i natType fun i => do
    let said := body.beta #[i]
    let some (bound, rest) := if isForall then said.arrow? else said.and? | return .continue
    let_expr LT.lt _ _ index size := bound | return .continue
    let_expr HMul.hMul _ _ _ _ rows cols := size | return .continue
    unless index == i && !i.occurs size do return .continue
    let (row, col) := (← mkAppM ``HDiv.hDiv #[i, cols], ← mkAppM ``HMod.hMod #[i, cols])
    if (rest.find? fun e => e.eq?.any fun (_, left, right) => left == row || right == row).isNone then return .continue
    let P ← mkLambdaFVars #[i] <| ← function natType fun y => function natType fun x =>
      pure (rest.replace fun e => if e == row then y else if e == col then x else none)
    unless ← isTypeCorrect P do return .continue
    rewriteBy (mkApp3 (mkConst (if isForall then ``forall_index_below else ``exists_index)) rows cols P)

/-! ## The size of a set -/

/-- `f` numbers the values that have the property `P`, each once. -/
def Numbers (P : α → Prop) (f : Fin n → α) : Prop := (∀ i j, f i = f j → i = j) ∧ ∀ a, P a ↔ ∃ i, f i = a

open Code in
theorem exists_numbering [Code α κ] (P : α → Prop) : (∃ f : Fin n → α, Numbers P f) ↔
    ∃ keys : List κ, keys.Nodup ∧ (∀ key, key ∈ keys ↔ ∃ a, code a = key ∧ P a) ∧ keys.length = n := by
  have apart (a b : α) (same : code a = code b) : a = b := Option.some.inj (by rw [← read_code, same, read_code])
  constructor
  · rintro ⟨f, once, onto⟩
    refine ⟨(List.finRange n).map fun i => code (f i), List.pairwise_map.2 ?_, fun key => ?_, by simp⟩
    · exact List.pairwise_iff_getElem.2 fun i j _ _ before same => by
        have := once _ _ (apart _ _ same)
        simp at this
        omega
    · simp only [List.mem_map, List.mem_finRange, true_and, onto]
      exact ⟨fun ⟨i, named⟩ => ⟨_, named, i, rfl⟩, fun ⟨_, named, i, same⟩ => ⟨i, same ▸ named⟩⟩
  · rintro ⟨keys, once, listed, rfl⟩
    obtain ⟨f, named⟩ := Classical.axiomOfChoice fun i : Fin keys.length => (listed keys[i.val]).1 (List.getElem_mem _)
    refine ⟨f, fun i j same => Fin.ext ((List.getElem_inj (h₀ := i.isLt) (h₁ := j.isLt) once).1 ?_),
      fun a => ⟨fun holds => ?_, fun ⟨i, same⟩ => same ▸ (named i).2⟩⟩
    · rw [← (named i).1, same, (named j).1]
    · obtain ⟨i, inside, found⟩ := List.getElem_of_mem ((listed _).2 ⟨a, rfl, holds⟩)
      exact ⟨⟨i, inside⟩, apart _ _ ((named _).1.trans found)⟩

/-- Rewrites `∃ f : Fin n → α, ..` to a claim about a list, if it says that `f` numbers a set. The set is
read off the part that says which values `f` reaches. -/
def listNumbered : Simp.Simproc := fun e => do
  let some (type, body) := e.app2? ``Exists | return .continue
  let some (index, item) := type.arrow?.filter (·.1.isAppOf ``Fin) | return .continue
  unless mentions [``Exists, ``Function.Surjective] body do return .continue
  let found ← liftM (m := MetaM) <| observing? <| withLocalDeclD `f type fun f => do
    let said ← deltaExpand (body.beta #[f]) [``Function.Injective, ``Function.Surjective].contains
    let isReached (e : Expr) := e.isAppOfArity ``Exists 2 && e.getArg! 0 == index && f.occurs e
    let some (.forallE name _ reaches _) := said.find? fun e =>
      e.isForall && e.bindingDomain! == item && !e.hasLooseBVars && (e.find? isReached).isSome | failure
    let P := Expr.lam name item (mkNot (reaches.replace fun e => if isReached e then mkConst ``False else none)) .default
    guard !(f.occurs P)
    let listed ← mkAppOptM ``exists_numbering #[item, none, index.appArg!, none, P]
    let same ← prove (mkIff said (← mkAppM ``Numbers #[P, f])) (close · `(tactic| (unfold Numbers; grind only)))
    let same ← mkExpectedTypeHint same (mkIff (body.beta #[f]) (← mkAppM ``Numbers #[P, f]))
    instantiateMVars (← mkAppM ``Iff.trans #[← mkAppM ``exists_congr #[← mkLambdaFVars #[f] same], listed])
  found.elim (pure .continue) (rewriteBy ·)

/-- There is a bijection between two types. The rules take each way to say so to this, and then to a list. -/
def Matched (α β : Type) : Prop := ∃ (f : α → β) (g : β → α), (∀ a, g (f a) = a) ∧ ∀ b, f (g b) = b

@[audit_normal ↓] theorem inverses_iff :
    (∃ (f : α → β) (g : β → α), (∀ a, g (f a) = a) ∧ ∀ b, f (g b) = b) ↔ Matched α β := .rfl

@[audit_normal ↓] theorem inverses_swapped_iff :
    (∃ (f : α → β) (g : β → α), (∀ b, f (g b) = b) ∧ ∀ a, g (f a) = a) ↔ Matched α β := by
  simp only [Matched, and_comm]

@[audit_normal ↓] theorem bijection_iff :
    (∃ f : α → β, (∀ a a', f a = f a' → a = a') ∧ ∀ b, ∃ a, f a = b) ↔ Matched α β := by
  refine ⟨fun ⟨f, once, onto⟩ => ?_, fun ⟨f, g, left, right⟩ => ⟨f, fun a a' same => ?_, fun b => ⟨_, right b⟩⟩⟩
  · obtain ⟨g, right⟩ := Classical.axiomOfChoice onto
    exact ⟨f, g, fun _ => once _ _ (right _), right⟩
  · rw [← left a, same, left]

@[audit_normal ↓] theorem injective_surjective_iff : (∃ f : α → β, f.Injective ∧ f.Surjective) ↔ Matched α β :=
  bijection_iff

@[audit_normal] theorem fin_matched [Code α κ] : Matched (Fin n) α ↔
    ∃ keys : List κ, keys.Nodup ∧ (∀ key, key ∈ keys ↔ ∃ a : α, Code.code a = key) ∧ keys.length = n := by
  simpa only [← bijection_iff, Numbers, true_iff, and_true] using exists_numbering (n := n) fun _ : α => True

@[audit_normal] theorem matched_fin [Code α κ] : Matched α (Fin n) ↔
    ∃ keys : List κ, keys.Nodup ∧ (∀ key, key ∈ keys ↔ ∃ a : α, Code.code a = key) ∧ keys.length = n :=
  .trans (by constructor <;> exact fun ⟨f, g, left, right⟩ => ⟨g, f, right, left⟩) fin_matched

end Mineproof.Audit
