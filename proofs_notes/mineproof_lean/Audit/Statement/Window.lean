import Audit.Statement.Normal.Rewriting
import Audit.Statement.Runnable

/-!
# A count is a count of a clue's window

However a statement counts the mines around a clue, only nine cells can matter. A total over a long
list is cut down to those, and written out. Each of its terms speaks of one cell, and is proved
equal to our term for that cell.
-/

namespace Mineproof.Audit
open Lean Meta

/-- What one direction's proof leaves for the other, and for the report. -/
structure Memory where
  /-- The arithmetic that was tried, with its variables bound, and the proofs that were found. -/
  arithmetic : Std.HashMap Expr (Option Expr) := {}
  missedCount := false

/-- How the statement is to be read. -/
structure Plan where
  rules : Rules
  /-- One layout for each type. -/
  choices : Choices
  frame : Frame
  memory : IO.Ref Memory

/-- What is known while one direction is proved. Each term is one of the goal's context. -/
structure Reading extends Plan where
  (rows cols clues : Expr)
  /-- Which cells are mined, as a function of a row and a column. -/
  Mined : Expr

def Reading.around (reading : Reading) (row col : Expr) : Expr :=
  mkApp5 (mkConst ``Audit.around) reading.rows reading.cols reading.Mined row col

/-- The variables at hand that hold mines, or lists of them. -/
def Reading.holders (reading : Reading) : MetaM (Array FVarId) := do
  (← getLCtx).getFVarIds.filterM fun id => do
    let type ← whnfR (← id.getType)
    let isHeld := reading.Mined.containsFVar id && id != reading.rows.fvarId! && id != reading.cols.fvarId!
    pure (id != reading.clues.fvarId! && (isHeld || type.isAppOf ``List || type.isArrow)) <&&> notM (isProp type)

