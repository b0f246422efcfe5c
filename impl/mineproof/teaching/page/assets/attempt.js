// A list of mines, and what the verifier makes of it. Every view reads the student's one list.

const UNREADABLE = "This list cannot be read.";

class Attempt {
  constructor(position, changed) {
    this.position = position;
    this.changed = changed;
    this.edited = false; // Only the student may replace a list that the student has made.
    this.judge(this.flags(), 0n);
  }

  flags() {
    return [...new Map(this.position.flags.map((flag) => [keyOf(flag), flag])).values()];
  }

  // A list with a `problem` could not be read. It has no checks, and so no verdict.
  judge(mines, farMines, problem = "") {
    Object.assign(this, { mines, farMines, problem });
    this.mined = new Set(mines.map(keyOf));
    this.checks = problem ? [] : [...checks(this.position, mines, farMines)];
    this.failures = this.checks.filter((check) => !check.holds);
    this.failureAt = new Map(this.failures.filter((f) => f.cell).map((f) => [keyOf(f.cell), f]));
  }

  set(mines, farMines = this.farMines, problem = "") {
    this.edited = true;
    this.judge(mines, farMines, problem);
    this.changed();
  }

  toggle(cell) {
    const others = this.mines.filter((mine) => keyOf(mine) !== cell.key);
    this.set(this.mined.has(cell.key) ? others : [...others, cell.at]);
  }

  // While the list cannot be read, the mines of the last one that could are drawn faintly.
  marks(cell) {
    const mine = this.mined.has(cell.key);
    return { mine, stale: mine && this.problem };
  }

  // A failing clue wears the number of mines that it has too many or too few.
  look(cell) {
    const failure = this.failureAt.get(cell.key);
    const off = failure?.conjunct === "count" && failure.found - failure.cell[2];
    const badge = failure && (off && -100n < off && off < 100n ? signed(off) : "✗");
    return { marks: { ...this.marks(cell), fails: failure }, badge };
  }
}

const cellsOf = (lists) => lists.map((numbers) => numbers.map(BigInt));

// Reads pairs of numbers in any brackets, or none. Gives `{mines}`, or else `{problem}`.
function readMines(text) {
  const mines = [];
  for (const group of text.split(/[()[\]{}⟨⟩;]/)) {
    const words = group.split(/[\s,]+/).filter(Boolean);
    const odd = words.find((word) => !/^\d+$/.test(word));
    if (odd) return { problem: `“${odd}” is not a row or a column: they are 0, 1, 2 and so on.` };
    if (words.length % 2) {
      return { problem: `“${some(words, String)}” does not make pairs, as in (0, 1), (2, 3).` };
    }
    for (let at = 0; at < words.length; at += 2) mines.push(words.slice(at, at + 2).map(BigInt));
  }
  return { mines };
}
