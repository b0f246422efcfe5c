module
public import Mineproof.Circuit.Diagram
public import Mineproof.Theorems.Circuit.Gadgets

/-!
# Adding one tile

A board grows one tile at a time. Its *front* is the ragged edge between the tiles so far and the
space to their east. The only mines on the front are ports. So a tile whose ports match those agrees
with its neighbours wherever it overlaps them, and its picture can be pasted onto their solution.
-/

@[expose] public section
namespace Mineproof

/-- The function with one value changed. -/
def update {α : Type} (f : Nat → α) (index : Nat) (value : α) : Nat → α :=
  fun i => if i = index then value else f i

structure Front where
  /-- The number of columns that each track has. -/
  length : Nat → Nat
  /-- The value that leaves each track to the east, if any. -/
  signal : Nat → Option Bool
  /-- A vertical port that still waits for the next tile, and its value. -/
  loose : Option (Cell × Bool)

namespace Front
variable (f : Front) (track : Nat) (tile : Tile) (p : Ports)

/-- The cell lies on one of the tiles so far. -/
def Covers (cell : Cell) : Prop := ∃ track, 6 * track ≤ cell.1 ∧ cell.1 ≤ 6 * track + 6 ∧
  0 < f.length track ∧ cell.2 ≤ 6 * f.length track

/-- Where the track's next tile starts. -/
def corner : Cell := (6 * track, 6 * f.length track)

/-- The layout has the front's values at its ports, and no other mine on it or beyond it. -/
structure Describes (layout : Layout) : Prop where
  signal : ∀ track bit, f.signal track = some bit →
    0 < f.length track ∧ layout (shift (f.corner track) westPort) = bit
  loose : ∀ cell bit, f.loose = some (cell, bit) → f.Covers cell ∧ layout cell = bit
  clear : ∀ track cell, 6 * track ≤ cell.1 → cell.1 ≤ 6 * track + 6 → 6 * f.length track ≤ cell.2 →
    layout cell → cell = shift (f.corner track) westPort ∧ f.signal track = some true ∨
      f.loose = some (cell, true)

/-- The signals that enter the tile are those on the front, and one that leaves it has room. -/
structure Takes : Prop where
  west : f.signal track = p.west
  entry : f.loose = p.entry.map (shift (f.corner track) tile.entryPort, ·)
  exit : p.exit.isSome → f.length (nextTrack tile.up track) ≤ f.length track

/-- The front once the tile is on the track. -/
def after : Front where
  length := update f.length track (f.length track + tile.gadget.width)
  signal := update f.signal track p.east
  loose := p.exit.map (shift (f.corner track) tile.exitPort, ·)

/-- The cell lies on the new tile. -/
abbrev Adds (cell : Cell) : Prop := 6 * track ≤ cell.1 ∧ cell.1 ≤ 6 * track + 6 ∧
  6 * f.length track ≤ cell.2 ∧ cell.2 ≤ 6 * (f.length track + tile.gadget.width)

/-- The layout with `shown` on the new tile. -/
def paste (shown layout : Layout) : Layout := fun cell =>
  if f.Adds track tile cell then shown (cell.1 - 6 * track, cell.2 - 6 * f.length track)
  else layout cell

variable {f track tile p} {layout shown : Layout}

