import Audit.Statement.Upstream
import Audit.Statement.Normal.Terms

/-!
# How a value holds a set of mines

A *layout* writes a set of mines into a value of the statement's own type, and reads it back. The
type alone suggests a few layouts. Running the statement then shows which one it means.
-/

namespace Mineproof.Audit
open Lean Meta

/-- What a layout writes. Each field is a term. -/
structure Site where
  (height width : Expr)
  /-- The mines as a list of pairs, and as a list of indices, row by row. -/
  (places indices : Expr)
  /-- The number that the cell at a place would show. -/
  shown : Expr

/-- A place in a value: its coordinates or its one index, and what must hold for it to be a cell. -/
structure Place where
  coordinates : List Expr := []
  conditions : List Expr := []

structure Layout where
  /-- Whether cells have one index, and not a row and a column. -/
  isFlat : Bool
  /-- How far up and left integer coordinates are moved, so that mines may lie before the board. -/
  back := 0
  /-- Builds the part of the value that lies at a place. -/
  write : Site → Place → MetaM Expr
  /-- Says that the cell at these coordinates is mined. It is `none` for a value that holds only counts. -/
  read : Option (Expr → List Expr → MetaM Expr)

/-- Says that a place is mined. -/
def Site.holds (site : Site) (place : Place) : MetaM Expr := do
  let listed ← match place.coordinates with
    | [row, col] => mkAppM ``Membership.mem #[site.places, ← mkAppM ``Prod.mk #[row, col]]
    | index => mkAppM ``Membership.mem #[site.indices, index.head!]
  return mkAndN (place.conditions ++ [listed])

def Site.shownAt (site : Site) (place : Place) : MetaM Expr :=
  match place.coordinates with
  | [index] => return site.shown.beta #[← mkAppM ``HDiv.hDiv #[index, site.width], ← mkAppM ``HMod.hMod #[index, site.width]]
  | both => return site.shown.beta both.toArray

/-! ## What one cell holds -/

