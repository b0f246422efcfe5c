import Audit.Statement.Reference

/-!
# Where to look for a difference

Most slips show on a short string or a tiny board. The rest hide behind a number, as `rows ≤ 1000`
does, so there are also boards built around each number that the statement mentions.
-/

namespace Mineproof.Audit

/-!
## One run of a statement

A statement cannot be run, because it chooses from all lists, functions and numbers. In a *trial* it
chooses from a few. The answer is a guess, as the value that matters may not be among them.
-/

/-- Where the board lies in the value that holds it. -/
structure Frame where
  /-- Whether columns come first. -/
  swapped := false
  /-- How many empty lines lie before the board, and how many after it. -/
  (before after : Nat := 0)
deriving Inhabited

def frames : List Frame := [{}, { swapped := true }, { before := 1, after := 1 }]

def Frame.place (frame : Frame) (cell : Cell) : Cell :=
  let (row, col) := if frame.swapped then cell.swap else cell
  (row + frame.before, col + frame.before)

/-- A set of mines, as a layout takes it. -/
structure Field where
  (height width : Nat)
  places : List Cell
  indices : List Nat

/-- The value is made large enough to hold mines that are off the board. -/
def Frame.field (frame : Frame) (isFlat : Bool) (size : Cell) (mines : List Cell) : Field :=
  let (height, width) := frame.place size
  let places := mines.map frame.place
  let height := places.foldl (max · <| ·.1 + 1) (height + frame.after)
  let width := (if isFlat then [] else places).foldl (max · <| ·.2 + 1) (width + frame.after)
  { height, width, places, indices := places.map fun (row, col) => row * width + col }

/-- The number that the cell at a place would show. -/
def shownAmong (places : List Cell) (row col : Nat) : Nat := places.countP (touches (row, col))

/-- How the statement stores mines: a frame, and the number of a layout for each type that it chooses. -/
structure Storage where
  frame : Frame := {}
  layouts : List Nat := []
deriving Inhabited

structure Trial where
  storage : Storage
  board : Instance
  /-- The sets of mines to try. -/
  pool : List (List Cell)
  /-- What to try for a number that has no small bound. -/
  numbers : List Nat

def subsets {α} : List α → List (List α)
  | [] => [[]]
  | a :: rest => (subsets rest).flatMap fun chosen => [chosen, a :: chosen]

/-- What to try for a second choice, such as the mines around one clue, once the first is made. -/
def Trial.within (trial : Trial) (mines : List Cell) : Trial :=
  let (rows, cols, clues) := trial.board
  let local_ := (clues.take 40).flatMap fun clue =>
    let ring := neighbours clue.cell
    let counted := ring.filter (· ∈ mines)
    [counted, counted.take clue.count, ring.filter fun m => m.1 < rows ∧ m.2 < cols, ring] ++
      (counted.take 1).map (List.replicate (min clue.count 9))
  { trial with pool := mines :: local_ ++ subsets (mines.take 3) }

/-- Does a set of mines from the pool pass, when it is written by the layout in use for a type? -/
def Trial.anyMines {α} (trial : Trial) (type : Nat) (layouts : List (Bool × (Field → α))) (isLast : Bool)
    (passes : Trial → α → Bool) : Bool :=
  layouts[trial.storage.layouts.getD type 0]?.any fun (isFlat, write) => trial.pool.any fun mines =>
    let field := trial.storage.frame.field isFlat (trial.board.rows, trial.board.cols) mines
    let trial := if isLast then trial else trial.within mines
    passes (if isFlat then { trial with numbers := trial.numbers ++ field.indices } else trial) (write field)

def Trial.below (trial : Trial) (bound : Nat) : List Nat :=
  if bound ≤ 600 then List.range bound else (bound - 1) :: trial.numbers.filter (· < bound)

def Trial.integers (trial : Trial) : List Int := -1 :: trial.numbers.map .ofNat

/-- `List.any`, in a form that the compiler does not copy into each use. -/
@[noinline, nospecialize] def anyOf {α} (items : List α) (passes : α → Bool) : Bool := items.any passes

def allPairs {α} (passes : α → α → Bool) : List α → Bool
  | [] => true
  | a :: rest => rest.all (passes a) && allPairs passes rest

/-! ## Probes -/

/-- A string to try. `planted` is a witness, for boards too large to search. -/
structure Probe where
  bits : Bits
  planted : Option (List Cell) := none

def probe (i : Instance) (planted : Option (List Cell) := none) : Probe := ⟨encode i, planted⟩

/-- The probe's board, or the empty one. -/
def Probe.board (p : Probe) : Instance := (decode p.bits).getD (0, 0, [])

/-- A witness if we accept the probe, and otherwise `none`. -/
def Probe.witness (p : Probe) : Option (List Cell) :=
  p.planted <|> (decode p.bits).bind fun i : Instance => if WellFormed i then findWitness i else none

def transpose (i : Instance) : Instance :=
  (i.cols, i.rows, i.clues.map fun (row, col, count) => (col, row, count))