/-- A proof by `omega`, from the hypotheses that mention only the claim's variables. The same few facts
come up for each cell and in both directions, so each is proved once. -/
def Reading.byArithmetic (reading : Reading) (claim : Expr) : MetaM (Option Expr) := do
  let used := (collectFVars {} claim).fvarIds
  let known := (← hypotheses).filter fun (_, said) => !said.hasAnyFVar (!used.contains ·) && !(said.isForall && !said.isArrow)
  let given := used.map mkFVar ++ known.map (·.1)
  let general ← instantiateMVars (← mkForallFVars given claim)
  let proof ← match (← reading.memory.get).arithmetic[general]? with
    | some earlier => pure earlier
    | none => withLCtx {} {} <| observing? (prove general (close · `(tactic| (intros; omega))))
  reading.memory.modify fun memory => { memory with arithmetic := memory.arithmetic.insert general proof }
  return proof.map (mkAppN · given)

/-- What holds of the index of each cell, for each way to number the cells that the claims use. -/
def indexFacts (reading : Reading) (claims : List Expr) (cells : List (Expr × Expr)) : MetaM (Array Expr) := do
  let multiplies (side : Expr) := claims.any fun claim =>
    (claim.find? fun e => [``HMul.hMul, ``HDiv.hDiv].any (e.isAppOfArity · 6) && side.occurs e).isSome
  let facts (rows cols : Expr) (cells : List (Expr × Expr)) :=
    if multiplies cols then cells.map fun (y, x) => mkApp4 (mkConst ``index_facts) rows cols y x else []
  return (facts reading.rows reading.cols cells ++ facts reading.cols reading.rows (cells.map Prod.swap)).toArray

/-! ## Cutting a total down -/

def nearIntegers (n : Nat) : List Int := (near n).map fun (i : Nat) => (i : Int)

theorem nodup_nearIntegers (n) : (nearIntegers n).Nodup :=
  List.pairwise_map.2 ((nodup_near n).imp (by omega))

theorem mem_nearIntegers {z n} : z ∈ nearIntegers n ↔ 0 ≤ z ∧ n ≤ z + 1 ∧ z ≤ n + 1 := by
  simp only [nearIntegers, List.mem_map, mem_near]
  exact ⟨by omega, fun _ => ⟨z.toNat, by omega⟩⟩

/-- Proofs that some short lists have no repeats. One of them may hold all that a total counts. -/
def windowsFor (reading : Reading) (type row col : Expr) : MetaM (List Expr) := do
  let line (type centre : Expr) := mkApp (mkConst (if type == natType then ``nodup_near else ``nodup_nearIntegers)) centre
  let next (n : Expr) := mkNatAdd n (toExpr 1)
  if let some (first, second) := type.app2? ``Prod then
    unless isNumber first && isNumber second do return []
    return ← [(row, col), (col, row), (next row, next col)].mapM fun (a, b) => do
      let (lefts, rights) := (line first a, line second b)
      let spots ← mkAppM ``pairs #[(← inferType lefts).appArg!, (← inferType rights).appArg!]
      mkExpectedTypeHint (← mkAppM ``nodup_pairs #[lefts, rights]) (← mkAppM ``List.Nodup #[spots])
  unless isNumber type do return []
  let flat := if type == natType then [mkApp3 (mkConst ``nodup_nearIndices) reading.cols row col] else []
  return [row, col, toExpr 1].map (line type) ++ flat ++ [next row, next col].map (line type)

theorem branch_eq_zero {c n} : branch c n 0 = 0 ↔ (c → n = 0) := by by_cases c <;> simp [branch, *]

/-- Rewrites a total over a list without repeats to a total over a window. -/
def narrow (reading : Reading) (row col : Expr) : Simp.Simproc := fun e => do
  let_expr total type items weight := e | return .continue
  if [``near, ``nearIntegers, ``nearIndices, ``pairs, ``List.cons].any items.isAppOf then return .continue
  let some distinct ← withoutRepeats reading.rules items | return .continue
  let rules ← Rules.only [``mem_near, ``mem_nearIntegers, ``mem_pairs, ``mem_nearIndices, ``Nat.add_eq_zero_iff, ``total_eq_zero,
    ``oneIf_eq_zero, ``branch_eq_zero, ``List.mem_range, ``List.mem_range'_1, ``List.mem_eraseDups]
  let windows ← windowsFor reading (← whnfR type) row col
  let speaksOf (parts : List Expr) (e : Expr) := parts.any (·.occurs e)
  let isColumn := speaksOf [col, reading.cols] items && !speaksOf [row, reading.rows] items || !row.occurs e
  let likeliest := if type != natType && type != intType then 0 else
    if type == natType && mentions [``HDiv.hDiv] weight then 3 else isColumn.toNat
  let windows := windows.rotateLeft likeliest
  for once in windows do
    let cut ← attempt do
      supply (← mkAppOptM ``total_eq_window #[type, items, none, weight, distinct, once]) fun goal => do
        let some goal ← rules.rewriteGoal goal | return
        (← reading.byArithmetic (← claimOfGoal goal)).elim (reading.rules.close goal) goal.assign
    if let some cut := cut then return ← rewriteBy cut
  return .continue

/-! ## Comparing term by term -/

/-- The terms of a sum. -/
partial def summands (e : Expr) : List Expr :=
  match_expr e with
  | HAdd.hAdd _ _ _ _ a b => summands a ++ summands b
  | HSub.hSub _ _ _ _ a b => summands a ++ summands b
  | Nat.cast _ _ a => summands a
  | Int.toNat a => summands a
  | _ => [e]

/-- The value of arithmetic when the variables are given values far apart. -/
def sampleValue (e : Expr) : MetaM (Option Int) := do
  let known := (← getLCtx).getFVarIds
  let value := e.replace fun e => e.fvarId?.map fun id => toExpr (100 * (known.idxOf id + 1) ^ 2)
  let value := if (← inferType e) == natType then intCast value else value
  let .ok decided := Kernel.whnf (← getEnv) {} (mkApp (mkConst ``Int.toNat) (mkIntAdd value (toExpr (9 : Int)))) | return none
  return (decided.rawNatLit? <|> decided.nat?).map fun (n : Nat) => (n : Int) - 9

/-- The coordinates at which a term looks into the variables that hold mines: one list for each look. -/
partial def looks (holders : Array FVarId) (e : Expr) : MetaM (List (List Int)) := do
  let isHeld (e : Expr) := e.hasAnyFVar holders.contains
  unless isHeld e do return []
  let rec coordinates (e : Expr) : MetaM (List Int) := do
    if e.isAppOfArity ``Prod.mk 4 || isHeld e then return ← e.getAppArgs.toList.flatMapM coordinates
    unless ← pure !e.hasLooseBVars <&&> isNumber <$> inferType e do return []
    return (← sampleValue e).toList
  let isLook := e.isApp && e.getAppFn.isFVar || [``nth, ``Nat.testBit, ``Membership.mem].any e.isAppOf
  if isLook then return [← coordinates e]
  match e with
  | .forallE _ a b _ | .lam _ a b _ | .app a b => return (← looks holders a) ++ (← looks holders b)
  | _ => return []

/-- The looks that reach a cell, and not only its row. -/
def deepest (looks : List (List Int)) : List (List Int) := looks.filter fun look => looks.all (·.length ≤ look.length)

theorem around_eq_terms (rows cols : Nat) (Mined : Nat → Nat → Prop) (row col : Nat) :
    let term (y x : Nat) (c d : Prop) := oneIf (c ∧ d ∧ y < rows ∧ x < cols ∧ Mined y x)
    around rows cols Mined row col =
      term (row - 1) (col - 1) (0 < row) (0 < col) + term (row - 1) col (0 < row) True +
      term (row - 1) (col + 1) (0 < row) True + term row (col - 1) True (0 < col) + term row (col + 1) True True +
      term (row + 1) (col - 1) True (0 < col) + term (row + 1) col True True + term (row + 1) (col + 1) True True := by
  simp only [around, total_pairs, total_near]
  cases row <;> cases col <;> simp +arith [branch, oneIf_false]

/-- Decides comparisons by the hypotheses at hand, and rewrites a number to one of the `names` if they are equal. -/
def settle (reading : Reading) (holders : Array FVarId) (names : List (Int × Expr)) : Simp.Simproc := fun e => do
  if e.hasAnyFVar holders.contains || !e.isApp || !e.hasFVar then return .continue
  if [``LT.lt, ``LE.le, ``Eq].any e.isAppOf then
    unless isNumber (e.getArg! 0) do return .continue
    if let some proof ← reading.byArithmetic e then return .done { expr := mkConst ``True, proof? := ← mkEqTrue proof }
    if let some proof ← reading.byArithmetic (mkNot e) then return .done { expr := mkConst ``False, proof? := ← mkEqFalse proof }
    return .continue
  let type ← inferType e
  unless isNumber type do return .continue
  let some name := (← sampleValue e).bind (names.lookup ·) | return .continue
  let name := if type == natType then name else intCast name
  if e == name then return .continue
  let some proof ← reading.byArithmetic (← mkEq e name) | return .continue
  return .done { expr := name, proof? := proof }

theorem index_div {cols row col : Nat} (inCol : col < cols) : (row * cols + col) / cols = row :=
  (index_facts 0 cols row col inCol).1

theorem index_mod {cols row col : Nat} (inCol : col < cols) : (row * cols + col) % cols = col :=
  (index_facts 0 cols row col inCol).2.1

theorem line_facts (row cols : Nat) : (row + 1) * cols = row * cols + cols ∧ (0 < row → (row - 1) * cols + cols = row * cols) := by
  cases row <;> simp [Nat.add_mul]

/-- Proves that some terms of a count add up to our term for the cell `(y, x)`. -/
def equateTerms (reading : Reading) (row col y x ours : Expr) (terms : List Expr) : MetaM Expr := do
  let asInteger (term : Expr) : MetaM Expr := return if (← inferType term) == natType then intCast term else term
  let claim ← if ← terms.allM (fun term => return (← inferType term) == natType) then mkEq (terms.foldl mkNatAdd (toExpr 0)) ours
    else mkEq ((← terms.mapM asInteger).foldl mkIntAdd (toExpr (0 : Int))) (← asInteger ours)
  let holders ← reading.holders
  let products ← subterms (fun e => e.isAppOfArity ``HAdd.hAdd 6 && (e.getArg! 4).isAppOf ``HMul.hMul) #[reading.Mined.beta #[y, x]]
  let names ← ([y, x] ++ products.toList ++ [mkNatAdd (mkNatMul y reading.cols) x]).filterMapM fun name => return (← sampleValue name).map (·, name)
  let edges ← [(y, row, reading.rows), (x, col, reading.cols)].filterMapM fun (line, centre, size) =>
    if line == centre then pure none else some <$> if line.isAppOf ``HSub.hSub then mkLt (toExpr 0) centre else mkLt line size
  let isFlat := mentions [``HMul.hMul] claim
  let lines := if isFlat then #[mkApp2 (mkConst ``line_facts) row reading.cols, mkApp2 (mkConst ``line_facts) col reading.rows] else #[]
  let rules ← reading.rules.add (``or_self :: if isFlat then [``index_div, ``index_mod] else [])
  let settling (names) : Rules := { rules with after := settle reading holders names >> rules.after }
  prove claim fun goal => do
    let mut goal ← addFacts goal lines
    for edge in edges do
      let (inside, outside) ← goal.byCases edge
      (settling []).close outside.mvarId
      goal := inside.mvarId
    (settling names).close (← addFacts goal (← indexFacts reading (reading.Mined.beta #[y, x] :: terms) [(y, x)]))

/-- Proves `count = around ..`, where the count is written out, one cell at a time. -/
def byTerms (reading : Reading) (goal : MVarId) : MetaM Unit := goal.withContext do
  let some (_, count, ours) := (← claimOfGoal goal).eq? | failure
  let some ours := ours.find? (·.isAppOfArity ``around 5) | failure
  let (row, col) := (ours.getArg! 3, ours.getArg! 4)
  let holders ← reading.holders
  let ours := mkAppN (mkConst ``around_eq_terms) ours.getAppArgs
  let written ← Core.betaReduce (← zetaReduce (← inferType ours))
  let mut theirs ← (summands count).mapM fun term => return (term, deepest (← looks holders term))
  let mut facts := #[← mkExpectedTypeHint ours written]
  for term in summands written.appArg! do
    let bounds := term.appArg!.appArg!.appArg!
    let (y, x) := ((bounds.getArg! 0).getArg! 2, (bounds.appArg!.getArg! 0).getArg! 2)
    let names := [← sampleValue y, ← sampleValue x].reduceOption :: deepest (← looks holders term)
    let isBeyondEdge := [y, x].any fun line => line.isAppOf ``HSub.hSub && !line.hasFVar
    let (same, rest) := theirs.partition fun (_, looked) => !isBeyondEdge && looked.any names.contains
    theirs := rest
    facts := facts.push (← equateTerms reading row col y x term (same.map (·.1)))
  for (term, _) in theirs do
    if term.nat?.isNone then facts := facts.push (← equateTerms reading row col row col (toExpr 0) [term])
  omega (← addFacts goal facts)

/-- The same reading, where rewriting uses each hypothesis that says which cells a list has. -/
def Reading.withMembers (reading : Reading) : MetaM Reading := do
  let described := (← hypotheses).filter fun (_, claim) =>
    claim.getForallBody.iff?.any fun (left, _) => left.isAppOf ``Membership.mem
  return { reading with rules := ← reading.rules.using (described.map (·.1)) }

theorem branch_eq_add (c : Prop) (a b : Nat) : branch c a b = branch c a 0 + branch (¬ c) b 0 := by
  by_cases c <;> simp [branch, *]

/-- Rewrites a choice between two counts to a sum, so that each term can speak of one cell. -/
def addArms : Simp.Simproc := fun e => do
  let_expr branch type c a b := e | return .continue
  unless type == natType && [a, b].all (mentions [``oneIf]) do return .continue
  rewriteBy (mkApp3 (mkConst ``branch_eq_add) c a b)

/-- Proves `count = around ..`. If the count is written another way at an edge, each edge is a case. -/
def byWindow (reading : Reading) (mayTakeCases : Bool) (goal : MVarId) : MetaM (Option MVarId) := goal.withContext do
  let some ours := (← claimOfGoal goal).find? (·.isAppOfArity ``around 5) | failure
  let (row, col) := ((← reading.rules.rewrite (ours.getArg! 3)).expr, (← reading.rules.rewrite (ours.getArg! 4)).expr)
  let reading ← reading.withMembers
  let rules ← reading.rules.add [``index_div, ``index_mod]
  let some goal ← { rules with after := rules.after >> narrow reading row col }.rewriteGoal goal | return none
  let writeOut := do
    let rules ← reading.rules.add [``total_near, ``total_pairs, ``nearIntegers, ``nearIndices]
    let some goal ← rules.rewriteGoal goal | return
    (← { rules with after := rules.after >> addArms }.rewriteGoal goal).forM (byTerms reading)
  unless mayTakeCases do writeOut; return none
  return if ← succeeds writeOut (budget := 300000) then none else goal

theorem index_lt {rows cols row col : Nat} (inCol : col < cols) : row * cols + col < rows * cols ↔ row < rows :=
  (index_facts rows cols row col inCol).2.2

theorem mem_between {i start stop : Nat} : i ∈ List.range' start (stop - start) ↔ start ≤ i ∧ i < stop := by
  rw [List.mem_range'_1]; omega

/-- Proves `count = around ..` for all cells at once, if the count runs over cells, lines or indices. -/
def byMembers (reading : Reading) (goal : MVarId) : MetaM Unit := goal.withContext do
  let isFlat := mentions [``HDiv.hDiv] (← claimOfGoal goal)
  let some ours := (← claimOfGoal goal).find? (·.isAppOfArity ``around 5) | failure
  let centre := (← findLocalDeclWithType? (← mkLt ours.appArg! reading.cols)).map (ours.getArg! 3, ours.appArg!, mkFVar ·)
  let premises ← applyRule goal ``cells_eq_around <|> applyRule goal ``lines_eq_around <|>
    guard isFlat *> applyRule goal ``indices_eq_around
  let rules ← (← reading.withMembers).rules.add [``Counted, ``mem_between, ``Nat.lt_min]
  for premise in premises do
    let (given, premise) ← premise.intros
    if (← claimOfGoal premise).isAppOf ``List.Nodup then provePairwise reading.rules premise; continue
    premise.withContext do
      let facts ← given.toList.drop 2 |>.flatMapM fun inCol => do
        let arguments := #[reading.cols, mkFVar given[0]!, mkFVar given[1]!, mkFVar inCol]
        let isCentre := centre.toList.flatMap fun (row, col, inside) => [
          #[reading.cols, arguments[1]!, arguments[2]!, row, col, mkFVar inCol, inside],
          #[reading.cols, row, col, arguments[1]!, arguments[2]!, inside, mkFVar inCol]].map (mkAppN (mkConst ``index_eq))
        return [mkAppN (mkConst ``index_div) arguments, mkAppN (mkConst ``index_mod) arguments,
          mkAppN (mkApp (mkConst ``index_lt) reading.rows) arguments] ++ isCentre
      let cell := if isFlat then [] else [(mkFVar given[0]!, mkFVar given[1]!)]
      let premise ← addFacts premise (← indexFacts reading [← claimOfGoal premise] cell)
      let some premise ← (← rules.using facts.toArray).rewriteGoal premise | return
      -- `grind` is slow on a whole `↔` that has much arithmetic.
      let claim ← claimOfGoal premise
      unless claim.isAppOf ``Iff && mentions [``Min.min, ``HMul.hMul] claim do return ← finish premise
      for direction in ← applyRule premise ``Iff.intro do
        (← splitHypotheses (← direction.intro1).2 [``And, ``Or]).forM finish

/-- Proves that a count is `around` a clue that is on the board and is not mined. -/
def countIsAround (reading : Reading) (row col count : Expr) : MetaM Expr := do
  let ours := reading.around row col
  let same ← if (← inferType count) == natType then mkEq count ours else mkEq count (intCast ours)
  let premises := [← mkLt row reading.rows, ← mkLt col reading.cols, mkNot (reading.Mined.beta #[row, col])]
  prove (← premises.foldrM (mkArrow · ·) same) fun goal => do
    let (_, goal) ← goal.introN premises.length
    let goal ← if count.isAppOf ``List.length then
      pure (← goal.apply (← mkAppOptM ``Eq.trans #[natType, count, none, ours, ← mkAppM ``length_eq_total #[count.appArg!]])).head!
      else pure goal
    if ← succeeds (byMembers reading goal) then return
    let some goal ← byWindow reading true goal | return
    for rowCase in ← goal.cases row.fvarId! do
      for case in ← rowCase.mvarId.cases (rowCase.subst.get col.fvarId!).fvarId! do
        discard (byWindow reading false case.mvarId)

end Mineproof.Audit
