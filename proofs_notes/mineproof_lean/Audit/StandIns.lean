module
public import Mineproof.Complexity.NPComplete
public import Mineproof.Theorems.Codec

/-!
# Stand-ins

What a statement takes from Mathlib, Batteries and upstream, under the same names, in core Lean.
The codec, the machines and the classes are ours, so a statement's theorem can be proved from ours.
-/

@[expose] public section

/-! ## Mathlib -/

notation "ℕ" => Nat
notation "ℤ" => Int

macro modifiers:declModifiers "lemma" name:declId signature:declSig value:declVal : command =>
  `($modifiers:declModifiers theorem $name $signature $value:declVal)

def Nat.dist (a b : Nat) : Nat := a - b + (b - a)

def abs (z : Int) : Int := z.natAbs

macro:max atomic("|" noWs) z:term noWs "|" : term => `(abs $z)

def ExistsUnique {α : Type} (p : α → Prop) : Prop := ∃ a, p a ∧ ∀ b, p b → b = a

macro "∃!" name:ident " : " type:term ", " body:term : term =>
  `(ExistsUnique fun $name : $type => $body)

macro "∃!" name:ident ", " body:term : term => `(ExistsUnique fun $name => $body)

def Set (α : Type) : Type := α → Prop

instance Set.instMembership {α} : Membership α (Set α) := ⟨fun set a => set a⟩
instance Set.instHasSubset {α} : HasSubset (Set α) := ⟨fun small large => ∀ ⦃a⦄, a ∈ small → a ∈ large⟩
instance {α} : Inhabited (Set α) := ⟨fun _ => False⟩

/-! ## Batteries -/

structure ProofWanted (claim : Prop) : Type

macro declModifiers ("theorem_wanted" <|> "proof_wanted") name:declId binders:bracketedBinder* ":"
    claim:term : command =>
  `(private noncomputable def $name $binders* : ProofWanted $claim := {})

/-! ## Upstream -/

namespace MetaMathlibExt

class BitstringEncoding (α : Type) where
  encode : α → List Bool
  decode : List Bool → Option α
  decode_encode : ∀ a, decode (encode a) = some a

namespace BitstringEncoding
variable {α β : Type} [BitstringEncoding α] [BitstringEncoding β]

def bitEncode : α → List Bool := encode

def bitDecode : List Bool → Option α := decode

@[simp] theorem bitDecode_bitEncode (a : α) : bitDecode (bitEncode a) = some a := decode_encode a

local instance toCodec : Mineproof.Codec α := ⟨encode, decode⟩

local instance toLawfulCodec : Mineproof.LawfulCodec α := ⟨decode_encode⟩

@[reducible] def ofCodec {γ} (codec : Mineproof.Codec γ) (lawful : Mineproof.LawfulCodec γ) :
    BitstringEncoding γ :=
  ⟨codec.encode, codec.decode, lawful.decode_encode⟩

instance : BitstringEncoding Nat := ofCodec Mineproof.instCodecNat inferInstance
instance : BitstringEncoding (α × β) := ofCodec Mineproof.instCodecProd inferInstance
instance : BitstringEncoding (List α) := ofCodec Mineproof.instCodecList inferInstance

instance : BitstringEncoding Bool := ofCodec Mineproof.Complexity.instCodecBool ⟨fun _ => rfl⟩

end BitstringEncoding

namespace ComplexityTheory

abbrev DecisionProblem := List Bool → Bool
abbrev DecisionComplexityClass := Set DecisionProblem

def IsPolyTime {α β : Type} [BitstringEncoding α] [BitstringEncoding β] (f : α → β) : Prop :=
  @Mineproof.Complexity.IsPolyTime α β BitstringEncoding.toCodec BitstringEncoding.toCodec f

def P : DecisionComplexityClass := fun language => IsPolyTime language

def NP : DecisionComplexityClass := Mineproof.Complexity.NP

def coNP : DecisionComplexityClass := fun language => (fun x => !language x) ∈ NP

end MetaMathlibExt.ComplexityTheory

namespace Cslib.Complexity

export MetaMathlibExt.ComplexityTheory (DecisionProblem DecisionComplexityClass IsPolyTime P NP coNP)

def PolyManyOneRed (source target : DecisionProblem) : Prop :=
  ∃ f : List Bool → List Bool, IsPolyTime f ∧ ∀ x, source x = target (f x)

def NPHard (target : DecisionProblem) : Prop := ∀ source ∈ NP, PolyManyOneRed source target

def NPComplete (language : DecisionProblem) : Prop := language ∈ NP ∧ NPHard language

end Cslib.Complexity

namespace Cslib.CookLevin
export Cslib.Complexity (PolyManyOneRed)
end Cslib.CookLevin
