import Audit.Statement.Normal.Rewriting
import Audit.Statement.Probes
import Audit.Statement.Subject

/-!
# Different on one string

On one string, what a statement says is a closed proposition. It is proved or refuted part by part,
and running the parts shows which way to go.
-/

namespace Mineproof.Audit
open Lean Meta

/-!
## No choice of mines will do

The goal is `False`, and the hypotheses are what a statement demands of its mines on one known
board. Written out, they look at only finitely many places of the chosen value. A total over a chosen
list becomes a sum of how often the list holds each of a few cells, whatever its order.
-/

/-- What is known while one probe is examined. -/
structure Scene where
  rules : Rules
  /-- One layout for each type. -/
  choices : Choices
  trial : Trial
  /-- The sets of mines that the proof has chosen, for the report. -/
  chosen : IO.Ref (List (List (Int × Int)))

/-- A known set of mines, as a value of the statement's type. -/
def Scene.write (scene : Scene) (layout : Layout) (mines : List Cell) : MetaM Expr := do
  let field := scene.trial.storage.frame.field layout.isFlat (scene.trial.board.rows, scene.trial.board.cols) mines
  let places := toExpr field.places
  let shown ← function natType fun row => function natType fun col => inline (mkApp3 (mkConst ``shownAmong) places row col)
  layout.write { height := toExpr field.height, width := toExpr field.width, places, indices := toExpr field.indices, shown } {}

/-- The rules that write out a known board. A large bound stays, as `omega` is slow on its many cases. -/
def Scene.writingOut (scene : Scene) (more : List Name := []) : MetaM Rules := do
  let rules ← (← scene.rules.add (more ++ [``shownAmong, ``touches, ``square])).expanding 60
  let isLargeBound (e : Expr) := e.isAppOfArity ``LT.lt 4 && e.appArg!.nat?.any (12 < ·)
  return { rules with after := fun e => if isLargeBound e then pure .continue else rules.after e }

theorem forall_cell {cells : List Cell} {P : Nat → Nat → Prop} :
    (∀ row col, (row, col) ∈ cells → P row col) ↔ ∀ m ∈ cells, P m.1 m.2 := by simp

theorem forall_clue {clues : List Clue} {P : Nat → Nat → Nat → Prop} :
    (∀ row col k, (row, col, k) ∈ clues → P row col k) ↔ ∀ q ∈ clues, P q.1 q.2.1 q.2.2 := by simp

