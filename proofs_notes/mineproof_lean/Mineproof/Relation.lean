module
public import Mineproof.Statement

/-!
# What `NP` asks for

Upstream's `NP` asks for a polynomial `p` and a relation `R`. These are they. It also asks that
`R` run in polynomial time on a machine, which is `relation_isPolyTime`.
-/

@[expose] public section
namespace Mineproof

/-- `R (x, w)`: both decode, and `w` is a witness for a well-formed `x`. -/
def relation (x w : Bits) : Bool :=
  (decode x).any fun i : Instance =>
    (decode w).any fun mines : List Cell => WellFormed i ∧ IsWitness i mines

/-- `p`: how long a witness needs to be, for an input of this length. -/
def witnessBound (length : Nat) : Nat := 15 * length

end Mineproof