def shortestFirst (probes : List Probe) : List Probe :=
  probes.mergeSort (·.bits.length ≤ ·.bits.length)

/-! ## Small probes -/

def strings (lengths : List Nat) : List Probe :=
  lengths.flatMap fun n => (List.range (2 ^ n)).map fun v => { bits := (List.range n).map v.testBit }

/-- The clues at a cell that are most likely to tell: none, one, all and too many neighbours. -/
def tellingClues (rows cols : Nat) (cell : Cell) : List Clue :=
  let room := (neighbours cell).countP fun m => m.1 < rows ∧ m.2 < cols
  [0, 1, room, room + 1].eraseDups.map (cell.1, cell.2, ·)

/-- Every board up to 3 by 3 with no clue or one, which may be just off the board. -/
def singleClues : List Instance :=
  (box 4 4).flatMap fun (rows, cols) =>
    (rows, cols, []) :: (box (rows + 1) (cols + 1)).flatMap fun (row, col) =>
      let counts := if row < rows ∧ col < cols then min 11 (rows * cols + 2) else 2
      (List.range counts).map fun count => (rows, cols, [(row, col, count)])

def twoClues (sizes : List (Nat × Nat)) : List Instance :=
  sizes.flatMap fun (rows, cols) =>
    let clues := (box rows cols).flatMap (tellingClues rows cols)
    (pairs clues clues).map fun (a, b) => (rows, cols, [a, b])

/-- A good clue beside one that is off the board. -/
def strayClues : List Instance :=
  [(1, 0, 0), (0, 1, 0), (0, 0, 9)].flatMap fun stray =>
    [(1, 1, [(0, 0, 0), stray]), (1, 1, [stray, (0, 0, 0)])]

/-- A board with each number in turn spelt the other way, without its last bit. -/
def respelt : List Probe :=
  (List.range 5).map fun chosen =>
    let spell (place n : Nat) := if place = chosen then (encodeNat n).dropLast else encodeNat n
    let clue := block (spell 2 2) ++ block (spell 3 2) ++ spell 4 2
    { bits := block (spell 0 4) ++ block (spell 1 4) ++ block clue }

/-- What is tried before any proof is: a few strings, and boards of at most four cells. -/
def firstProbes : List Probe :=
  let tiny := singleClues.filter fun (rows, cols, _) => max rows cols ≤ 2 || rows * cols = 3
  let boards := tiny ++ strayClues ++ twoClues [(1, 1), (1, 2)] ++ [(3, 3, [(1, 1, 8)])]
  shortestFirst (strings (List.range 5) ++ respelt ++ boards.map (probe ·))

/-- The other small boards. -/
def smallProbes : List Probe :=
  let larger := singleClues.filter fun (rows, cols, _) => max rows cols = 3 && rows * cols ≠ 3
  shortestFirst (strings [5, 6, 7] ++ (larger ++ twoClues [(2, 1), (1, 3), (3, 1)]).map (probe ·))

/-- Boards that tell one way of storing mines from another. Each has just one solution. -/
def lopsided : List Probe :=
  [(2, 3, [(0, 2)]), (3, 2, [(1, 0), (2, 0)]), (1, 2, [(0, 0)]), (2, 1, [(1, 0)]), (1, 1, []), (3, 4, [(0, 3), (2, 1)])].map
    fun (rows, cols, mines) =>
      let clues := ((box rows cols).filter (· ∉ mines)).map fun cell => (cell.1, cell.2, mines.countP (touches cell))
      probe (rows, cols, clues) mines

/-! ## Larger probes -/

/-- Games on boards up to 4 by 5, half of them with one number changed. -/
def games (count : Nat) : List Instance := Id.run <| StateT.run' (s := mkStdGen) do
  let below (n : Nat) : StateM StdGen Nat := modifyGet (randNat · 0 (n - 1))
  (List.range count).mapM fun _ => do
    let (rows, cols) := (1 + (← below 4), 2 + (← below 4))
    let mines ← (box rows cols).filterM fun _ => (· == 0) <$> below 3
    let shown ← (box rows cols).filterM fun cell => (· != 0 && cell ∉ mines) <$> below 3
    let clues := shown.map fun cell => (cell.1, cell.2, mines.countP (touches cell))
    let changed ← below (2 * clues.length)
    return (rows, cols, clues.modify changed fun (row, col, k) => (row, col, if k = 0 then 1 else k - 1))

/-- Boards on which a side, a coordinate or a count is `n`. -/
def sized (n : Nat) : List Instance :=
  let at_ rows cols cell := (tellingClues rows cols cell).map fun clue => (rows, cols, [clue])
  let tall := [(n, 1, []), (n, 1, [(n, 0, 0)]), (1, 1, [(n, 0, 0)]),
      (n + 2, 1, [(0, 0, 1), (n, 0, 0)]), (n + 2, 1, [(0, 0, 0), (n, 0, 1)]),
      (n + 2, 1, [(n, 0, 0), (n, 0, 1)])] ++
    at_ n 1 (0, 0) ++ at_ n 1 (n - 1, 0) ++ at_ (n + 1) 3 (n - 1, 1)
  tall ++ tall.map transpose ++ [(n, n, []), (1, 1, [(0, 0, n)]), (3, 3, [(1, 1, n)])] ++
    at_ n n (0, 0) ++ at_ n n (n - 1, n - 1)

