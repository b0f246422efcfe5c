import Audit.Statement.Bridge
import Audit.Statement.Window
import Lean.Meta.Tactic.Generalize

/-!
# The same on every string

A layout carries the statement's choice of mines to a set of cells, and back. Each direction is then
taken apart until only claims about one clue are left. Whatever the statement counts there is shown
to be `around` that clue, and `grind` does the rest.
-/

namespace Mineproof.Audit
open Lean Meta

/-! ## Counts -/

/-- How many terms a sum has, in the longer arm of each branch. -/
partial def mostTerms (e : Expr) : Nat := List.sum <| (summands e).map fun term =>
  if term.isAppOfArity ``branch 4 then max (mostTerms (term.getArg! 2)) (mostTerms term.appArg!) else 1

/-- Might this number be a count of mines? -/
def looksLikeCount (holders : Array FVarId) (e : Expr) : Bool :=
  e.hasAnyFVar holders.contains && !mentions [``around] e && (mentions [``total] e || 4 ≤ mostTerms e)

/-- The largest counts in a claim: those whose variables are all at hand, and whether there are others. -/
def countsIn (holders : Array FVarId) (claim : Expr) : MetaM (Array Expr × Bool) := do
  let found ← IO.mkRef (#[], false)
  let context ← getLCtx
  forEachExpr' claim fun e => do
    unless e.hasAnyFVar holders.contains do return false
    unless e.isApp && looksLikeCount holders e && isNumber (← inferType e) do return true
    found.modify fun (closed, others) => if e.hasAnyFVar (!context.contains ·) then (closed, true) else (closed.push e, others)
    return false
  found.get

/-- Does a claim count or choose under a quantifier, where `grind` could not follow? -/
def needsOpening (reading : Reading) (claim : Expr) : MetaM Bool := do
  let searches := (claim.find? fun e => e.isAppOfArity ``firstWith 4 && e.hasLooseBVars).isSome
  pure searches <||> holdsChoice claim <||> return (← countsIn (← reading.holders) claim).2

/-- Is this the fact that each mine touches a clue? It is seldom of use, and it sends `grind` in circles. -/
def isAboutNeed (reading : Reading) (claim : Expr) : Bool :=
  claim.isForall && claim.getForallBody.isAppOf ``Exists && reading.clues.occurs claim.getForallBody

/-- Replaces each count at hand by a variable that is `around` a cell. `lists` are counted by their length. -/
def recogniseCounts (reading : Reading) (row col : Expr) (lists : Array Expr) (goal : MVarId) : MetaM MVarId :=
  goal.withContext do
    let holders ← reading.holders
    let known ← hypotheses
    let claims := (known.map (·.2)).push (← claimOfGoal goal)
    let lengths ← subterms (fun e => e.isAppOfArity ``List.length 2 && lists.contains e.appArg!) claims
    let counts := (← claims.flatMapM (Prod.fst <$> countsIn holders ·)).filter (fun e => row.occurs e || lists.any (·.occurs e))
    let distracting ← known.filterM fun (_, claim) =>
      pure (mentions [``around, ``total] claim || isAboutNeed reading claim || counts.any (·.occurs claim)) <||> needsOpening reading claim
    let scratch ← (← mkFreshExprMVar (mkConst ``True)).mvarId!.tryClearMany (distracting.map (·.1.fvarId!))
    let mut goal := goal
    let mut recognised := #[]
    for count in (lengths ++ counts).toList.eraseDups do
      let some fact ← scratch.withContext (attempt (countIsAround reading row col count) (budget := 150000))
        | reading.memory.modify ({ · with missedCount := true })
      goal ← addFacts goal #[fact]
      recognised := recognised.push { expr := count : GeneralizeArg }
    goal.withContext do return (← goal.generalizeHyp recognised (← getPropHyps) (transparency := .reducible)).2.2

/-- Closes a goal that has no count left. -/
def conclude (reading : Reading) (centre : Option (Expr × Expr)) (goal : MVarId) : MetaM Unit := goal.withContext do
  let mut goal ← addListFacts reading.rules (· == reading.clues) goal
  for (h, claim) in ← hypotheses do
    if ← needsOpening reading claim <||> pure (isAboutNeed reading claim && !mentions [``Exists] (← claimOfGoal goal)) then
      goal ← goal.tryClear h.fvarId!
  let claims := (← hypotheses).map (·.2) |>.push (← claimOfGoal goal)
  let quotients ← subterms (fun e => e.isAppOfArity ``HDiv.hDiv 6 && e.appArg! == reading.cols) claims
  goal ← addFacts goal <| (← indexFacts reading (reading.Mined :: claims.toList) centre.toList) ++
    quotients.map fun e => mkApp2 (mkConst ``Nat.div_add_mod') (e.getArg! 4) reading.cols
  if (← claimOfGoal goal).isAppOf ``List.Pairwise then provePairwise reading.rules goal else finish goal

/-! ## If the statement accepts a board, then so do we -/

/-- The values to give a `∀`'s variables, so that it speaks of one clue or of its cell. -/
def argumentsFor (reading : Reading) (row col count claim : Expr) : MetaM (List (Option Expr)) :=
  forallTelescope claim fun given _ => do
    let data ← given.toList.filterM (notM <| isProof ·)
    let listed ← given.findSomeM? fun h => do
      let_expr Membership.mem _ _ _ list clue := ← inferType h | return none
      return if list == reading.clues then some ((components clue clue).map (·.1)) else none
    let values := match listed with
      | some variables => variables.zip [row, col, count]
      | none => data.zip [row, col]
    return data.map (values.lookup ·)

/-- Draws from a proof what it says of one clue. -/
partial def openAt (reading : Reading) (row col count : Expr) (arguments : Option (List (Option Expr))) (proof : Expr)
    (goal : MVarId) : MetaM (List MVarId) := goal.withContext do
  let next := openAt reading row col count
  let claim ← Core.betaReduce (← instantiateMVars (← inferType proof))
  let keep := return [← addFacts goal #[← mkExpectedTypeHint proof claim]]
  unless ← needsOpening reading claim do return ← keep
  if let .forallE _ domain .. := claim then
    if ← isProp domain then
      let some given ← attempt (prove domain fun goal => goal.assumption <|> conclude reading (row, col) goal) | return ← keep
      return ← next arguments (proof.app given) goal
    let some value :: later ← arguments.getDM (argumentsFor reading row col count claim) | return ← keep
    let value := if (← inferType value) == domain then value else intCast value
    return ← next later (proof.app value) goal
  unless [``And, ``Or, ``Exists].any claim.isAppOf do return ← keep
  let (h, goal) ← goal.note `opened proof claim
  (← goal.cases h).toList.flatMapM fun case => case.mvarId.withContext do
    (← case.fields.filterM (isProof ·)).foldlM (init := [case.mvarId]) fun goals part => goals.flatMapM (next none part)

/-- Proves `Accepted`, given the statement's demands and the variable that holds its mines. -/
def solveWith (reading : Reading) (goal : MVarId) : MetaM Unit := goal.withContext do
  let lemma ← mkAppOptM ``Solves.accepted #[reading.rows, reading.cols, reading.clues, reading.Mined]
  goal.assign <| ← supply lemma fun goal => do
    let (clue, goal) ← goal.introN 4
    let (row, col, count) := (mkFVar clue[0]!, mkFVar clue[1]!, mkFVar clue[2]!)
    let before ← reading.holders
    let mut goals := [goal]
    for (h, claim) in ← hypotheses do
      if ← needsOpening reading claim then goals ← goals.flatMapM (openAt reading row col count none h)
    for goal in ← goals.flatMapM (splitHypotheses · [``And]) do
      let goal ← addListFacts reading.rules (fun _ => false) goal
      let lists := (← goal.withContext reading.holders).filter (!before.contains ·) |>.map mkFVar
      let some goal ← reading.rules.rewriteGoal (← recogniseCounts reading row col lists goal) | continue
      conclude reading (row, col) goal

/-- A frame's place for a cell, as terms. -/
def Frame.coordinates (frame : Frame) (row col : Expr) : Expr × Expr :=
  let moved (n : Expr) := if frame.before = 0 then n else mkNatAdd n (toExpr frame.before)
  if frame.swapped then (moved col, moved row) else (moved row, moved col)

def Frame.extents (frame : Frame) (rows cols : Expr) : Expr × Expr :=
  { frame with before := frame.before + frame.after }.coordinates rows cols

/-- The coordinates under which a layout keeps a cell. -/
def Frame.key (frame : Frame) (isFlat : Bool) (rows cols row col : Expr) : List Expr :=
  let (a, b) := frame.coordinates row col
  if isFlat then [mkNatAdd (mkNatMul a (frame.extents rows cols).2) b] else [a, b]

def cellFunction (body : Expr → Expr → MetaM Expr) : MetaM Expr :=
  function natType fun row => function natType (body row)

/-- Introduces the string, the board and a hypothesis about it. -/
def introduceBoard (goal : MVarId) : MetaM (Expr × Expr × Expr × Expr × MVarId) := do
  let (given, goal) ← goal.introN 5 [`x, `rows, `cols, `clues]
  return (mkFVar given[1]!, mkFVar given[2]!, mkFVar given[3]!, mkFVar given[4]!, goal)

def proveSound (plan : Plan) (goal : MVarId) : MetaM Unit := do
  let { rules, choices, frame, .. } := plan
  let (rows, cols, clues, given, goal) ← introduceBoard goal
  let before ← goal.withContext getLCtx
  let goal ← (← addFacts goal #[← goal.withContext (rules.restate given)]).clear given.fvarId!
  for goal in ← splitHypotheses goal do goal.withContext do
    let readers ← ((← getLCtx).getFVars.filter (!before.containsFVar ·)).toList.filterMapM fun holder => observing? do
      let layout ← choices.layoutOf (← inferType holder)
      let some read := layout.read | failure
      cellFunction fun row col => read holder (frame.key layout.isFlat rows cols row col)
    -- A count that consults the clues may be passing over the mines that lie on them.
    let counts ← subterms (·.isAppOfArity ``total 3) ((← hypotheses).map (·.2)) (closed := false)
    let offClues ← (if counts.any clues.occurs then readers else []).mapM fun Mined => cellFunction fun row col => do
      let isShown ← function natType fun count => do
        mkAppM ``Membership.mem #[clues, ← mkAppM ``Prod.mk #[row, ← mkAppM ``Prod.mk #[col, count]]]
      return mkAnd (Mined.beta #[row, col]) (mkNot (← mkAppM ``Exists #[isShown]))
    let nowhere ← cellFunction fun _ _ => pure (mkConst ``False)
    firstOf <| (if readers.isEmpty then [nowhere] else offClues ++ readers).map fun Mined => do
      solveWith { plan with rows, cols, clues, Mined := (← rules.rewrite Mined).expr } goal

/-! ## If we accept a board, then so does the statement -/

def ReadBefore (a b : Cell) : Prop := a.1 < b.1 ∨ a.1 = b.1 ∧ a.2 < b.2

def Beside (row col y x : Nat) : Prop := ¬ (y = row ∧ x = col) ∧ y ≤ row + 1 ∧ row ≤ y + 1 ∧ x ≤ col + 1 ∧ col ≤ x + 1

/-- The cell that a claim is about: a clue's, or else the first two numbers that it mentions. -/
def centreOf (reading : Reading) (claim : Expr) : MetaM (Option (Expr × Expr)) := do
  let clues := (← hypotheses).filterMap fun (_, known) =>
    if known.isAppOfArity ``Membership.mem 5 && known.getArg! 3 == reading.clues then
      some ((components known.appArg! known).map (·.1)) else none
  let numbers ← (← getLCtx).getFVars.toList.filterM fun n =>
    return n != reading.rows && n != reading.cols && n.occurs claim && (← inferType n) == natType
  return (clues.toList ++ [numbers]).findSome? fun
    | row :: col :: _ => if row.isFVar && col.isFVar && row.occurs claim then some (row, col) else none
    | _ => none

/-- Adds a proof of an `∃` to a goal, in normal form and taken apart. Returns its value too. -/
def obtain (rules : Rules) (proof : Expr) (goal : MVarId) : MetaM (Expr × MVarId) := do
  let (h, goal) ← goal.note `obtained proof
  let #[case] ← goal.cases h | failure
  let #[value, holds] := case.fields | failure
  let goal ← addFacts case.mvarId #[← case.mvarId.withContext (rules.restate holds)]
  let [goal] ← splitHypotheses (← goal.clear holds.fvarId!) [``And] | failure
  return (value, goal)

/-- Proves what the statement demands, given the site of our mines. -/
partial def satisfy (reading : Reading) (site : Site) (lists : Array Expr)
    (centre : Option (Expr × Expr)) (goal : MVarId) : MetaM Unit := goal.withContext do
  let claim ← claimOfGoal goal
  let centre ← centre.elim (centreOf reading claim) (pure ∘ some)
  let next := satisfy reading site lists centre
  if claim.isAppOf ``And then return ← (← goal.constructor).forM next
  let opens ← needsOpening reading claim
  if claim.isForall && (opens || claim.isArrow || !(mentions [``Exists] claim)) then
    return ← (← splitHypotheses (← goal.intro1).2 [``And, ``Exists]).forM (satisfy reading site lists (if lists.isEmpty then none else centre))
  if let some (type, body) := claim.app2? ``Exists then
    if ← choosesMines type body then
      let layout ← reading.choices.layoutOf type
      let offer (site' : Site) (lists : Array Expr) (goal : MVarId) : MetaM Unit := goal.withContext do
        let goal ← goal.existsIntro (← layout.write site' {})
        (← reading.rules.rewriteGoal goal).forM (satisfy reading site lists centre)
      let some (row, col) := centre | return ← offer site lists goal
      let choose (onlyMined : Bool) : MetaM Unit := do
        let Chosen ← cellFunction fun y x => pure <|
          mkAndN (mkApp4 (mkConst ``Beside) row col y x :: if onlyMined then [reading.Mined.beta #[y, x]] else [])
        let listed := mkApp3 (mkConst ``exists_cells) reading.rows reading.cols Chosen
        let (cells, goal) ← obtain (← reading.rules.add [``Beside]) listed goal
        offer { site with places := cells } (lists.push cells) goal
      return ← firstOf [choose true, choose false]
  if let (true, some (left, _)) := (opens, claim.app2? ``Or) then
    let (holds, fails) ← goal.byCases (left.and?.elim left (·.1))
    for branch in [holds.mvarId, fails.mvarId] do
      firstOf [do (← applyRule branch ``Or.inl).forM next, do (← applyRule branch ``Or.inr).forM next]
    return
  let goal ← centre.elim (pure goal) fun (row, col) => recogniseCounts reading row col lists goal
  conclude reading centre goal

def proveComplete (plan : Plan) (goal : MVarId) : MetaM Unit := do
  let { rules, choices, frame, .. } := plan
  let (rows, cols, clues, accepted, goal) ← introduceBoard goal
  goal.withContext do
  let isFlat := (choices[0]?.bind (·.2[0]?)).any (·.isFlat)
  let key ← cellFunction fun row col => do
    match frame.key isFlat rows cols row col with
    | [a, b] => mkAppM ``Prod.mk #[a, b]
    | index => pure index.head!
  let type ← if isFlat then pure natType else mkAppM ``Prod #[natType, natType]
  let Before ← function type fun a => function type fun b =>
    if frame.swapped then pure (mkConst ``True) else if isFlat then mkLt a b else mkAppM ``ReadBefore #[a, b]
  let (height, width) := frame.extents rows cols
  let stores ← supply (← mkAppM ``Accepted.stores #[accepted, key, Before]) fun goal => do
    let (cells, goal) ← goal.introN 9
    let (a, b) := frame.coordinates (mkFVar cells[0]!) (mkFVar cells[1]!)
    let (a', b') := frame.coordinates (mkFVar cells[2]!) (mkFVar cells[3]!)
    let facts := if isFlat then #[mkAppN (mkConst ``index_ordered) #[width, a, b, a', b'], mkAppN (mkConst ``index_ordered) #[width, a', b', a, b]] else #[]
    (← rules.add [``ReadBefore]).close (← addFacts goal facts)
  let (places, goal) ← obtain (← rules.add [``Stores, ``Solves, ``touches, ``ReadBefore]) stores goal
  let goal ← goal.clear accepted.fvarId!
  goal.withContext do
    let Mined ← cellFunction fun row col => mkAppM ``Membership.mem #[places, key.beta #[row, col]]
    let reading : Reading := { plan with rows, cols, clues, Mined := (← rules.rewrite Mined).expr }
    let shown ← cellFunction fun a b =>
      let back (n : Expr) := if frame.before = 0 then n else mkNatSub n (toExpr frame.before)
      pure (if frame.swapped then reading.around (back b) (back a) else reading.around (back a) (back b))
    let site : Site := { height, width, shown, places, indices := places }
    (← rules.rewriteGoal goal).forM (satisfy reading site #[] none)

/-! ## Both -/

/-- Splits `∀ x, language x = accepts x` into its two directions, on a decoded board. -/
def directions (subject : Subject) (goal : MVarId) : MetaM (MVarId × MVarId) := do
  let (read, Answer, reads) ← subject.reader
  let lemma ← supply (← mkAppM ``same_language #[subject.term, read, Answer, subject.normalised, reads]) subject.rules.close
  let (goals, _, _) ← forallMetaBoundedTelescope (← Core.betaReduce (← inferType lemma)) 2 .syntheticOpaque
  goal.assign (mkAppN lemma goals)
  return (goals[0]!.mvarId!, goals[1]!.mvarId!)

/-- The claim that a language is ours. -/
def samenessOf (language : Expr) : MetaM Expr := withLocalDeclD `x (toTypeExpr Bits) fun x => do
  mkForallFVars #[x] (← mkEq (language.app x) (mkApp (mkConst ``accepts) x))

end Mineproof.Audit
