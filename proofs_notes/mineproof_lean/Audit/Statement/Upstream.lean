import Audit.Statement.Proving

/-!
# Upstream's names

The audit runs over the stand-ins or over the real library, so it imports neither and knows both
by name alone.
-/

namespace Mineproof.Audit.Upstream
open Lean

def encoding := `MetaMathlibExt.BitstringEncoding
def bitDecode := encoding ++ `bitDecode
def bitEncode := encoding ++ `bitEncode
def roundTrip := encoding ++ `bitDecode_bitEncode
def isPolyTime := `MetaMathlibExt.ComplexityTheory.IsPolyTime
def classP := `MetaMathlibExt.ComplexityTheory.P
def classNP := `MetaMathlibExt.ComplexityTheory.NP
def classCoNP := `MetaMathlibExt.ComplexityTheory.coNP

/-- One revision has the first as the reduction's name, and another the second. -/
def reductions := [`Cslib.CookLevin.PolyManyOneRed, `Cslib.Complexity.PolyManyOneRed]

/-- What a theorem is made of. -/
def notions := [isPolyTime, classP, classNP, classCoNP] ++ reductions

/-- What the audit never looks inside. -/
def primitives := [bitDecode, bitEncode] ++ notions

/-- Library definitions that only abbreviate something. -/
def abbreviations :=
  [`Nat.dist, `ExistsUnique, `Set, `Set.instMembership, `Set.Mem, `Set.instHasSubset, `Set.Subset, `setOf,
    `Cslib.Complexity.NPHard, `Cslib.Complexity.NPComplete]

def libraries := [`Init, `Std, `Lean, `Mathlib, `Batteries, `Mineproof, `Audit]

/-- Is this a constant of the user's, rather than of a library? -/
def isOwn (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any fun index =>
    env.header.modules[index.toNat]!.module.getRoot ∉ libraries && name ∉ primitives

end Mineproof.Audit.Upstream