/-- Boards whose forced mines and clues fall together if a coordinate wraps, or carries, at `n`. -/
def aliased (n : Nat) : List Instance :=
  let wide := [(1, n + 3, [(0, 0, 0), (0, n + 1, 2)]), (1, n + 3, [(0, 1, 2), (0, n + 1, 2)]),
    (2, n + 1, [(1, 0, 0), (1, n, 3)]), (2, n + 1, [(0, 0, 3), (1, n, 3)])]
  wide ++ wide.map transpose

/-- Boards on which `(a, b)` is the size, the cell of a clue, or the cell of a mine. -/
def sizedPair (a b : Nat) : List Instance :=
  let at_ rows cols cell := (tellingClues rows cols cell).map fun clue => (rows, cols, [clue])
  [(a, b, []), (a + 1, b + 1, [])] ++ at_ a b (0, 0) ++ at_ (a + 1) (b + 1) (a - 1, b - 1) ++
    (List.range 10).map fun count => (a + 2, b + 2, [(a, b, count)])

/-- Boards with `n` entries for one cell, and perhaps one more that spoils them. -/
def repeated (n : Nat) : List Probe :=
  let zeros := List.replicate n (0, 0, 0)
  [zeros, zeros ++ [(0, 0, 1)], (0, 0, 1) :: zeros, zeros ++ [(1, 0, 0)]].map fun clues =>
    probe (1, 1, clues)

/-- A board with `n` different clues, and one that needs more than `n` mines. -/
def filled (n : Nat) : List Probe :=
  let eights := (List.range (n / 8 + 1)).map fun index => (1, 3 * index + 1, 8)
  [probe (1, n, (List.range n).map (0, ·, 0)) (some []),
    probe (3, 3 * eights.length, eights) (eights.flatMap (neighbours <| Clue.cell ·))]

/-- Boards with `n` clues, `n` mines or `n` bits, as far as the kernel can follow. -/
def crowded (n : Nat) : List Probe :=
  (if n ≤ 2000 then repeated n else []) ++ (if n ≤ 300 then filled n else []) ++
  (if n ≤ 5000 then [probe (2 ^ n, 1, []), probe (1, 2 ^ n, [])] else [])

/-- What is tried when no proof was found. `numbers` are those that the statement mentions. -/
def laterProbes (numbers : List Nat) : List Probe :=
  let near := (numbers.flatMap fun n => [n - 1, n, n + 1, n + 2]).eraseDups
  let sizes := (near ++ [4, 5, 6, 7, 17, 100, 257, 2 ^ 32 + 1, 2 ^ 64 + 1, 2 ^ 200]).eraseDups
  let named := [0, 1] ++ numbers.take 5
  let small := twoClues [(2, 2), (1, 4), (4, 1), (1, 5)] ++ games 200
  let large := sizes.flatMap sized ++ numbers.flatMap aliased
  shortestFirst (large.map (probe ·) ++ numbers.flatMap (crowded <| · + 1)) ++
  shortestFirst (((pairs named named).flatMap sizedPair.uncurry ++ small).map (probe ·)) ++
  (numbers ++ [2, 3, 40]).flatMap crowded ++ strings [8, 9, 10]

/-! ## The mines to try on a probe -/

/-- Our witness; the sets of cells near the clues; and lists that repeat, stray or fill. -/
def Probe.pool (p : Probe) (witness : Option (List Cell)) : List (List Cell) :=
  let (rows, cols, clues) := p.board
  let clues := clues.take 3
  let whole := box (min rows 4) (min cols 4)
  let near := nearCells (rows, cols, clues)
  let rings := clues.flatMap fun clue => [neighbours clue.cell, clue.cell :: neighbours clue.cell]
  let strays := (rings.flatten ++ whole ++ [(rows - 1, cols - 1), (rows, 0), (0, cols)]).eraseDups
  witness.toList.flatMap (fun mines => [mines, mines.reverse, mines.map Prod.swap]) ++
    subsets (if whole.length ≤ 4 then (near ++ whole).eraseDups.take 6 else near.take 8) ++
    strays.flatMap (fun cell => [[cell], [cell, cell], cell :: witness.getD near]) ++
    (clues.flatMap fun clue => near.map (List.replicate (min clue.count 20))) ++
    (rings.flatMap fun ring => (List.range 10).map ring.take) ++
    [whole, whole.filter fun cell => clues.all (·.cell ≠ cell)]

def Probe.trial (p : Probe) (storage : Storage) (pool : List (List Cell)) : Trial :=
  let (rows, cols, clues) := p.board
  let lines := [0, rows, cols] ++ (clues.take 40).flatMap fun (row, col, count) => [row, col, count]
  { storage, board := (rows, cols, clues), pool, numbers := (lines.flatMap near).eraseDups }

end Mineproof.Audit
