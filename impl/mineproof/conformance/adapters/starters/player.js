// A starter player for mineproof. Put your own ideas in `move`, and run:
//
//   mineproof conform -- node player.js
//   mineproof play beginner -- node player.js

const HELLO = {
  protocol: 1,
  name: "starter-player",
  version: "0.1",
  ops: ["move"],
  // This is the deduction that you promise to use: single, subset, clues or all.
  deduces: "single",
};

// Opens the cells that single clues show to be safe, and otherwise guesses.
function move({ rows, cols, clues, total }) {
  // A cell's `mine` is true or false once it is known, and null until then.
  const grid = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => ({ at: [row, col], shown: false, mine: null })),
  );
  for (const [row, col] of clues) Object.assign(grid[row][col], { shown: true, mine: false });
  const facts = clues.map(([row, col, count]) => ({ cells: around(grid, row, col), count }));
  deduce(facts);

  const hidden = grid.flat().filter((cell) => !cell.shown);
  const where = (mine) => hidden.filter((cell) => cell.mine === mine);
  const [safe, mines, doubtful] = [false, true, null].map(where);
  if (safe.length > 0) {
    return { open: safe.map((cell) => cell.at), certain: true, flags: mines.map((cell) => cell.at) };
  }

  // A cell's risk is taken to be that of its most worrying clue. This is only a rough guess.
  for (const fact of facts) {
    const { undecided, missing } = remainder(fact);
    for (const cell of undecided) cell.risk = Math.max(cell.risk ?? 0, missing / undecided.length);
  }
  const risk = (cell) => cell.risk ?? (total - mines.length) / doubtful.length;
  return { open: [doubtful.reduce((best, cell) => (risk(cell) < risk(best) ? cell : best)).at] };
}

// The cell and its neighbours on the board.
function around(grid, row, col) {
  const lines = grid.slice(Math.max(row - 1, 0), row + 2);
  return lines.flatMap((line) => line.slice(Math.max(col - 1, 0), col + 2));
}

// The cells of a clue that are still undecided, and how many mines they hold.
function remainder({ cells, count }) {
  const undecided = cells.filter((cell) => cell.mine === null);
  return { undecided, missing: count - cells.filter((cell) => cell.mine).length };
}

// Decides the cells of each clue that is met or needs them all, until nothing more follows.
function deduce(facts) {
  for (let changed = true; changed; ) {
    changed = false;
    for (const fact of facts) {
      const { undecided, missing } = remainder(fact);
      if (undecided.length > 0 && (missing === 0 || missing === undecided.length)) {
        for (const cell of undecided) cell.mine = missing > 0;
        changed = true;
      }
    }
  }
}

// One line for each request. Print anything else with console.error.
// `import()` works whether Node reads this file as a script or as a module.
import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const request = JSON.parse(line);
    const reply = request.op === "hello" ? HELLO : { id: request.id, ...move(request.instance) };
    console.log(JSON.stringify(reply));
  });
});