/-- Some values of a type. `shown` stands for the cell's number, and `literals` are the statement's. -/
partial def samples (literals : Array Expr) (shown type : Expr) (isField := false) : MetaM (List Expr) := do
  let numerals (values : List Nat) := values.mapM (mkNumeral type)
  if type == natType then return if isField then [shown, toExpr 0] else [toExpr 1, toExpr 0, shown, toExpr 9, toExpr 2]
  if type == intType then return (← numerals [1, 0]) ++ [intCast shown, toExpr (-1 : Int)]
  if type.isConstOf ``Bool then return [toExpr true, toExpr false]
  if type.isConstOf ``Char then return literals.toList
  if let some size := type.app1? ``Fin then
    return (← numerals [1, 0, 9]) ++ [← mkAppOptM ``Fin.ofNat #[size, none, shown]]
  let .const name levels := type.getAppFn | return []
  let .inductInfo { isRec := false, ctors, .. } ← getConstInfo name | return []
  let rec fill (make : Expr) : MetaM (List Expr) := do
    let .forallE _ field .. ← inferType make | return [make]
    (← samples literals shown (← whnfR field) true).flatMapM (fill <| make.app ·)
  return (← ctors.flatMapM fun make => fill (mkAppN (mkConst make levels) type.getAppArgs)).take 6

/-- Says that a value is the sample, whatever number it shows. -/
partial def resembles (shown sample value : Expr) : MetaM Expr := do
  unless sample.containsFVar shown.fvarId! do return ← mkEq value sample
  let some (make, arguments) ← constructorApp? sample | return mkConst ``True
  unless isStructure (← getEnv) make.induct do
    return ← mkAppM ``Exists #[← mkLambdaFVars #[shown] (← mkEq value sample)]
  mkAndN <$> (List.range make.numFields).mapM fun field => do
    resembles shown arguments[make.numParams + field]! (← mkProjFn make (← inferType value).getAppFn.constLevels!
      (arguments.take make.numParams) field value)

/-- A layout for each pair of samples: one for a mine, and one for any other cell. -/
def cellLayouts (literals : Array Expr) (isFlat : Bool) (type : Expr) : MetaM (List Layout) :=
  withLocalDeclD `shown natType fun shown => do
    let values ← (samples literals shown type <|> pure [])
    let shows (value : Expr) := value.containsFVar shown.fvarId!
    values.flatMapM fun mine => values.filterMapM fun safe => do
      if (if mine == safe then !shows mine else shows mine && !shows safe) then return none
      let read ← function type (resembles shown mine)
      let write (site : Site) (place : Place) := do
        let number ← site.shownAt place
        mkAppM ``branch #[← site.holds place, mine.replaceFVar shown number, safe.replaceFVar shown number]
      return some { isFlat, write, read := if mine == safe then none else some fun value _ => pure (read.beta #[value]) }

/-! ## What holds the cells -/

def Place.at (place : Place) (coordinate : Expr) : Place :=
  { place with coordinates := place.coordinates ++ [coordinate] }

/-- How many places there are along the next axis. -/
def Site.extent (site : Site) (isFlat : Bool) (place : Place) : Expr :=
  if isFlat then mkNatMul site.height site.width else if place.coordinates.isEmpty then site.height else site.width

/-- A coordinate as a `Nat` or an `Int`. An `Int` is taken `back` steps, to reach off the board. -/
def keyOf (type : Expr) (back : Nat) (coordinate : Expr) : Expr :=
  if type == natType then coordinate else if back = 0 then intCast coordinate else mkIntSub (intCast coordinate) (toExpr (back : Int))

/-- The layouts of a type that spans so many axes. -/
partial def layoutsOver (literals : Array Expr) (isFlat : Bool) (back axes : Nat) (type : Expr) : MetaM (List Layout) := do
  let type ← whnfR type
  if axes = 0 then return ← cellLayouts literals isFlat type
  let along (part : Expr) (write : Site → Place → (Place → MetaM Expr) → MetaM Expr)
      (read : Expr → Expr → (Expr → MetaM Expr) → MetaM Expr) : MetaM (List Layout) :=
    return (← layoutsOver literals isFlat back (axes - 1) part).map fun inner =>
      { isFlat, write := fun site place => write site place (inner.write site),
        read := inner.read.map fun readInner value coordinates => read value coordinates.head! (readInner · coordinates.tail) }
  let whole (write : Site → Place → MetaM Expr) (read : Expr → List Expr → MetaM Expr) : List Layout :=
    [{ isFlat, write, read := some read }]
  let mined (site : Site) (place : Place) := function natType fun i => do mkAppM ``truth #[← site.holds (place.at i)]
  let range (site : Site) (place : Place) := mkApp (mkConst ``List.range) (site.extent isFlat place)
  if let some (domain, part) := type.arrow? then
    let domain ← whnfR domain
    unless isNumber domain do return []
    let write _ (place : Place) (inner : Place → MetaM Expr) := function domain fun i =>
      if domain == natType then inner (place.at i) else
        let moved := mkIntAdd i (toExpr (back : Int))
        inner { place.at (mkApp (mkConst ``Int.toNat) moved) with conditions := mkIntLE (toExpr (0 : Int)) moved :: place.conditions }
    return ← along part write fun value i inner => inner (value.app (keyOf domain back i))
  if type == natType && axes = 1 then
    return whole (fun site place => return mkApp2 (mkConst ``bitmask) (site.extent isFlat place) (← mined site place))
      fun value index => mkEq (mkApp2 (mkConst ``Nat.testBit) value index.head!) (toExpr true)
  let some item ← (type.app1? ``List).mapM whnfR | return []
  let keyTypes ← ((item.app2? ``Prod).elim [item] fun (row, col) => [row, col]).mapM whnfR
  let key (coordinates : List Expr) : MetaM Expr := do
    match keyTypes.zipWith (keyOf · back) coordinates with
    | [row, col] => mkAppM ``Prod.mk #[row, col]
    | index => pure index.head!
  let listing (site : Site) (place : Place) : MetaM Expr := do
    if axes = 2 then
      let name ← function (← mkAppM ``Prod #[natType, natType]) fun m => do key [← mkAppM ``Prod.fst #[m], ← mkAppM ``Prod.snd #[m]]
      return ← mkAppM ``List.map #[name, site.places]
    let listed ← if isFlat then pure site.indices else mkAppM ``List.filter #[← mined site place, range site place]
    mkAppM ``List.map #[← function natType (key [·]), listed]
  let byMembers := if keyTypes.length = axes && keyTypes.all isNumber then
    whole listing fun value coordinates => do mkAppM ``Membership.mem #[value, ← key coordinates] else []
  let byPosition ← along item
    (fun site place inner => do mkAppM ``List.map #[← function natType (inner <| place.at ·), range site place])
    fun value i inner => return mkAnd (← mkLt i (← mkAppM ``List.length #[value])) (← inner (← mkAppM ``nth #[value, i]))
  return byMembers ++ byPosition

/-- The layouts of a type, the likeliest first. There are none if it is no choice of mines. -/
def layoutsOf (literals : Array Expr) (type : Expr) : MetaM (Array Layout) := do
  let backs := if mentions [``Int] type then [0, 1] else [0]
  return List.toArray <| ← backs.flatMapM fun back =>
    return ((← layoutsOver literals false back 2 type) ++ (← layoutsOver literals true back 1 type)).map ({ · with back })

/-- Does a quantifier of this type, which says `body` of each value, choose mines? A number does so
only if its bits are read, and a list does not if it is decoded or is a member of another. -/
def choosesMines (type body : Expr) : MetaM Bool := do
  let type ← whnfR type
  unless type == natType || type.isArrow || type.isAppOf ``List do return false
  withLocalDeclD `x type fun x => do
    let says (test : Expr → Bool) := ((body.beta #[x]).find? test).isSome
    if type == natType then return says (· == mkApp (mkConst ``Nat.testBit) x)
    return !says fun e => e.isAppOfArity ``Membership.mem 5 && e.appArg! == x ||
      e.eq?.any fun (_, left, right) => left.isAppOf Upstream.bitDecode && x.occurs right

end Mineproof.Audit
