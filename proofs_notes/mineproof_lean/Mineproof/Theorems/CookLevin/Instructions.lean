module
public import Mineproof.Complexity.NPComplete

/-!
# One instruction at a time

One step of a `Machine` runs a whole statement, which may reach deep into the stacks. Cut into
single instructions, it moves each stack by at most one place. A halted machine stays as it is, so
its answer can be read at any time that is late enough.
-/

@[expose] public section
namespace Mineproof.Complexity


/-- The statement, and all those that can be left of it part of the way through. -/
def Stmt.parts {K Λ σ : Type} {Γ : K → Type} (q : Stmt Γ Λ σ) : List (Stmt Γ Λ σ) :=
  q :: match q with
  | push _ _ rest | peek _ _ rest | pop _ _ rest | load _ rest => rest.parts
  | branch _ yes no => yes.parts ++ no.parts
  | goto _ | halt => []

theorem Stmt.mem_parts {K Λ σ : Type} {Γ : K → Type} (q : Stmt Γ Λ σ) : q ∈ q.parts := by
  cases q <;> simp [parts]

section
variable {K : Type} {Γ : K → Type} [DecidableEq K] {s : ∀ k, List (Γ k)} {k j : K} {x : List (Γ k)}
@[simp] theorem put_same : put s k x k = x := by simp [put]
@[simp] theorem put_other (ne : j ≠ k) : put s k x j = s j := by simp [put, ne]
end

namespace Machine
variable (M : Machine)

/-- The machine in the middle of a step. -/
structure State where
  todo : Stmt M.Γ M.Λ M.σ
  memory : M.σ
  stacks : ∀ k, List (M.Γ k)

/-- One instruction. A halted machine stays as it is. -/
def next : M.State → M.State
  | ⟨.push k symbol rest, v, s⟩ => ⟨rest, v, put s k (symbol v :: s k)⟩
  | ⟨.peek k note rest, v, s⟩ => ⟨rest, note v (s k)[0]?, s⟩
  | ⟨.pop k note rest, v, s⟩ => ⟨rest, note v (s k)[0]?, put s k (s k).tail⟩
  | ⟨.load change rest, v, s⟩ => ⟨rest, change v, s⟩
  | ⟨.branch test yes no, v, s⟩ => ⟨if test v then yes else no, v, s⟩
  | ⟨.goto label, v, s⟩ => ⟨M.code (label v), v, s⟩
  | ⟨.halt, v, s⟩ => ⟨.halt, v, s⟩

/-- The state in which a step begins. -/
def state (c : Config M.Γ M.Λ M.σ) : M.State := ⟨c.label.elim .halt M.code, c.memory, c.stacks⟩

/-- From time `t` on, the run from `c` stays at `last`. -/
def Ends (c last : M.State) (t : Nat) : Prop := ∀ u, t ≤ u → Nat.repeat M.next u c = last

variable {M} in
theorem Ends.back {c last t u} (ends : M.Ends (M.next c) last t) (lt : t < u) :
    M.Ends c last u := by
  have swap (n) : Nat.repeat M.next (n + 1) c = Nat.repeat M.next n (M.next c) := by
    induction n with
    | zero => rfl
    | succ _ ih => exact congrArg M.next ih
  rintro (_ | n) le
  · omega
  · rw [swap, ends n (by omega)]

/-- A step takes at most as many instructions as its statement has parts. -/
theorem ends_of_run {q : Stmt M.Γ M.Λ M.σ} {v s last t}
    (ends : M.Ends (M.state (q.run v s)) last t) :
    M.Ends ⟨q, v, s⟩ last (t + q.parts.length) := by
  induction q generalizing v s with
  | push _ _ _ ih | load _ _ ih => exact .back (ih ends) (by simp [Stmt.parts])
  | peek _ _ _ ih | pop _ _ _ ih =>
    rw [Stmt.run, List.head?_eq_getElem?] at ends
    exact .back (ih ends) (by simp [Stmt.parts])
  | branch test _ _ yes no =>
    rw [Stmt.run] at ends
    split at ends <;> rename_i h
    · exact .back (by rw [next, if_pos h]; exact yes ends) (by simp [Stmt.parts]; omega)
    · exact .back (by rw [next, if_neg h]; exact no ends) (by simp [Stmt.parts]; omega)
  | goto | halt => exact .back ends (by simp [Stmt.parts])

/-- A run of `n` steps takes at most `n` times as many instructions as the longest statement. -/
theorem ends_of_after {longest} (short : ∀ l, (M.code l).parts.length ≤ longest) {n c y}
    (halts : after M.code n c = some (M.finish y)) :
    M.Ends (M.state c) (M.state (M.finish y)) (n * longest) := by
  induction n generalizing c with
  | zero =>
    cases halts
    intro u _
    induction u with
    | zero => rfl
    | succ _ ih => rw [Nat.repeat, ih (by simp)]; rfl
  | succ n ih =>
    obtain ⟨l, running, rest⟩ := Option.bind_eq_some_iff.1 halts
    intro u le
    rw [state, running]
    exact M.ends_of_run (ih rest) u (by have := short l; rw [Nat.succ_mul] at le; omega)

end Machine

end Mineproof.Complexity
