module
public import Mineproof.Complexity.NPComplete
public import Mineproof.Theorems.Time.Program

/-!
# Every program is a machine

A label of the machine is the list of programs that are still to run. Only finitely many such lists
come up, and each register becomes a stack.
-/

@[expose] public section
namespace Mineproof.Complexity


/-- The label after one step, given what came off the register, if anything. -/
def follow : List Program → Option Bool → List Program
  | [], _ => []
  | .skip :: k, _ | .push .. :: k, _ | .loop .. :: k, none => k
  | .seq p q :: k, _ => p :: q :: k
  | .pop _ next :: k, top => next top :: k
  | .loop r again body :: k, some b => if again b then body b :: .loop r again body :: k else k

/-- The register that the next step works on. -/
def register : List Program → Nat
  | .push r _ :: _ | .pop r _ :: _ | .loop r .. :: _ => r
  | _ => 0

/-- Every label that can come up while the program runs with `k` still to follow. -/
def Program.labels (k : List Program) : Program → List (List Program)
  | skip => [skip :: k]
  | push r b => [push r b :: k]
  | seq p q => (seq p q :: k) :: (p.labels (q :: k) ++ q.labels k)
  | pop r next => (pop r next :: k) ::
    ((next none).labels k ++ (next (some false)).labels k ++ (next (some true)).labels k)
  | loop r again body => (loop r again body :: k) ::
    ((body false).labels (loop r again body :: k) ++ (body true).labels (loop r again body :: k))

theorem Program.mem_labels (p : Program) (k) : p :: k ∈ p.labels k := by
  cases p <;> simp [labels]

/-- A step stays among the program's labels until the program is done. -/
theorem Program.follow_mem {p : Program} {k l} (top) (listed : l ∈ p.labels k) :
    follow l top = k ∨ follow l top ∈ p.labels k := by
  induction p generalizing k with
  | skip | push => simp_all [labels, follow]
  | seq p q => grind [labels, follow, mem_labels]
  | pop | loop => rcases top with _ | _ | _ <;> grind [labels, follow, mem_labels]

