module
public import Mineproof.Theorems.Time.Loops

/-! # Lists and options in polynomial time -/

@[expose] public section
namespace Mineproof.Complexity
variable {α β ε : Type} [Rep α] [Rep β] [Rep ε]

namespace Fast
variable {l m : ε → List α}

theorem reverseOnto (hl : Fast l) (hm : Fast m) : Fast fun e => (l e).reverse ++ m e :=
  (foldl_grow (step := fun _ s x => x :: s) (growth := fun p => 2 * size p.2 + 1)
    (.linear 2 fun (_, _) => by simp; omega) (by simp [Nat.add_comm])
    (by fast) hm hl).congr (by simp)

theorem reverse (hl : Fast l) : Fast fun e => (l e).reverse :=
  (hl.reverseOnto (const [])).congr (by simp)

theorem append (hl : Fast l) (hm : Fast m) : Fast fun e => l e ++ m e :=
  (hl.reverse.reverseOnto hm).congr (by simp)

/-- A loop over a list needs no bound: each item adds only what a fast function makes of it. -/
theorem flatMap {f : ε → α → List β} (hl : Fast l) (hf : Fast fun p : ε × α => f p.1 p.2) :
    Fast fun e => (l e).flatMap (f e) :=
  (foldl_grow (step := fun e s x => s ++ f e x) hf.size_bounded (by simp)
    (by fast [append, hf.comp₂]) (const []) hl).congr (by simp [List.flatMap_def])

theorem map {f : ε → α → β} (hl : Fast l) (hf : Fast fun p : ε × α => f p.1 p.2) :
    Fast fun e => (l e).map (f e) :=
  (hl.flatMap (f := fun e x => [f e x]) (by fast)).congr (by simp [List.map_eq_flatMap])

theorem filter {f : ε → α → Bool} (hl : Fast l) (hf : Fast fun p : ε × α => f p.1 p.2) :
    Fast fun e => (l e).filter (f e) :=
  (hl.flatMap (f := fun e x => if f e x then [x] else []) (by fast)).congr fun e => by
    induction l e <;> grind

theorem any {f : ε → α → Bool} (hl : Fast l) (hf : Fast fun p : ε × α => f p.1 p.2) :
    Fast fun e => (l e).any (f e) :=
  (hl.filter hf).isEmpty.not.congr fun e => by induction l e <;> grind

theorem all {f : ε → α → Bool} (hl : Fast l) (hf : Fast fun p : ε × α => f p.1 p.2) :
    Fast fun e => (l e).all (f e) :=
  (hl.any (f := fun e x => !f e x) hf.not).not.congr (by simp [List.all_eq_not_any_not])

/-- A loop over a fixed list, of any type, is unrolled. -/
theorem unroll {ι : Type} {items : List ι} {f : ε → ι → List β} (each : ∀ x, Fast fun e => f e x) :
    Fast fun e => items.flatMap (f e) := by
  induction items with
  | nil => exact const []
  | cons x _ ih => exact (each x).append ih

end Fast

theorem Decides.all {l : ε → List α} {P : ε → α → Prop} (hl : Fast l)
    (hP : Decides fun p : ε × α => P p.1 p.2) : Decides fun e => ∀ x ∈ l e, P e x := by
  classical exact (hl.all (f := fun e x => decide (P e x)) hP.fast).decides (by simp)

/-- A type whose equality is decided in polynomial time. -/
class FastEq (α : Type) [Rep α] : Prop where
  equal : Decides fun p : α × α => p.1 = p.2

theorem Decides.eq [FastEq α] {f g : ε → α} (hf : Fast f) (hg : Fast g) :
    Decides fun e => f e = g e := FastEq.equal.comp₂ hf hg

instance : FastEq Bool :=
  ⟨Fast.decides (c := fun p : Bool × Bool => bif p.1 then p.2 else !p.2) (by simp) (by fast)⟩

instance [FastEq α] [FastEq β] : FastEq (α × β) :=
  ⟨.congr (fun _ => Prod.ext_iff.symm) (by fast [Decides.eq])⟩

