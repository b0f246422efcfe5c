module
public import Mineproof.Statement

/-! # What it means for a board to have one solution for each satisfying assignment -/

@[expose] public section
namespace Mineproof

/-- A truth value for each variable. Variables count from 0. -/
abbrev Assignment := Nat → Bool

/--
`read` maps the solutions, as sets of mines, one to one onto the satisfying assignments of this many
variables.
-/
structure OneToOne (variables : Nat) (Satisfying : Assignment → Prop)
    (IsSolution : List Cell → Prop) (read : List Cell → Assignment) : Prop where
  into : ∀ mines, IsSolution mines → Satisfying (read mines)
  onto : ∀ assignment, Satisfying assignment →
    ∃ mines, IsSolution mines ∧ ∀ v < variables, read mines v = assignment v
  injective : ∀ mines others, IsSolution mines → IsSolution others →
    (∀ v < variables, read mines v = read others v) → mines.Perm others

end Mineproof