/-- Two runs of a machine, one after the other, make one run. -/
theorem after_add {K Λ σ : Type} {Γ : K → Type} [DecidableEq K] {code : Λ → Stmt Γ Λ σ}
    {m n c c' c''} (first : after code m c = some c') (second : after code n c' = some c'') :
    after code (n + m) c = some c'' := by
  induction m generalizing c with
  | zero => cases first; exact second
  | succ m ih =>
    obtain ⟨l, running, rest⟩ := Option.bind_eq_some_iff.1 first
    exact Option.bind_eq_some_iff.2 ⟨l, running, ih rest⟩

/-- Finitely many labels that lead only to each other, and use registers up to `last`. -/
structure Labels where
  all : List (List Program)
  last : Nat
  closed : ∀ l ∈ all, ∀ top, follow l top ∈ all
  within : ∀ l ∈ all, register l ≤ last

namespace Labels
variable (L : Labels)

/-- The instruction at a label. The memory holds the bit that was popped last. -/
def code (l : {l // l ∈ L.all}) :
    Stmt (fun _ : Fin (L.last + 1) => Bool) {l // l ∈ L.all} (Option Bool) :=
  let r : Fin (L.last + 1) := ⟨register l, Nat.lt_succ_of_le (L.within _ l.2)⟩
  let jump := .goto fun top => ⟨follow l top, L.closed _ l.2 top⟩
  match l.1 with
  | [] => .load (fun _ => none) .halt
  | .skip :: _ | .seq .. :: _ => jump
  | .push _ b :: _ => .push r (fun _ => b) jump
  | .pop .. :: _ | .loop .. :: _ => .pop r (fun _ top => top) jump

theorem put_eq {n} (s : Registers) (r : Fin n) (x) :
    put (Γ := fun _ => Bool) (fun j : Fin n => s j) r x = fun j : Fin n => s.set r x j := by
  funext j; by_cases same : j = r
  · subst same; simp [put, Registers.set]
  · simp [put, Registers.set, same, Fin.val_inj]

/-- The machine goes from one label and registers to the others in at most `t` steps. -/
def Leads (l : List Program) (s : Registers) (l' : List Program) (s' : Registers) (t : Nat) :
    Prop :=
  ∀ (listed : l ∈ L.all) v, ∃ (listed' : l' ∈ L.all) (v' : _), ∃ n ≤ t,
    after L.code n ⟨some ⟨l, listed⟩, v, fun j => s j⟩ =
      some ⟨some ⟨l', listed'⟩, v', fun j => s' j⟩

variable {L} in
theorem Leads.trans {l s l' s' l'' s'' t u w} (first : L.Leads l s l' s' t)
    (second : L.Leads l' s' l'' s'' u) (le : t + u ≤ w := by omega) : L.Leads l s l'' s'' w := by
  intro listed v
  obtain ⟨listed, v, m, _, one⟩ := first listed v
  obtain ⟨listed, v, n, _, two⟩ := second listed v
  exact ⟨listed, v, n + m, by omega, after_add one two⟩

/-- What the first step of a program does to the registers. -/
def effect (s : Registers) : Program → Registers
  | .skip | .seq .. => s
  | .push r b => s.set r (b :: s r)
  | .pop r _ | .loop r .. => s.set r (s r).tail

/-- One step of the machine is the first step of the program. -/
theorem leads_step (p k) (s : Registers) :
    L.Leads (p :: k) s (follow (p :: k) (s (register (p :: k))).head?) (effect s p) 1 := by
  intro listed v
  refine ⟨L.closed _ listed _, ?_⟩
  cases p
  case skip | seq => exact ⟨v, 1, Nat.le_refl _, rfl⟩
  case push =>
    exact ⟨v, 1, Nat.le_refl _, congrArg (fun s => some (Config.mk _ _ s)) (put_eq s _ _)⟩
  case pop r _ | loop r _ _ =>
    exact ⟨(s r).head?, 1, Nat.le_refl _, congrArg (fun s => some (Config.mk _ _ s)) (put_eq s _ _)⟩

/-- The machine does what the program does, in no more steps. -/
theorem leads_of_exec {p s s' t} (run : Exec p s s' t) (k) : L.Leads (p :: k) s k s' t := by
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

end Labels

/-- Every program is a machine, which takes one step more. -/
theorem Program.exists_machine (p : Program) : ∃ M : Machine, ∀ x y t,
    Exec p (registers [x]) (registers [y]) t →
      ∃ steps ≤ t + 1, after M.code steps (M.start x) = some (M.finish y) := by
  let last := (([] :: p.labels []).map register).max?.getD 0
  let L : Labels := {
    all := [] :: p.labels [], last
    within := fun _ listed => List.le_max?_getD_of_mem (List.mem_map_of_mem listed)
    closed := List.forall_mem_cons.2
      ⟨fun _ => .head _, fun _ listed top => List.mem_cons.2 (follow_mem top listed)⟩ }
  have main : [p] ∈ L.all := List.mem_cons_of_mem _ (p.mem_labels [])
  let bits : TwoSymbols Bool := ⟨id, id, fun _ => rfl, fun _ => rfl⟩
  refine ⟨{
    K := Fin (last + 1), Λ := _, σ := _, Γ := _, input := 0, output := 0, code := L.code
    finiteStacks := ⟨_, List.mem_finRange⟩, finiteLabels := ⟨_, List.mem_attach _⟩
    finiteMemory := ⟨[none, some false, some true], by rintro (_ | _ | _) <;> simp⟩
    inputBits := bits, outputBits := bits, main := ⟨_, main⟩, blank := none }, fun x y t run => ?_⟩
  have alone (x : Bits) : put (Γ := fun _ : Fin (last + 1) => Bool) (fun _ => []) 0 (x.map id) =
      fun j : Fin (last + 1) => registers [x] j := by
    rw [Labels.put_eq (fun _ => [])]
    funext ⟨j, _⟩; cases j <;> simp [Registers.set, registers]
  obtain ⟨_, v, n, le, reaches⟩ := L.leads_of_exec run [] main none
  refine ⟨1 + n, by omega, ?_⟩
  simp only [Machine.start, Machine.finish, bits, alone]
  exact after_add reaches rfl

end Mineproof.Complexity
