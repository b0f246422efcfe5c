import Audit.Statement.Subject

/-!
# Their decoder is ours

Over the stand-ins this holds by definition. In a Lake project the decoder is upstream's own, with
Mathlib's `Num` inside. `decoder_eq` asks only for the equations that its parts compute by.
-/

namespace Mineproof.Audit
open Lean Meta

abbrev Decoder (α : Type) := Bits → Option α

/-- The equations of upstream's decoder for naturals. -/
structure ReadsNat (read : Decoder Nat) : Prop where
  empty : read [] = some 0
  one : read [true] = some 1
  two : read [false] = some 2
  even : ∀ b x, read (false :: b :: x) = (read (b :: x)).map fun n => n + n
  odd : ∀ b x, read (true :: b :: x) = (read (b :: x)).map fun n => n + n + 1

/-- The equations of upstream's `undelimit` and `undelimitBlocksAux`. -/
structure ReadsBlocks (one : Decoder (Bits × Bits)) (many : Nat → Decoder (List Bits)) : Prop where
  empty : one [] = none
  cutShort : one [true] = none
  closed : ∀ x, one (false :: x) = some ([], x)
  bit : ∀ b x, one (true :: b :: x) = (one x).map fun found => (b :: found.1, found.2)
  finished : many 0 [] = some []
  finishedEarly : ∀ fuel, many (fuel + 1) [] = some []
  next : ∀ fuel b x, many (fuel + 1) (b :: x) =
    (one (b :: x)).bind fun found => (many fuel found.2).map (found.1 :: ·)

def readPairWith {α β} (one : Decoder (Bits × Bits)) (first : Decoder α) (second : Decoder β) :
    Decoder (α × β) := fun x =>
  match one x with
  | none => none
  | some (left, right) =>
    match first left, second right with
    | some a, some b => some (a, b)
    | _, _ => none

variable {nat : Decoder Nat} {one : Decoder (Bits × Bits)} {many : Nat → Decoder (List Bits)}

theorem ReadsNat.eq (reads : ReadsNat nat) : nat = decode := by
  funext x
  show nat x = some (decodeNat x)
  induction x with
  | nil => exact reads.empty
  | cons b x ih =>
    cases b <;> cases x <;>
      simp [reads.one, reads.two, reads.even, reads.odd, ih, decodeNat, Nat.two_mul]

theorem ReadsBlocks.readBlock_eq (reads : ReadsBlocks one many) (seen x) :
    readBlock seen x = (one x).map fun found => (seen.reverse ++ found.1, found.2) := by
  fun_induction readBlock seen x <;>
    simp [*, reads.empty, reads.cutShort, reads.closed, reads.bit, Function.comp_def]

theorem readBlocks_step (done seen x) (started : x ≠ [] ∨ seen ≠ []) : readBlocks done seen x =
    (readBlock seen x).bind fun found => readBlocks (found.1 :: done) [] found.2 := by
  fun_induction readBlock seen x <;> simp_all [readBlocks]

theorem readBlock_shortens {seen x found} (read : readBlock seen x = some found) :
    found.2.length < x.length := by
  fun_induction readBlock seen x <;> grind

theorem ReadsBlocks.readBlocks_eq (reads : ReadsBlocks one many) (fuel done x)
    (enough : x.length ≤ fuel) : readBlocks done [] x = (many fuel x).map (done.reverse ++ ·) := by
  induction fuel generalizing done x with
  | zero => simp_all [readBlocks, reads.finished]
  | succ fuel ih =>
    cases x with
    | nil => simp [readBlocks, reads.finishedEarly]
    | cons b x =>
      have same : one (b :: x) = readBlock [] (b :: x) := by simp [reads.readBlock_eq]
      rw [readBlocks_step _ _ _ (by simp), reads.next, same]
      cases read : readBlock [] (b :: x) with
      | none => rfl
      | some found =>
        have := readBlock_shortens read
        simp [ih _ found.2 (by omega), Function.comp_def]

