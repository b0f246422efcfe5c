module
public import Mineproof.Circuit.Gadgets

/-!
# From moves to a board

Each row of tiles is a *track*, which carries at most one signal from west to east. A *move* adds
tiles at the east ends of some tracks, as far to the west as those tracks allow.
-/

@[expose] public section
namespace Mineproof

/-- Sets an item of a list, which first grows by defaults if it is too short. -/
def store {α : Type} (items : List α) (default : α) (index : Nat) (item : α) : List α :=
  (items ++ List.replicate (index + 1 - items.length) default).set index item

inductive Move
  /-- Puts a gadget on a track. -/
  | place (gadget : Gadget) (track : Nat)
  /-- The same, and leads the signal of another track into it, which that track may `keep`. -/
  | join (gadget : Gadget) (track source : Nat) (keep : Bool)
  /-- Makes all tracks equally long. -/
  | align

/-- The tracks from the top, each with its tiles from east to west. -/
structure Diagram where
  tracks : List (List Tile) := []

/-- How many columns the tiles take. -/
def columns (tiles : List Tile) : Nat := (tiles.map (·.gadget.width)).sum

/-- The track that comes next for a signal that runs up or down. -/
def nextTrack (up : Bool) (track : Nat) : Nat := if up then track - 1 else track + 1

namespace Diagram

def tiles (d : Diagram) (track : Nat) : List Tile := d.tracks.getD track []

/-- The column at which the track's next tile goes. -/
def length (d : Diagram) (track : Nat) : Nat := columns (d.tiles track)

/-- A signal leaves the east end of the track. -/
def isBusy (d : Diagram) (track : Nat) : Bool := (d.tiles track).head?.any (·.gadget.leadsEast)

def put (d : Diagram) (track : Nat) (tile : Tile) : Diagram :=
  ⟨store d.tracks [] track (tile :: d.tiles track)⟩

/-- Carries a track on by this many columns, with wire or with blanks. -/
def extend (d : Diagram) (track : Nat) : Nat → Diagram
  | 0 => d
  | n + 1 => (d.put track { gadget := if d.isBusy track then .wire else .blank }).extend track n

/-- The length of the longest of these tracks. -/
def longest (d : Diagram) (tracks : List Nat) : Nat := (tracks.map d.length).max?.getD 0

/-- Makes these tracks equally long. -/
def level (d : Diagram) (tracks : List Nat) : Diagram :=
  let goal := d.longest tracks
  tracks.foldl (fun next track => next.extend track (goal - next.length track)) d

/-- Leads a signal across this many tracks, from `track` on. -/
def cross (d : Diagram) (up : Bool) (track : Nat) : Nat → Diagram
  | 0 => d
  | n + 1 => (d.put track ⟨if d.isBusy track then .crossing else .wireVertical, up⟩).cross up
      (nextTrack up track) n

def apply (d : Diagram) : Move → Diagram
  | .place gadget track => d.put track { gadget }
  | .align => d.level (List.range d.tracks.length)
  | .join gadget track source keep =>
    let up := track < source
    let top := min track source
    let distance := max track source - top
    d.level (List.range' top (distance + 1))
      |>.put source ⟨if keep then .splitter else .turnDown, up⟩
      |>.cross up (nextTrack up source) (distance - 1)
      |>.put track ⟨gadget, up⟩

/-- This many tracks, each of which starts with an input. -/
def start : Nat → Diagram
  | 0 => {}
  | inputs + 1 => (start inputs).put inputs { gadget := .input }

/-- The inputs, and then the moves, which are listed latest first. -/
def draw (inputs : Nat) : List Move → Diagram
  | [] => start inputs
  | move :: earlier => (draw inputs earlier).apply move

/-- The clues of a track, from west to east. -/
def trackClues (track : Nat) : List Tile → List Clue
  | [] => []
  | tile :: earlier =>
    trackClues track earlier ++ tile.picture.cluesAt (6 * track, 6 * columns earlier)

def clues (d : Diagram) : List Clue :=
  (List.range d.tracks.length).flatMap fun track => trackClues track (d.tiles track)

def width (d : Diagram) : Nat := d.longest (List.range d.tracks.length)

def board (d : Diagram) : Instance := (6 * d.tracks.length + 1, 6 * d.width + 1, d.clues)

end Diagram

/-- An input is true when the east port of its gadget is a mine. -/
def inputCell (input : Nat) : Cell := (6 * input + 3, 6)

end Mineproof
