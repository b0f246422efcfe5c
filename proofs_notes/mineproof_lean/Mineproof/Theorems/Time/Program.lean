module
public import Mineproof.Codec

/-!
# Structured programs

A `Machine` jumps between labels, which makes it hard to join two. A `Program` has sequences and
loops instead. It works on registers of bits, and `Compile.lean` turns it into a machine.
-/

@[expose] public section
namespace Mineproof.Complexity

inductive Program
  | skip
  | push (r : Nat) (bit : Bool)
  | seq (p q : Program)
  /-- Pops register `r` and goes on according to what came off. -/
  | pop (r : Nat) (next : Option Bool → Program)
  /-- Pops register `r` and runs the body, until `r` is empty or a bit fails `again`. -/
  | loop (r : Nat) (again : Bool → Bool) (body : Bool → Program)

/-- Each register is a stack of bits, top first. -/
abbrev Registers := Nat → Bits

def Registers.set (s : Registers) (r : Nat) (x : Bits) : Registers :=
  fun j => if j = r then x else s j

/-- `Exec p s s' t`: the program takes `s` to `s'` in at most `t` steps. -/
inductive Exec : Program → Registers → Registers → Nat → Prop
  | skip {s} : Exec .skip s s 1
  | push {s : Registers} {r b} : Exec (.push r b) s (s.set r (b :: s r)) 1
  | seq {p q s s' s'' t u} : Exec p s s' t → Exec q s' s'' u → Exec (.seq p q) s s'' (t + u + 1)
  | pop {r next} {s : Registers} {s' t} :
    Exec (next (s r).head?) (s.set r (s r).tail) s' t → Exec (.pop r next) s s' (t + 1)
  | stop {r again body} {s : Registers} :
    (s r).head?.any again = false → Exec (.loop r again body) s (s.set r (s r).tail) 1
  | turn {r again body b} {s : Registers} {s' s'' t u} : (s r).head? = some b → again b = true →
    Exec (body b) (s.set r (s r).tail) s' t → Exec (.loop r again body) s' s'' u →
    Exec (.loop r again body) s s'' (t + u + 1)
  /-- The count of steps is only a bound, so it may be raised. -/
  | wait {p s s' t u} : Exec p s s' t → t ≤ u → Exec p s s' u

/-- A register grows by at most one bit a step, so a fast program has a short output. -/
theorem Exec.length_le {p s s' t} (run : Exec p s s' t) (j) : (s' j).length ≤ (s j).length + t := by
  induction run <;> grind [Registers.set]

/-- The same program, one register further up. -/
def Program.shift : Program → Program
  | skip => skip
  | push r b => push (r + 1) b
  | seq p q => seq p.shift q.shift
  | pop r next => pop (r + 1) fun top => (next top).shift
  | loop r again body => loop (r + 1) again fun b => (body b).shift

/-- Puts a new first register below the others. -/
def Registers.cons (x : Bits) (s : Registers) : Registers
  | 0 => x
  | r + 1 => s r

theorem Registers.cons_set (x s r y) : cons x (set s r y) = set (cons x s) (r + 1) y := by
  funext j; cases j <;> simp [cons, set]

/-- A shifted program runs as before, and leaves the first register alone. -/
theorem Exec.shift {p s s' t} (run : Exec p s s' t) (x) :
    Exec p.shift (s.cons x) (s'.cons x) t := by
  induction run with
  | skip => exact .skip
  | push => rw [Registers.cons_set]; exact .push
  | seq _ _ first second => exact first.seq second
  | pop _ ih => rw [Registers.cons_set] at ih; exact .pop ih
  | stop over => rw [Registers.cons_set]; exact .stop over
  | turn top again _ _ body rest => rw [Registers.cons_set] at body; exact .turn top again body rest
  | wait _ le ih => exact ih.wait le

/-- The first registers hold these strings, and the others are empty. -/
def registers (xs : List Bits) : Registers := fun r => xs.getD r []

end Mineproof.Complexity