/-- Spells out where cells lie, and leaves the rest to linear arithmetic. -/
local macro "geometry" : tactic => `(tactic| (
  try dsimp only [shift, corner, after, update, Adds, Frame.Has, Frame.Encloses, westPort,
    Tile.eastPort, Tile.entryPort, Tile.exitPort, nextTrack] at *
  try simp only [Prod.ext_iff] at *
  all_goals grind (ematch := 0) (splits := 20) only))

theorem adds_iff {cell} : f.Adds track tile cell ↔
    ∃ spot, tile.frame.Has spot ∧ cell = shift (f.corner track) spot :=
  ⟨fun _ => ⟨(cell.1 - 6 * track, cell.2 - 6 * f.length track), by geometry⟩,
    fun ⟨_, _, _⟩ => by geometry⟩

theorem paste_shift {spot} (within : tile.frame.Has spot) :
    f.paste track tile shown layout (shift (f.corner track) spot) = shown spot := by
  rw [paste, if_pos (adds_iff.2 ⟨spot, within, rfl⟩)]
  simp [shift, corner]

theorem covers_after {cell} :
    (f.after track tile p).Covers cell ↔ f.Covers cell ∨ f.Adds track tile cell := by
  have := tile.gadget.width_pos
  constructor
  · intro ⟨other, within⟩
    by_cases new : f.Adds track tile cell
    · exact .inr new
    · exact .inl ⟨other, by geometry⟩
  · rintro (⟨other, within⟩ | new)
    · exact ⟨other, by geometry⟩
    · exact ⟨track, by geometry⟩

section
variable (describes : f.Describes layout) (takes : f.Takes track tile p)
  (rim : tile.KeepsRim p shown)
include describes takes

theorem Describes.west {bit} (enters : p.west = some bit) :
    f.Covers (shift (f.corner track) westPort) ∧ layout (shift (f.corner track) westPort) = bit :=
  have ⟨begun, holds⟩ := describes.signal track bit (takes.west.trans enters)
  ⟨⟨track, by geometry⟩, holds⟩

theorem Describes.entry {bit} (enters : p.entry = some bit) :
    f.Covers (shift (f.corner track) tile.entryPort) ∧
      layout (shift (f.corner track) tile.entryPort) = bit :=
  describes.loose _ _ (by rw [takes.entry, enters]; rfl)

include rim

/-- The new tile agrees with the old ones wherever it overlaps them. -/
theorem Describes.paste_of_covers {cell} (covered : f.Covers cell) :
    f.paste track tile shown layout cell = layout cell := by
  by_cases new : f.Adds track tile cell
  case neg => exact if_neg new
  obtain ⟨spot, within, rfl⟩ := adds_iff.1 new
  obtain ⟨other, overlaps⟩ := covered
  have wide := tile.gadget.width_pos
  rw [paste_shift within, Bool.eq_iff_iff, rim.mined_iff within (by geometry)]
  constructor
  · rintro (⟨rfl, enters⟩ | ⟨rfl, enters⟩ | ⟨rfl, _⟩ | ⟨rfl, leaves⟩)
    · exact (describes.west takes enters).2
    · exact (describes.entry takes enters).2
    -- The ports by which signals leave overlap no old tile.
    · obtain rfl : other = track := by geometry
      geometry
    · have := takes.exit (by simp [leaves])
      obtain rfl | rfl : other = track ∨ other = nextTrack tile.up track := by geometry
      all_goals geometry
  · intro mined
    obtain ⟨_, signal⟩ | loose := describes.clear track _ new.1 new.2.1 new.2.2.1 mined
    · exact .inl ⟨by geometry, takes.west ▸ signal⟩
    · obtain ⟨_, enters, _⟩ := Option.map_eq_some_iff.1 (takes.entry.symm.trans loose)
      exact .inr (.inl (by clear loose; geometry))

/-- With the tile pasted on, the only mines on the new front are again its ports. -/
theorem Describes.after : (f.after track tile p).Describes (f.paste track tile shown layout) where
  signal other bit leaves := by
    have wide := tile.gadget.width_pos
    by_cases same : other = track
    · subst same
      have east : shift ((f.after other tile p).corner other) westPort =
          shift (f.corner other) tile.eastPort := by geometry
      have within : tile.frame.Has tile.eastPort := by geometry
      rw [east, paste_shift within, Bool.eq_iff_iff, rim.mined_iff within (by geometry),
        Tile.MinesRim]
      geometry
    · have := describes.signal other bit ((if_neg same).symm.trans leaves)
      rw [paste, if_neg (by geometry)]
      simpa [Front.after, corner, update, same]
  loose cell bit leaves := by
    obtain ⟨bit, exits, ⟨⟩⟩ := Option.map_eq_some_iff.1 leaves
    have wide := tile.gadget.width_pos
    have within : tile.frame.Has tile.exitPort := by geometry
    refine ⟨covers_after.2 (.inr (adds_iff.2 ⟨_, within, rfl⟩)), ?_⟩
    rw [paste_shift within, Bool.eq_iff_iff, rim.mined_iff within (by geometry), Tile.MinesRim]
    geometry
  clear other cell below above beyond mined := by
    have wide := tile.gadget.width_pos
    by_cases new : f.Adds track tile cell
    · obtain ⟨spot, within, rfl⟩ := adds_iff.1 new
      rw [paste_shift within, rim.mined_iff within (by geometry)] at mined
      obtain ⟨rfl, _⟩ | ⟨rfl, enters⟩ | ⟨rfl, leaves⟩ | ⟨rfl, leaves⟩ := mined
      -- The ports by which signals enter are now behind the front.
      · geometry
      · obtain ⟨earlier, covered⟩ := (describes.entry takes enters).1
        obtain rfl | rfl | rfl : earlier = track ∨ other = track ∨ earlier = other := by geometry
        all_goals geometry
      · exact .inl (by geometry)
      · exact .inr (congrArg (Option.map _) leaves)
    · rw [paste, if_neg new] at mined
      obtain port | port := describes.clear other cell below above (by geometry) mined
      · exact .inl (by geometry)
      · obtain ⟨_, _, ⟨⟩⟩ := Option.map_eq_some_iff.1 (takes.entry.symm.trans port)
        exact (new (by geometry)).elim

end

/--
On the tiles so far there is just one layout that meets `Condition`, if `accepted` is true, and none
otherwise. The front describes it.
-/
def Settles (f : Front) (Condition : Layout → Prop) (accepted : Prop) : Prop :=
  ∃ solution, f.Describes solution ∧
    ∀ layout, Condition layout ↔ accepted ∧ ∀ cell, f.Covers cell → layout cell = solution cell

/-- A tile that matches the front keeps the solution unique, unless it refuses its signal. -/
theorem Settles.after {Condition accepted x s} (settles : f.Settles Condition accepted)
    (listed : tile ∈ Tile.all) (row : tile.gadget.ports x s = some p)
    (takes : f.Takes track tile p) : (f.after track tile p).Settles
      (fun layout => Condition layout ∧ tile.picture.SolvedBy (view layout (f.corner track)) ∧
        (tile.gadget = .input → view layout (f.corner track) tile.eastPort = x))
      (accepted ∧ tile.gadget.accepts x) := by
  obtain ⟨solution, describes, unique⟩ := settles
  have rim := Tile.solution_keepsRim tile listed x s p row
  refine ⟨_, describes.after takes rim, fun layout => ?_⟩
  have split : (∀ cell, (f.after track tile p).Covers cell →
      layout cell = f.paste track tile (tile.picture.solution x s) solution cell) ↔
      (∀ cell, f.Covers cell → layout cell = solution cell) ∧ ∀ spot, tile.frame.Has spot →
        view layout (f.corner track) spot = tile.picture.solution x s spot := by
    simp only [covers_after, or_imp, forall_and]
    refine and_congr (forall₂_congr fun _ old => by rw [describes.paste_of_covers takes rim old])
      ⟨fun same spot within => (same _ (adds_iff.2 ⟨_, within, rfl⟩)).trans (paste_shift within),
        fun same _ new => ?_⟩
    obtain ⟨spot, within, rfl⟩ := adds_iff.1 new
    exact (same spot within).trans (paste_shift within).symm
  have solves (old : ∀ cell, f.Covers cell → layout cell = solution cell) :=
    Tile.solvedBy_iff (layout := view layout (f.corner track)) listed row
      (fun _ enters =>
        (old _ (describes.west takes enters).1).trans (describes.west takes enters).2)
      fun _ enters =>
        (old _ (describes.entry takes enters).1).trans (describes.entry takes enters).2
  dsimp only
  rw [split, unique]
  constructor
  · intro ⟨⟨accepts, old⟩, solved, input⟩
    have ⟨accepts', new⟩ := (solves old input).1 solved
    exact ⟨⟨accepts, accepts'⟩, old, new⟩
  · intro ⟨⟨accepts, accepts'⟩, old, new⟩
    have input (isInput : tile.gadget = .input) :=
      (new tile.eastPort (by simp [Tile.eastPort, Frame.Has])).trans
        (Tile.solution_input isInput x s)
    exact ⟨⟨accepts, old⟩, (solves old input).2 ⟨accepts', new⟩, input⟩

end Mineproof.Front
