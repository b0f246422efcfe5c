import Audit.Statement.Differs

/-!
# The search for a difference

The search runs the statement, as a guess, on probes. A probe on which it disagrees with us is only
a suspect. It counts once the kernel has accepted a proof of each side's answer.
-/

namespace Mineproof.Audit
open Lean Meta

/-- The numbers above 1 that the statement mentions, such as `1000` or `2 ^ 64`. -/
def Subject.numbers (subject : Subject) : MetaM (List Nat) := do
  let arithmetic := [``OfNat.ofNat, ``HPow.hPow, ``HMul.hMul, ``HAdd.hAdd, ``HSub.hSub, ``HShiftLeft.hShiftLeft]
  let terms ← subterms (fun e => e.isRawNatLit || arithmetic.any e.isAppOf) #[subject.Accepts]
  let values ← terms.filterMapM fun term => observing? do
    guard ((← inferType term) == natType)
    (term.rawNatLit? <|> term.nat?).getDM (evaluate Nat term)
  let widths := [(``UInt8, 8), (``UInt16, 16), (``UInt32, 32), (``UInt64, 64)]
  let used := subject.Accepts.getUsedConstants
  let wraps := widths.filterMap fun (name, bits) =>
    if used.any fun constant => name.isPrefixOf constant || constant == .str ``Nat s!"to{name}" then some (2 ^ bits) else none
  return ((values.toList ++ wraps).filter fun n => 1 < n ∧ n.log2 < 2000).eraseDups.reverse.take 12

/-- Might running the statement list every row or column? Then vast boards would never finish. -/
def Subject.scansBoard (subject : Subject) (storage : Storage) : MetaM Bool :=
  withLocalDeclD `field (mkConst ``Field) fun field => do
    let writers ← (subject.choices.narrowTo storage).flatMapM fun (_, layouts) => layouts.mapM (·.write (siteOf field) {})
    let lists (e : Expr) := [``List.range, ``List.finRange].any (e.isAppOfArity · 1) && e.appArg!.nat?.isNone ||
      [``List.range', ``List.replicate, ``bitmask].any e.isConstOf || e.isAppOfArity ``HPow.hPow 6 && e.hasLooseBVars
    let recurses ← (← reachable subject.Accepts).anyM (isRecursiveDefinition ·)
    return recurses || (writers.push subject.Accepts).any fun part => (part.find? lists).isSome

/-- Every way in which the statement might store mines. -/
def Choices.storages (choices : Choices) : List Storage :=
  let layouts := choices.foldr (init := [[]]) fun (_, layouts) later => (pairs (List.range layouts.size) later).map List.cons.uncurry
  frames.flatMap fun frame => (layouts.take 400).map fun layouts => { frame, layouts }

/-- A statement that can be run, and what running it has come to so far. -/
structure Search where
  subject : Subject
  guess : Trial → Bits → Bool
  /-- The storage under which the statement accepts most of our solutions. -/
  storage : Storage
  scansBoard : Bool
  /-- How many boards were tried, and on how many of them the guess agreed with us. -/
  (boards agreed : Nat := 0)
  /-- The strings on which the guess differs, but no proof was found, each with the guess. -/
  suspects : Array (Bits × Bool) := #[]
  /-- How often the guess has differed by refusing, and how often by accepting. -/
  (refusals acceptances : Nat := 0)
  found : Option Difference := none

def Search.start (subject : Subject) : MetaM Search := do
  let guess ← compileProperty subject.choices subject.Accepts
  let mut (storage, least) := (({} : Storage), lopsided.length + 1)
  for candidate in subject.choices.storages do
    let refused := lopsided.countP fun p => !guess (p.trial candidate p.planted.toList) p.bits
    if refused < least then (storage, least) := (candidate, refused)
    if least = 0 then break
  log m!"layouts {storage.layouts}, swapped {storage.frame.swapped}, margin {storage.frame.before}, {least} refused"
  return { subject, guess, storage, scansBoard := ← subject.scansBoard storage }

/-- Suspects that cannot be proved come in runs, so ever more of them are passed over. -/
def worthProving (nth : Nat) : Bool := [1, 2, 4, 12, 40, 150, 600].contains nth

/-- Runs the probes until a difference is proved. With `oddly`, mines are stored in every way. -/
def Search.continue (search : Search) (probes : List Probe) (oddly := false) : MetaM Search := do
  if search.found.isSome then return search
  let mut search := search
  let all := search.subject.choices.storages
  for p in probes do
    let (rows, cols, _) := p.board
    if search.scansBoard && (max rows cols > 1100 || rows * cols > 4000) then continue
    let witness := p.witness
    if oddly && witness.isSome then continue
    let pool := p.pool witness
    let accepts (storage : Storage) := search.guess (p.trial storage pool) p.bits
    let accepting := (if oddly then all else [search.storage]).find? accepts
    let agrees := accepting.isSome == witness.isSome
    if !oddly && (decode (α := Instance) p.bits).isSome then
      search := { search with boards := search.boards + 1, agreed := search.agreed + agrees.toNat }
    if agrees then continue
    search := if accepting.isSome then { search with acceptances := search.acceptances + 1 }
      else { search with refusals := search.refusals + 1 }
    unless worthProving (if accepting.isSome then search.acceptances else search.refusals) do continue
    if accepting.isNone && rows * cols ≤ 9 && (all.take 60).any accepts then continue
    log m!"a suspect: {repr p.board}, which we {if witness.isSome then "accept" else "refuse"}"
    if let some found ← attempt (proveDiffers search.subject (accepting.getD search.storage) p witness) (budget := 400000) then
      return { search with found }
    search := { search with suspects := search.suspects.push (p.bits, accepting.isSome) }
  return search

end Mineproof.Audit
