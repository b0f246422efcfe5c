module
public import Mineproof.Complexity.NPComplete

/-! # Structured programs over registers of bits, and their compilation to a `Machine` -/

@[expose] public section
namespace Mineproof.Complexity

inductive Prog
  | skip
  | push (r : Nat) (bit : Bool)
  | seq (p q : Prog)
  /-- Pops register `r` and goes on according to what came off. -/
  | pop (r : Nat) (next : Option Bool → Prog)
  /-- Pops register `r` and runs the body, until `r` is empty or a bit fails `again`. -/
  | loop (r : Nat) (again : Bool → Bool) (body : Bool → Prog)

abbrev Regs := Nat → Bits

def Regs.set (s : Regs) (r : Nat) (x : Bits) : Regs := fun j => if j = r then x else s j

/-- `Exec p s s' t`: the program takes `s` to `s'` in at most `t` steps. -/
inductive Exec : Prog → Regs → Regs → Nat → Prop
  | skip {s} : Exec .skip s s 1
  | push {s : Regs} {r b} : Exec (.push r b) s (s.set r (b :: s r)) 1
  | seq {p q s s' s'' t u} : Exec p s s' t → Exec q s' s'' u → Exec (.seq p q) s s'' (t + u + 1)
  | pop {r next} {s : Regs} {s' t} :
    Exec (next (s r).head?) (s.set r (s r).tail) s' t → Exec (.pop r next) s s' (t + 1)
  | stop {r again body} {s : Regs} :
    (s r).head?.any again = false → Exec (.loop r again body) s (s.set r (s r).tail) 1
  | turn {r again body b} {s : Regs} {s' s'' t u} : (s r).head? = some b → again b = true →
    Exec (body b) (s.set r (s r).tail) s' t → Exec (.loop r again body) s' s'' u →
    Exec (.loop r again body) s s'' (t + u + 1)
  | wait {p s s' t u} : Exec p s s' t → t ≤ u → Exec p s s' u

theorem Exec.length_le {p s s' t} (run : Exec p s s' t) (j) : (s' j).length ≤ (s j).length + t := by
  induction run <;> grind [Regs.set]

/-- The same program, one register further up. -/
def Prog.shift : Prog → Prog
  | skip => skip
  | push r b => push (r + 1) b
  | seq p q => seq p.shift q.shift
  | pop r next => pop (r + 1) fun top => (next top).shift
  | loop r again body => loop (r + 1) again fun b => (body b).shift

def Regs.cons (x : Bits) (s : Regs) : Regs
  | 0 => x
  | r + 1 => s r

theorem Regs.cons_set (x s r y) : cons x (set s r y) = set (cons x s) (r + 1) y := by
  funext j; cases j <;> simp [cons, set]

theorem Exec.shift {p s s' t} (run : Exec p s s' t) (x) :
    Exec p.shift (s.cons x) (s'.cons x) t := by
  induction run with
  | skip => exact .skip
  | push => rw [Regs.cons_set]; exact .push
  | seq _ _ first second => exact first.seq second
  | pop _ ih => rw [Regs.cons_set] at ih; exact .pop ih
  | stop over => rw [Regs.cons_set]; exact .stop over
  | turn top again _ _ body rest => rw [Regs.cons_set] at body; exact .turn top again body rest
  | wait _ le ih => exact ih.wait le

/-- The first registers hold these strings, and the others are empty. -/
def regs (xs : List Bits) : Regs := fun r => xs.getD r []

/-! ## Compilation. A label is the list of programs that are still to run. -/

def follow : List Prog → Option Bool → List Prog
  | [], _ => []
  | .skip :: k, _ | .push .. :: k, _ | .loop .. :: k, none => k
  | .seq p q :: k, _ => p :: q :: k
  | .pop _ next :: k, top => next top :: k
  | .loop r again body :: k, some b => if again b then body b :: .loop r again body :: k else k

def register : List Prog → Nat
  | .push r _ :: _ | .pop r _ :: _ | .loop r .. :: _ => r
  | _ => 0

def Prog.labels (k : List Prog) : Prog → List (List Prog)
  | skip => [skip :: k]
  | push r b => [push r b :: k]
  | seq p q => (seq p q :: k) :: (p.labels (q :: k) ++ q.labels k)
  | pop r next => (pop r next :: k) ::
    ((next none).labels k ++ (next (some false)).labels k ++ (next (some true)).labels k)
  | loop r again body => (loop r again body :: k) ::
    ((body false).labels (loop r again body :: k) ++ (body true).labels (loop r again body :: k))

theorem Prog.mem_labels (p : Prog) (k) : p :: k ∈ p.labels k := by cases p <;> simp [labels]

theorem Prog.follow_mem {p : Prog} {k l} (top) (listed : l ∈ p.labels k) :
    follow l top = k ∨ follow l top ∈ p.labels k := by
  induction p generalizing k with
  | skip | push => simp_all [labels, follow]
  | seq p q => grind [labels, follow, mem_labels]
  | pop | loop => rcases top with _ | _ | _ <;> grind [labels, follow, mem_labels]

theorem exists_bound {α : Type} (items : List α) (f : α → Nat) : ∃ n, ∀ a ∈ items, f a ≤ n :=
  ⟨(items.map f).max?.getD 0, fun _ listed => List.le_max?_getD_of_mem (List.mem_map_of_mem listed)⟩

theorem after_add {K Λ σ : Type} {Γ : K → Type} [DecidableEq K] {code : Λ → Stmt Γ Λ σ}
    {m n c c' c''} (first : after code m c = some c') (second : after code n c' = some c'') :
    after code (n + m) c = some c'' := by
  induction m generalizing c with
  | zero => cases first; exact second
  | succ m ih =>
    obtain ⟨l, running, rest⟩ := Option.bind_eq_some_iff.1 first
    exact Option.bind_eq_some_iff.2 ⟨l, running, ih rest⟩

/-- Finitely many labels that lead only to each other, and use registers up to `last`. -/
structure Layout where
  labels : List (List Prog)
  last : Nat
  closed : ∀ l ∈ labels, ∀ top, follow l top ∈ labels
  within : ∀ l ∈ labels, register l ≤ last

namespace Layout
variable (L : Layout)

def code (l : {l // l ∈ L.labels}) :
    Stmt (fun _ : Fin (L.last + 1) => Bool) {l // l ∈ L.labels} (Option Bool) :=
  let r : Fin (L.last + 1) := ⟨register l, Nat.lt_succ_of_le (L.within _ l.2)⟩
  let jump := .goto fun top => ⟨follow l top, L.closed _ l.2 top⟩
  match l.1 with
  | [] => .load (fun _ => none) .halt
  | .skip :: _ | .seq .. :: _ => jump
  | .push _ b :: _ => .push r (fun _ => b) jump
  | .pop .. :: _ | .loop .. :: _ => .pop r (fun _ top => top) jump

theorem put_eq {n} (s : Regs) (r : Fin n) (x) :
    put (Γ := fun _ => Bool) (fun j : Fin n => s j) r x = fun j : Fin n => s.set r x j := by
  funext j; by_cases same : j = r
  · subst same; simp [put, Regs.set]
  · simp [put, Regs.set, same, Fin.val_inj]

def Leads (l : List Prog) (s : Regs) (l' : List Prog) (s' : Regs) (t : Nat) : Prop :=
  ∀ (listed : l ∈ L.labels) v, ∃ (listed' : l' ∈ L.labels) (v' : _), ∃ n ≤ t,
    after L.code n ⟨some ⟨l, listed⟩, v, fun j => s j⟩ =
      some ⟨some ⟨l', listed'⟩, v', fun j => s' j⟩

variable {L} in
theorem Leads.trans {l s l' s' l'' s'' t u w} (first : L.Leads l s l' s' t)
    (second : L.Leads l' s' l'' s'' u) (le : t + u ≤ w := by omega) : L.Leads l s l'' s'' w := by
  intro listed v
  obtain ⟨listed, v, m, _, one⟩ := first listed v
  obtain ⟨listed, v, n, _, two⟩ := second listed v
  exact ⟨listed, v, n + m, by omega, after_add one two⟩

def effect (s : Regs) : Prog → Regs
  | .skip | .seq .. => s
  | .push r b => s.set r (b :: s r)
  | .pop r _ | .loop r .. => s.set r (s r).tail

theorem leads_step (p k) (s : Regs) :
    L.Leads (p :: k) s (follow (p :: k) (s (register (p :: k))).head?) (effect s p) 1 := by
  intro listed v
  refine ⟨L.closed _ listed _, ?_⟩
  cases p
  case skip | seq => exact ⟨v, 1, Nat.le_refl _, rfl⟩
  case push =>
    exact ⟨v, 1, Nat.le_refl _, congrArg (fun s => some (Config.mk _ _ s)) (put_eq s _ _)⟩
  case pop r _ | loop r _ _ =>
    exact ⟨(s r).head?, 1, Nat.le_refl _, congrArg (fun s => some (Config.mk _ _ s)) (put_eq s _ _)⟩

theorem leads {p s s' t} (run : Exec p s s' t) (k) : L.Leads (p :: k) s k s' t := by
  induction run generalizing k with
  | skip | push => exact L.leads_step _ _ _
  | seq _ _ first second =>
    exact (L.leads_step _ _ _).trans ((first _).trans (second k) Nat.le.refl)
  | pop _ ih => exact (L.leads_step _ _ _).trans (ih k)
  | @stop r again body s over =>
    have := L.leads_step (.loop r again body) k s
    cases top : (s r).head? <;> simp_all [follow, register, effect]
  | @turn r again body b s _ _ _ _ top more _ _ first second =>
    have := L.leads_step (.loop r again body) k s
    simp only [register, top, follow, more, if_true] at this
    exact this.trans ((first _).trans (second k) Nat.le.refl)
  | wait _ le ih => exact (ih k).trans (u := 0) fun listed v => ⟨listed, v, 0, Nat.le.refl, rfl⟩

end Layout

/-- Every program is a machine, which takes one step more. -/
theorem Prog.compile (p : Prog) : ∃ M : Machine, ∀ x y t, Exec p (regs [x]) (regs [y]) t →
    ∃ steps ≤ t + 1, after M.code steps (M.start x) = some (M.finish y) := by
  obtain ⟨last, within⟩ := exists_bound ([] :: p.labels []) register
  let L : Layout := ⟨[] :: p.labels [], last, fun l listed top => by
    rcases List.mem_cons.1 listed with rfl | listed
    · simp [follow]
    · exact List.mem_cons.2 (follow_mem top listed), within⟩
  have main : [p] ∈ L.labels := List.mem_cons_of_mem _ (p.mem_labels [])
  let bits : TwoSymbols Bool := ⟨id, id, fun _ => rfl, fun _ => rfl⟩
  refine ⟨{
    K := Fin (last + 1), Λ := _, σ := _, Γ := _, input := 0, output := 0, code := L.code
    finiteStacks := ⟨_, List.mem_finRange⟩, finiteLabels := ⟨_, List.mem_attach _⟩
    finiteMemory := ⟨[none, some false, some true], by rintro (_ | _ | _) <;> simp⟩
    inputBits := bits, outputBits := bits, main := ⟨_, main⟩, blank := none }, fun x y t run => ?_⟩
  have alone (x : Bits) : put (Γ := fun _ : Fin (last + 1) => Bool) (fun _ => []) 0 (x.map id) =
      fun j : Fin (last + 1) => regs [x] j := by
    rw [Layout.put_eq (fun _ => [])]
    funext ⟨j, _⟩; cases j <;> simp [Regs.set, regs]
  obtain ⟨_, v, n, le, reaches⟩ := L.leads run [] main none
  refine ⟨1 + n, by omega, ?_⟩
  simp only [Machine.start, Machine.finish, bits, alone]
  exact after_add reaches rfl

end Mineproof.Complexity
