module
public import Mineproof.Theorems.Codec
public import Mineproof.Theorems.Time.Program

/-!
# The few programs that are written by hand

They move, clear, copy, split and join strings, each in linear time.
-/

@[expose] public section
namespace Mineproof.Complexity

/-- Proves two register files equal, if they differ at most in the first four registers. -/
macro "same_registers" : tactic =>
  `(tactic| (funext r; rcases r with _ | _ | _ | _ | r <;>
    simp [Registers.set, Registers.cons, registers]))

/-- The same run, with its registers written in another way. -/
theorem Exec.cast {p s s' t z z'} (run : Exec p s s' t) (first : s = z := by same_registers)
    (last : s' = z' := by same_registers) : Exec p z z' t := first ▸ last ▸ run

/-- Empties a register, and runs the body for each bit. -/
def Program.forEach (r : Nat) (body : Bool → Program) : Program := .loop r (fun _ => true) body

/-- `state todo seen` describes the registers when the bits `seen`, latest first, are done. -/
theorem Exec.forEach {r body c} (state : Bits → Bits → Registers) (holds : ∀ x y, state x y r = x)
    (each : ∀ b x y, Exec (body b) ((state (b :: x) y).set r x) (state x (b :: y)) c) (x y) :
    Exec (.forEach r body) (state x y) (state [] (x.reverse ++ y)) ((c + 1) * x.length + 1) := by
  induction x generalizing y with
  | nil =>
    exact (Exec.stop (by simp [holds])).cast rfl
      (by funext j; simp +contextual [Registers.set, holds])
  | cons b x ih =>
    rw [List.reverse_cons, List.append_assoc]
    exact (Exec.turn (b := b) (by simp [holds]) rfl (by simpa [holds] using each b x y)
      (ih _)).wait (by simp [Nat.mul_add]; omega)

/-- Empties register `a` onto `b`, which reverses its bits. -/
def Program.move (a b : Nat) : Program := .forEach a (.push b)

theorem Exec.move (a b) (s : Registers) (ne : a ≠ b := by decide) :
    Exec (.move a b) s ((s.set b ((s a).reverse ++ s b)).set a []) (2 * (s a).length + 1) :=
  (Exec.forEach (fun x y => (s.set b y).set a x) (by simp [Registers.set])
    (fun _ _ _ => Exec.push.cast rfl (by funext j; grind [Registers.set])) (s a) (s b)).cast
    (by funext j; grind [Registers.set]) rfl

/-- Emptying a register takes linear time. -/
theorem Exec.clear (a) (s : Registers) :
    Exec (.forEach a fun _ => .skip) s (s.set a []) (2 * (s a).length + 1) :=
  (Exec.forEach (fun x _ => s.set a x) (by simp [Registers.set])
    (fun _ _ _ => Exec.skip.cast rfl (by funext j; grind [Registers.set])) (s a) []).cast
    (by funext j; grind [Registers.set]) rfl

/-- The first block and what follows it. It never fails. -/
def unblock : Bits → Bits × Bits
  | [] | [true] => ([], [])
  | false :: rest => ([], rest)
  | true :: b :: rest => (b :: (unblock rest).1, (unblock rest).2)

@[simp] theorem unblock_block (x y) : unblock (block x ++ y) = (x, y) := by
  induction x <;> simp [unblock, *]

theorem length_unblock (x) : (unblock x).1.length + (unblock x).2.length ≤ x.length := by
  fun_induction unblock x <;> simp <;> omega

/-- Moves the first block of register 0 onto register 1. -/
def Program.unblock : Program :=
  .loop 0 id fun _ => .pop 0 fun | none => .skip | some b => .push 1 b

/-- Splitting off a block takes linear time. -/
theorem Exec.unblock (x y) : Exec .unblock (registers [x, y])
    (registers [(unblock x).2, (unblock x).1.reverse ++ y]) (3 * x.length + 1) := by
  fun_induction Complexity.unblock x generalizing y with
  | case1 | case3 => exact ((Exec.stop (by rfl)).cast rfl).wait (by omega)
  | case2 => exact (Exec.turn (b := true) (by rfl) rfl (.pop .skip) (.stop (by rfl))).cast rfl
  | case4 b rest ih =>
    exact (Exec.turn (b := true) (by rfl) rfl (.pop .push) (ih (b :: y)).cast).wait (by simp; omega)

/-- Turns `x` in register 0 into two copies, in registers 0 and 1. -/
def Program.copy : Program := .seq (.move 0 2) (.forEach 2 fun b => .seq (.push 0 b) (.push 1 b))

theorem Exec.copy (x) : Exec .copy (registers [x]) (registers [x, x]) (6 * x.length + 3) := by
  have write := Exec.forEach (r := 2) (body := fun b => .seq (.push 0 b) (.push 1 b))
    (fun todo seen => registers [seen, seen, todo]) (fun _ _ => rfl)
    (fun _ _ _ => (Exec.push.seq .push).cast rfl) x.reverse []
  exact ((Exec.move 0 2 _).seq write.cast).wait (by simp [registers]; omega)

/-- Turns `x, y` into `y, [], x`. Each string is moved twice, so that it keeps its order. -/
def Program.swap : Program := .seq (.seq (.move 0 3) (.move 3 2)) (.seq (.move 1 3) (.move 3 0))

theorem Exec.swap (x y) :
    Exec .swap (registers [x, y]) (registers [y, [], x]) (4 * (x.length + y.length) + 7) :=
  ((((Exec.move 0 3 (registers [x, y])).seq (.move 3 2 _)).seq
    ((Exec.move 1 3 _).seq (.move 3 0 _))).cast rfl).wait
    (by simp [registers, Registers.set]; omega)

/-- Turns `y, [], x` into the pair of `x` and `y`, in register 0. -/
def Program.pair : Program :=
  .seq (.seq (.move 2 1) (.push 0 false)) (.forEach 1 fun b => .seq (.push 0 b) (.push 0 true))

theorem Exec.pair (x y) :
    Exec .pair (registers [y, [], x]) (registers [block x ++ y]) (6 * x.length + 5) := by
  have write := Exec.forEach (r := 1) (body := fun b => .seq (.push 0 b) (.push 0 true))
    (fun todo seen => registers [block seen ++ y, todo]) (fun _ _ => rfl)
    (fun _ _ _ => (Exec.push.seq .push).cast rfl) x.reverse []
  exact (((Exec.move 2 1 (registers [y, [], x])).seq (.push (r := 0) (b := false))).seq
    write.cast).wait (by simp [registers]; omega)

end Mineproof.Complexity