theorem Decides.mem [FastEq α] {f : ε → α} {l : ε → List α} (hf : Fast f) (hl : Fast l) :
    Decides fun e => f e ∈ l e :=
  (Decides.all (P := fun e x => ¬x = f e) hl (by fast [Decides.eq, hf.comp])).not.congr (by simp)

fast_rules Fast.reverse, Fast.append, Fast.flatMap, Fast.map, Fast.filter, Fast.any, Fast.all,
  Decides.all, Decides.mem, Fast.isTrue, Decides.eq

theorem Fast.block {x : ε → Bits} (hx : Fast x) : Fast fun e => block (x e) := by
  unfold Mineproof.block; fast

/-! ## Options -/

namespace Fast
variable {o : ε → Option α}

theorem toList (ho : Fast o) : Fast fun e => (o e).toList := ho.cast fun _ => rfl
theorem ofToList (ho : Fast fun e => (o e).toList) : Fast o := ho.cast fun _ => rfl
theorem some {f : ε → α} (hf : Fast f) : Fast fun e => some (f e) := ofToList (hf.cons (const []))

theorem bind {f : ε → α → Option β} (ho : Fast o) (hf : Fast fun p : ε × α => f p.1 p.2) :
    Fast fun e => (o e).bind (f e) :=
  ofToList ((ho.toList.flatMap (f := fun e x => (f e x).toList) hf.toList).congr fun e => by
    cases o e <;> simp)

theorem optionAny {f : ε → α → Bool} (ho : Fast o) (hf : Fast fun p : ε × α => f p.1 p.2) :
    Fast fun e => (o e).any (f e) := (ho.toList.any hf).congr fun e => by cases o e <;> simp

theorem head? {l : ε → List α} (hl : Fast l) : Fast fun e => (l e).head? :=
  (hl.isEmpty.cond (const none) (hl.headD (const filler)).some).congr fun e => by cases l e <;> rfl

/-- A function on a type of three values is a table, so it is fast. -/
theorem ofTable (table : Option Bool → α) : Fast table :=
  congr (f := fun o => bif o.toList.isEmpty then table none else
    bif o.toList.headD false then table true else table false)
    (by rintro (_ | _ | _) <;> rfl) (by fast [toList])

end Fast

fast_rules Fast.toList, Fast.some, Fast.bind, Fast.optionAny, Fast.block

/-! ## Comparing lists -/

instance [FastEq α] : FastEq (List α) := by
  classical
  refine ⟨Fast.decides (c := fun s : List α × List α => decide (s.1 = s.2)) (by simp) ?_⟩
  exact .tailRec
    (test := fun (l, m) => !l.isEmpty && !m.isEmpty && l.headD filler = m.headD filler)
    (step := fun (l, m) => (l.tail, m.tail))
    (out := fun (l, m) => l.isEmpty && m.isEmpty)
    (weight := size) (bounded := .self)
    (each := by rintro ⟨_ | _, _ | _⟩ <;> simp <;> grind)

/-- If a relation is decided fast, so is whether it holds between each item and all later ones. -/
theorem Decides.pairwise {R : α → α → Prop} {l : ε → List α}
    (hR : Decides fun p : α × α => R p.1 p.2) (hl : Fast l) :
    Decides fun e => (l e).Pairwise R := by
  classical
  have all : Fast fun l : List α => decide (l.Pairwise R) := by
    refine .tailRec
      (test := fun l => !l.isEmpty && l.tail.all fun later => R (l.headD filler) later)
      (step := fun l => l.tail) (out := fun l => l.isEmpty)
      (weight := size) (bounded := .self) (each := ?_) (htest := by fast [hR.comp₂ (R := R)])
    rintro (_ | ⟨first, rest⟩)
    · simp
    · simp only [List.pairwise_cons, List.isEmpty_cons, List.tail_cons, List.headD_cons, size_cons]
      grind
  exact (all.comp hl).decides (by simp)

theorem Decides.nodup [FastEq α] {l : ε → List α} (hl : Fast l) : Decides fun e => (l e).Nodup :=
  .pairwise (by fast) hl

fast_rules Decides.nodup

end Mineproof.Complexity