/-- Closes a goal by computing in the kernel. -/
def compute (goal : MVarId) : MetaM Unit := close goal `(tactic|
  (simp -failIfUnchanged only [branch_eq_ite, branchOn_eq_dite, truth_eq_decide, oneIf_eq_ite, forall_cell, forall_clue]) <;>
    decide +kernel)

/-! ### Totals as sums -/

def integersFrom (least : Int) (size : Nat) : List Int := (List.range size).map fun (i : Nat) => least + i

theorem mem_integersFrom {z least size} : z ∈ integersFrom least size ↔ least ≤ z ∧ z < least + size := by
  simp only [integersFrom, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨(z - least).toNat, by omega⟩⟩

/-- Lists that may hold every item that a total counts: the board, with a margin, or near one clue. -/
def Scene.regions (scene : Scene) (type : Expr) : MetaM (List Expr) := do
  let (rows, cols, clues) := scene.trial.board
  let frame := scene.trial.storage.frame
  let line (type : Expr) (least : Int) (size : Nat) :=
    if type == natType then mkApp3 (mkConst ``List.range') (toExpr least.toNat) (toExpr size) (toExpr 1)
    else mkApp2 (mkConst ``integersFrom) (toExpr least) (toExpr size)
  let (height, width) := frame.place (rows, cols)
  let around := (clues.take 3).map fun clue => let (row, col) := frame.place clue.cell; ((row - 2 : Int), (col - 2 : Int), 5, 5)
  let side := max height width
  let boxes : List (Int × Int × Nat × Nat) := [(0, 0, height, width), (-1, -1, side + 2, side + 2)] ++ around |>.filter fun (_, _, h, w) => h * w ≤ 200
  if let some (first, second) := type.app2? ``Prod then
    return ← boxes.mapM fun (row, col, h, w) => mkAppM ``pairs #[line first row h, line second col w]
  return (boxes.map fun (row, _, h, w) => line type row (h * w)).filter fun _ => isNumber type

/-- Bounds a total by a sum from below, and from above if it can. -/
def sumFacts (scene : Scene) (writeOut : Rules) (count : Expr) : MetaM (Array Expr) := do
  let_expr total type items weight := count | failure
  let bounds ← scene.rules.add [``mem_pairs, ``mem_integersFrom]
  let regions ← scene.regions (← whnfR type)
  let distinct (goal : MVarId) :=
    close goal `(tactic| with_reducible exact nodup_pairs List.nodup_range' List.nodup_range') <|> compute goal
  let summed (name : Name) (region : Expr) := do supply (← mkAppOptM name #[type, items, region, weight]) distinct
  let exact ← regions.findSomeM? fun region => attempt do supply (← summed ``total_eq_among region) bounds.close
  let some first := regions.head? | failure
  let fact ← exact.getDM (summed ``among_le_total first)
  let sum ← (← writeOut.add [``total_pairs, ``integersFrom]).restate fact
  let once ← withoutRepeats scene.rules items
  let each ← (← subterms (·.isAppOfArity ``times 3) #[← inferType sum]).flatMapM fun times => do
    let atMostOnce ← once.toArray.mapM (mkAppM ``times_le_one #[·, times.appArg!])
    return atMostOnce.push (← writeOut.restate (mkAppN (mkConst ``mem_iff_times) times.getAppArgs))
  return each.push sum

/-! ### Counts of different items -/

section
variable {α : Type} {items : List α} {P : α → Prop} {n : Nat}

theorem total_none (items : List α) : 0 = total items fun _ => oneIf (0 < 0) := by
  simp [oneIf_false, total_zero]

theorem total_apart (earlier : n = total items fun a => oneIf (P a)) (Q : α → Prop) (apart : ∀ a, Q a → P a → False) :
    n + total items (fun a => oneIf (Q a)) = total items fun a => oneIf (P a ∨ Q a) := by
  rw [earlier, ← total_add]
  exact total_congr fun a _ => by have := apart a; by_cases P a <;> by_cases Q a <;> simp_all [oneIf]

theorem le_length_of (counted : n = total items fun a => oneIf (P a)) : n ≤ items.length := by
  classical
  have := List.countP_le_length (l := items) (p := (P ·))
  simpa only [counted, countP_eq_total, decide_eq_true_eq] using this

end

/-- A proof that a list is at least as long as the sum of some counts that share no item. -/
def lengthFact (counts : Array Expr) (list : Expr) : MetaM Expr := do
  let joined ← counts.foldlM (init := ← mkAppM ``total_none #[list]) fun earlier count => do
    let .lam name type (.app (.const ``oneIf _) test) _ := count.appArg! | return earlier
    let more ← attempt do
      supply (← mkAppM ``total_apart #[earlier, .lam name type test .default]) (close · `(tactic| (intros; omega)))
    return more.getD earlier
  mkAppM ``le_length_of #[joined]

/-! ### The refutation -/

/-- Rewrites every hypothesis, with the help of those that give a number, and takes them apart. -/
def writeOutAll (rules : Rules) (goal : MVarId) : MetaM (List MVarId) := goal.withContext do
  let known ← hypotheses
  let (values, others) := known.partition fun (_, claim) =>
    claim.eq?.any fun (_, left, right) => left.isAppOf ``List.length && right.nat?.isSome
  let rules ← rules.using (values.map (·.1))
  let facts ← others.mapM (rules.restate ·.1)
  let goal ← (← addFacts goal facts).tryClearMany (others.map (·.1.fvarId!))
  goal.casesRec fun h => do
    let claim := (← instantiateMVars h.type).cleanupAnnotations
    pure ([``And, ``Exists, ``False].any claim.isAppOf) <||> (pure (claim.isAppOf ``Or) <&&> holdsChoice claim)

/-- What the hypotheses about all choices of mines, as in `∃!`, say of the first few in the pool, and
what those about all cells say of the board's first. -/
def instances (scene : Scene) (writeOut : Rules) : MetaM (Array Expr) := do
  (← hypotheses).flatMapM fun (h, claim) => do
    let some (true, type, body) ← quantifier? claim | return #[]
    unless ← choosesMines type body do return #[]
    ((scene.trial.pool.take 8).eraseDups.take 4).toArray.mapM fun mines => do
      let atOrigin ← writeOut.restate (h.app (← scene.write (← scene.choices.layoutOf type) mines))
      let rec descend (proof : Expr) : Nat → MetaM Expr
        | 0 => pure proof
        | more + 1 => do
          let some (true, type, _) ← quantifier? (← inferType proof) | pure proof
          if isNumber type then descend (proof.app (← mkNumeral type 0)) more else pure proof
      descend atOrigin 2

/-- Takes cases on a list of at most `most` items, so that each item is a variable. -/
partial def byItems (writeOut : Rules) (list : FVarId) (goal : MVarId) : (most : Nat) → MetaM Unit
  | 0 => do (← writeOutAll writeOut goal).forM finish
  | most + 1 => do
    let #[empty, longer] ← goal.cases list | failure
    byItems writeOut list empty.mvarId 0
    byItems writeOut longer.fields[1]!.fvarId! longer.mvarId most

def refuteWrittenOut (scene : Scene) (writeOut : Rules) (goal : MVarId) : MetaM Unit := goal.withContext do
  let plain ← addListFacts scene.rules (fun _ => true) (← addFacts goal (← instances scene writeOut))
  plain.withContext do
  let claims := (← hypotheses).map (·.2)
  let lists ← (← getLCtx).getFVars.filterM fun list => return (← whnfR (← inferType list)).isAppOf ``List
  let counted (lengths : Array Expr) : MetaM (Array Expr) := do
    let lengths ← lengths.mapM (mkAppM ``length_eq_total #[·])
    let totals ← subterms (·.isAppOfArity ``total 3) (claims ++ (← lengths.mapM (inferType ·)))
    return lengths ++ (← totals.flatMapM fun count => (·.getD #[]) <$> attempt (sumFacts scene writeOut count))
  let measured ← subterms (fun e => e.isAppOfArity ``List.length 2 && e.hasFVar) claims
  let ofCells ← (measured.map (·.appArg!)).filterM fun list => pure !claims.any fun claim =>
    (claim.find? fun e => e.isAppOfArity ``nth 4 && list.occurs e).isSome
  let area := scene.trial.board.rows * scene.trial.board.cols
  let byCounting := do
    -- On a large board, a length is too long a sum to write out.
    if 16 < area && !ofCells.isEmpty then
      let counts ← subterms (·.isAppOfArity ``total 3) claims
      if ← succeeds (do omega (← addFacts plain (← ofCells.mapM (lengthFact counts)))) then return
    finish (← addFacts plain (← counted (if 16 < area then #[] else ofCells)))
  firstOf <| byCounting :: lists.toList.map fun list => do
    guard (area ≤ 4)
    let facts ← counted #[list]
    let short ← prove (← mkLe (← mkAppM ``List.length #[list]) (toExpr area)) fun goal => do finish (← addFacts goal facts)
    byItems writeOut list.fvarId! (← addFacts plain #[short]) (area + 1)

/-- Proves a claim about all choices of mines, by refuting its negation. -/
def refute (scene : Scene) (goal : MVarId) : MetaM Unit := do
  let [goal] ← applyRule goal ``Classical.byContradiction | failure
  let writeOut ← scene.writingOut [``Classical.not_forall]
  for goal in ← writeOutAll (← scene.rules.add [``Classical.not_forall]) (← goal.intro1).2 do
    (← writeOutAll writeOut goal).forM (refuteWrittenOut scene writeOut)

/-! ## Both answers -/

section
variable {a b : Prop}

theorem imp_of_not (no : ¬ a) : a → b := fun yes => absurd yes no
theorem imp_of_conclusion (yes : b) : a → b := fun _ => yes
theorem not_imp_of (yes : a) (no : ¬ b) : ¬ (a → b) := fun follows => no (follows yes)
theorem not_iff_of_left (yes : a) (no : ¬ b) : ¬ (a ↔ b) := by simp [*]
theorem not_iff_of_right (no : ¬ a) (yes : b) : ¬ (a ↔ b) := by simp [*]
theorem not_forall_of {α} {P : α → Prop} (some : ∃ w, ¬ P w) : ¬ ∀ w, P w := Classical.not_forall.2 some

end

/-- The ways to prove a connective, or its negation, from its parts. -/
def introductionRules (claim : Expr) : List Name :=
  let (denied, inner) := (claim.not?.isSome, claim.not?.getD claim)
  match denied, inner.getAppFn with
  | false, .const ``And _ => [``And.intro]
  | true, .const ``And _ => [``not_and_of_not_left, ``not_and_of_not_right]
  | false, .const ``Or _ => [``Or.inl, ``Or.inr]
  | false, .const ``Iff _ => [``iff_of_true, ``iff_of_false]
  | true, .const ``Iff _ => [``not_iff_of_left, ``not_iff_of_right]
  | false, .forallE .. => if inner.isArrow then [``imp_of_not, ``imp_of_conclusion] else []
  | true, .forallE .. => if inner.isArrow then [``not_imp_of] else [``not_forall_of]
  | _, _ => []

/-- Proves a closed proposition. Guessing shows which way to go. -/
partial def establish (scene : Scene) (goal : MVarId) : MetaM Unit := do
  let some goal ← scene.rules.rewriteGoal goal | return
  let claim ← claimOfGoal goal
  let byParts (rule : Name) : MetaM Unit := do
    let parts ← applyRule goal rule
    if 1 < (introductionRules claim).length then
      guard (← parts.allM fun part => return (← compileGuess scene.choices (← claimOfGoal part)) scene.trial)
    parts.forM (establish scene)
  let writtenOut : MetaM (Option MVarId) := do (← scene.writingOut).rewriteGoal goal
  unless ← holdsChoice claim do
    return ← firstOf [compute goal, if claim.isAppOf ``And then byParts ``And.intro else do
      (← writtenOut).forM fun goal => do finish (← addListFacts scene.rules (fun _ => true) goal)]
  if let some (isForall, type, body) ← quantifier? claim then
    if ← choosesMines type body then
      if isForall then return ← firstOf [compute goal, refute scene goal]
      let holds ← compileGuess scene.choices claim
      let some mines := scene.trial.pool.find? (holds { scene.trial with pool := [·] }) | failure
      let layout ← scene.choices.layoutOf type
      scene.chosen.modify fun earlier => earlier.insert (mines.map fun (row, col) => (row - layout.back, col - layout.back))
      return ← establish { scene with trial := scene.trial.within mines } (← goal.existsIntro (← scene.write layout mines))
  match introductionRules claim with
  | [] => (← writtenOut).forM fun goal => do guard ((← claimOfGoal goal) != claim); establish scene goal
  | rules => firstOf (rules.map byParts)

/-- A part of the clues is kept whole until the clues are known, as its members are then easy to list. -/
def someClues (keepsFirst : Bool) (n : Nat) (clues : List Clue) : List Clue :=
  if keepsFirst then clues.take n else clues.drop n

@[audit_normal high] theorem take_clues (n) (clues : List Clue) : clues.take n = someClues true n clues := rfl
@[audit_normal high] theorem drop_clues (n) (clues : List Clue) : clues.drop n = someClues false n clues := rfl

/-- Replaces a decoding, or a call of the user's, that has no variable by its value. The kernel repeats the work. -/
def knownValue : Simp.Simproc := fun e => do
  let .const name _ := e.getAppFn | return .continue
  if e.hasFVar then return .continue
  if e.listLit?.any (8 < ·.2.length) then return .done { expr := e }
  let isCall := [Upstream.bitDecode, ``List.eraseDups, ``firstWith, ``someClues].contains name ||
    Upstream.isOwn (← getEnv) name
  unless isCall && (← getConstInfo name).isDefinition && !(← isMatcher name) do return .continue
  if mentions [``truth, ``branch, ``branchOn, ``oneIf] e then return .continue
  let some value ← (observing? (literal e) : MetaM _) | return .continue
  return .visit { expr := value }

/-- A string on which the languages differ. -/
structure Difference where
  bits : Bits
  /-- Whether it is the statement that accepts it. -/
  accepted : Bool
  chosen : List (List (Int × Int))

/-- The claim that a language gives this answer to a string. -/
def answerOf (language : Expr) (bits : Bits) (answer : Bool) : MetaM Expr :=
  mkEq (language.app (toExpr bits)) (toExpr answer)

/-- Has the kernel check our answer to a string, which is YES if there is a `witness`. -/
def certifyOurs (bits : Bits) (witness : Option (List Cell)) : MetaM Unit := do
  discard <| certify (← answerOf (mkConst ``accepts) bits witness.isSome) fun goal => do
    let some mines := witness | compute goal
    goal.assign (← supply (mkApp2 (mkConst ``accepts_of_witness) (toExpr bits) (toExpr mines)) compute)

theorem answer_of {b : Bool} {P : Prop} (normal : (b = true) = P) : (P → b = true) ∧ (¬ P → b = false) := by
  simp [← normal]

/-- Has the kernel check both answers to a probe, where we accept if there is a `witness`. -/
def proveDiffers (subject : Subject) (storage : Storage) (p : Probe) (witness : Option (List Cell)) : MetaM Difference := do
  let chosen ← IO.mkRef []
  let left ← (← reachable subject.Accepts).filterM (isRecursiveDefinition ·)
  let rules ← subject.rules.add (left ++ (← left.flatMapM fun name => do
    (← reachable (mkConst name)).filterM fun used => isInlined used <&&> pure !used.isInternal))
  let scene : Scene := {
    rules := { rules with before := knownValue >> rules.before }, choices := subject.choices.narrowTo storage,
    trial := p.trial { storage with layouts := [] } (p.pool witness), chosen }
  discard <| certify (← answerOf subject.term p.bits witness.isNone) fun goal => do
    let both ← mkAppM ``answer_of #[subject.normalised.app (toExpr p.bits)]
    let lemma ← mkAppM (if witness.isNone then ``And.left else ``And.right) #[both]
    firstOf [do goal.assign (← supply lemma (establish scene)), close goal `(tactic| decide +kernel)]
  certifyOurs p.bits witness
  return ⟨p.bits, witness.isNone, (← chosen.get).reverse.take 1⟩

end Mineproof.Audit
