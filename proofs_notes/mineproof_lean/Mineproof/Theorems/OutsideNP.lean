module
public import Mineproof.Theorems.NPComplete

/-!
# `NP` is not everything

A work stack's type of symbols may be infinite. If a machine could hide a table of answers in it,
every language would be in `NP`. A diagonal argument shows that it cannot.
-/

public section
namespace Mineproof.Complexity


/-- A different number for each program. -/
def Program.number : Program → Nat
  | skip => pairNat 0 0
  | push r b => pairNat 1 (pairNat r b.toNat)
  | seq p q => pairNat 2 (pairNat p.number q.number)
  | pop r next => pairNat 3 (pairNat r (pairNat (next none).number
    (pairNat (next (some false)).number (next (some true)).number)))
  | loop r again body => pairNat 4 (pairNat r
    (pairNat (pairNat (again false).toNat (again true).toNat)
      (pairNat (body false).number (body true).number)))

theorem Program.number_injective {p q : Program} : p.number = q.number → p = q := by
  have bit : ∀ {a b : Bool}, a.toNat = b.toNat ↔ a = b := by decide
  induction p generalizing q <;> cases q <;>
    simp [number, pairNat_inj, bit, funext_iff, Option.forall] <;> grind

/-- A machine halts with at most one output. -/
theorem Machine.output_unique {M : Machine} {m n c y z}
    (one : after M.code m c = some (M.finish y))
    (two : after M.code n c = some (M.finish z)) : y = z := by
  induction m generalizing n c with
  | zero =>
    cases one
    cases n with
    | succ => cases two
    | zero =>
      simpa [finish, Function.comp_def, M.outputBits.toBit_ofBit] using
        congrArg (fun c => (c.stacks M.output).map M.outputBits.toBit) (Option.some.inj two)
  | succ m ih =>
    cases n with
    | zero => cases two; cases one
    | succ n =>
      obtain ⟨l, running, rest⟩ := Option.bind_eq_some_iff.1 one
      rw [after, running] at two
      exact ih rest two

/-- Some language is not in `NP`. -/
theorem exists_not_inNP : ∃ L, ¬NP L := by
  classical
  -- `x` is in the language unless program number `|x|` maps it to a board that has a solution.
  refine ⟨fun x => ¬∃ (p : Program) (y : Bits) (t : Nat), p.number = x.length ∧
    Exec p (registers [encode x]) (registers [encode y]) t ∧ minesweeperDec y, fun member => ?_⟩
  obtain ⟨f, ⟨p, t, _, run⟩, reduces⟩ := exists_fast_reduction member
  obtain ⟨x, length⟩ : ∃ x : Bits, p.number = x.length := ⟨.replicate p.number true, by simp⟩
  refine iff_not_self (a := minesweeperDec (f x) = true) ?_
  conv => lhs; rw [← reduces x, decide_eq_true_eq]
  refine not_congr ⟨fun ⟨q, y, u, same, run', accepted⟩ => ?_,
    fun h => ⟨p, f x, _, length, run x, h⟩⟩
  obtain rfl := Program.number_injective (same.trans length.symm)
  obtain ⟨M, compiled⟩ := q.exists_machine
  obtain ⟨_, _, one⟩ := compiled _ _ _ run'
  obtain ⟨_, _, two⟩ := compiled _ _ _ (run x)
  have : LawfulCodec Bool := ⟨fun _ => rfl⟩
  exact encode_injective (b := f x) (M.output_unique one two) ▸ accepted

end Mineproof.Complexity
