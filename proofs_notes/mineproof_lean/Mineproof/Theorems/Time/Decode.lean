module
public import Mineproof.Theorems.Time.Binary

/-! # The codec reads numbers, pairs and lists in polynomial time -/

public section
namespace Mineproof.Complexity
variable {α β ε : Type} [Rep α] [Rep β] [Rep ε]

theorem fast_readBlock : Fast fun s : Bits × Bits => readBlock s.1 s.2 :=
  .tailRec
    (test := fun (_, rest) => rest.headD false && !rest.tail.isEmpty)
    (step := fun (seen, rest) => (rest.tail.headD false :: seen, rest.tail.tail))
    (out := fun (seen, rest) => bif rest.headD true then none else some (seen.reverse, rest.tail))
    (weight := fun (seen, rest) => 2 * size seen + 1 + 2 * size rest)
    (bounded := .linear 2 fun (_, _) => by simp; omega)
    (each := by rintro ⟨_, _ | ⟨_ | _, _ | _⟩⟩ <;> simp [readBlock] <;> omega)

theorem fast_readBlocks : Fast fun s : List Bits × Bits × Bits => readBlocks s.1 s.2.1 s.2.2 :=
  .tailRec
    (test := fun (_, _, rest) => !rest.headD true || !rest.tail.isEmpty)
    (step := fun (done, seen, rest) =>
      bif rest.headD false then (done, rest.tail.headD false :: seen, rest.tail.tail)
      else (seen.reverse :: done, [], rest.tail))
    (out := fun (done, seen, rest) =>
      bif rest.isEmpty && seen.isEmpty then some done.reverse else none)
    (weight := fun (done, seen, rest) => 2 * size done + 4 * size seen + 3 * size rest + 2)
    (bounded := .linear 3 fun (_, _, _) => by simp; omega)
    (each := by rintro ⟨_, _, _ | ⟨_ | _, _ | _⟩⟩ <;> simp [readBlocks] <;> omega)

/-- A type whose values are read from a string in polynomial time. -/
class FastDecode (α : Type) [Rep α] [Codec α] : Prop where
  fast : Fast (decode (α := α))

theorem Fast.decode [Codec α] [FastDecode α] {x : ε → Bits} (hx : Fast x) :
    Fast fun e => decode (α := α) (x e) := FastDecode.fast.comp hx

fast_rules Fast.decode

open Binary in
instance : FastDecode Nat := ⟨fast_decodeNat.some⟩

instance [Codec α] [Codec β] [FastDecode α] [FastDecode β] : FastDecode (α × β) where
  fast := by
    change Fast fun x => (readBlock [] x).bind fun p =>
      (decode p.1).bind fun a : α => (decode p.2).bind fun b : β => some (a, b)
    fast [fast_readBlock.comp₂]

instance [Codec α] [FastDecode α] : FastDecode (List α) where
  fast := by
    -- A list is read if each of its blocks is.
    have each (l : List Bits) : l.mapM (decode (α := α)) =
        if l.any fun x => (decode (α := α) x).toList.isEmpty then none
        else some (l.flatMap fun x => (decode x).toList) := by
      induction l with
      | nil => rfl
      | cons x l ih =>
        rw [List.mapM_cons, ih]; cases h : decode (α := α) x <;> simp [h]; split <;> rfl
    have blocks : Fast (readBlocks [] []) :=
      fast_readBlocks.comp (f := fun x => ([], [], x)) (by fast)
    change Fast fun x => (readBlocks [] [] x).bind fun l => l.mapM (decode (α := α))
    simp only [each]
    fast

end Mineproof.Complexity