theorem ReadsBlocks.pair_eq {α β} [Codec α] [Codec β] (reads : ReadsBlocks one many) :
    readPairWith one (decode (α := α)) (decode (α := β)) = decode := by
  funext x
  have same : one x = readBlock [] x := by simp [reads.readBlock_eq]
  simp only [readPairWith, decode, same]
  rcases readBlock [] x with _ | ⟨left, right⟩
  · rfl
  · cases first : decode (α := α) left <;> cases second : decode (α := β) right <;> simp [*]

theorem decoder_eq (read : Decoder Instance) (nat one many) (nats : ReadsNat nat)
    (blocks : ReadsBlocks one many)
    (shape : read = readPairWith one nat (readPairWith one nat fun x =>
      (many x.length x).bind (·.mapM (readPairWith one nat (readPairWith one nat nat))))) :
    ∀ x, read x = decode x := by
  have list : (fun x => (many x.length x).bind (·.mapM decode)) = decode (α := List Clue) := by
    funext x
    have := blocks.readBlocks_eq x.length [] x (Nat.le_refl _)
    simp only [List.reverse_nil, List.nil_append, Option.map_id'] at this
    rw [← this]; rfl
  simp only [shape, nats.eq, blocks.pair_eq, list, implies_true]

def ReadsAsWeDo (read : Decoder Instance) : Prop := ∀ x, read x = decode x

/-- Proves an equation, under any `∀`, if the kernel finds its sides equal by definition. -/
def byDefinition (goal : MVarId) : MetaM Unit := do
  let (_, goal) ← goal.intros
  goal.withContext do
    let some (_, left, right) := (← instantiateMVars (← goal.getType)).eq? | failure
    guard (← ofExceptKernelException (Kernel.isDefEq (← getEnv) (← getLCtx) left right))
    goal.assign (← mkEqRefl left)

/-- Proves an equation by unfolding whatever of the user's it rests on. -/
def byUnfolding (goal : MVarId) : MetaM Unit := do
  let env ← getEnv
  let own ← reachable (mkApp (← claimOfGoal goal) (← getConstInfo Upstream.bitDecode).value!)
  let parts := Upstream.bitDecode :: own.filter fun name => (env.find? name).any (·.isDefinition)
  let rules ← Rules.only (parts ++ [``Option.map_some, ``Option.map_none, ``Option.bind_some, ``Option.bind_none])
  let some goal ← rules.rewriteGoal goal | return
  close goal `(tactic| grind)

/-- Proves `∀ x, read x = decode x`. -/
def bridge (read : Expr) (goal : MVarId) : MetaM Unit :=
  firstOf [byDefinition goal, do
    let nat ← mkAppOptM Upstream.bitDecode #[mkConst ``Nat, none]
    let parts := [`undelimit, `undelimitBlocksAux].map fun name => mkConst (Upstream.encoding ++ name)
    let [nats, blocks, shape] ← goal.apply (mkAppN (mkConst ``decoder_eq) (#[read, nat] ++ parts))
      | failure
    for equation in (← nats.constructor) ++ (← blocks.constructor) ++ [shape] do
      firstOf [byDefinition equation, byUnfolding equation]]

/-- The decoder that a statement applies to its input, what it says given the decoder's answer, and a
proof that the decoder is ours. -/
def Subject.reader (subject : Subject) : MetaM (Expr × Expr × Expr) := do
  let (read, Answer) ← withLocalDeclD `x (toTypeExpr Bits) fun x => do
    let said := subject.Accepts.beta #[x]
    let [decoded] := (← decodings said).toList | throwError "it does not decode its input once"
    guard (decoded.appArg! == x && (← isDefEq (decoded.getArg! 0) (mkConst ``Instance)))
    return (decoded.appFn!, ← mkLambdaFVars #[x] (← abstractOver said decoded))
  return (read, Answer, ← prove (mkApp (mkConst ``ReadsAsWeDo) read) fun goal => do
    bridge read (← goal.replaceTargetDefEq (← whnf (← goal.getType))))

end Mineproof.Audit
