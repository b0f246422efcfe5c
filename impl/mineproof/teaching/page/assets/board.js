// Draws the board as one or more patches of cells, and lets a mouse, a finger or a keyboard move on it.

const ARROWS = {
  ArrowUp: [-1n, 0n],
  ArrowDown: [1n, 0n],
  ArrowLeft: [0n, -1n],
  ArrowRight: [0n, 1n],
};
const RULER_STEPS = [1, 2, 5, 10, 50];
const LONGEST_RULER = 10000;

class Board {
  // `listener` hears of a cell that is pressed, pointed at, or moved to by an arrow key.
  constructor(position, patches, listener) {
    this.patches = patches;
    this.cells = []; // in the order by which the page's data numbers them
    this.byKey = new Map();
    this.byElement = new Map();
    this.figures = []; // one for each patch, which holds its grid and its rulers
    this.grids = patches.map((patch) => this.drawPatch(patch));
    for (const clue of position.clues) this.find(clue).clues.push(clue[2]);
    for (const flag of position.flags) this.find(flag).flag = true;
    for (const safe of position.safe) this.find(safe).safe = true;
    for (const clue of position.clues) {
      for (const cell of neighbours(clue).map((at) => this.find(at))) if (cell) cell.near = true;
    }
    for (const cell of this.cells) this.settle(cell, onBoard(position, cell.at));
    this.listen(listener);
  }

  find(at) {
    return this.byKey.get(keyOf(at));
  }

  drawPatch({ top, left, rows, cols, cells }) {
    const corner = [BigInt(top), BigInt(left)];
    const grid = element("div", "grid");
    grid.role = "grid";
    grid.ariaLabel = `Cells from ${showCell(corner)}`;
    grid.style.gridTemplate = `repeat(${rows}, var(--cell)) / repeat(${cols}, var(--cell))`;
    const lines = Array.from({ length: rows }, () =>
      Object.assign(element("div"), { role: "row" }),
    );
    for (const [r, c] of cells) {
      const node = Object.assign(element("div"), { role: "gridcell", tabIndex: -1 });
      node.style.gridArea = `${r + 1} / ${c + 1}`;
      const at = [corner[0] + BigInt(r), corner[1] + BigInt(c)];
      const cell = { at, key: keyOf(at), index: this.cells.length, node, grid, clues: [] };
      this.cells.push(cell);
      this.byKey.set(cell.key, cell);
      this.byElement.set(node, cell);
      lines[r].append(node);
    }
    for (const line of lines) grid.append(line);
    lines[0].firstChild.tabIndex = 0;
    this.figures.push(withRulers(grid, corner, rows, cols));
    return grid;
  }

  // Works out what never changes about a cell.
  settle(cell, inside) {
    const counts = [...new Set(cell.clues)];
    cell.hidden = inside && !counts.length && !cell.flag && !cell.safe;
    cell.text = clueText(counts);
    const kinds = {
      clue: counts.length,
      zero: cell.text === "0",
      flag: cell.flag,
      safe: cell.safe,
      covered: cell.hidden,
      outside: !inside,
    };
    cell.kinds = classes(kinds);
    const words = [
      counts.length && `clue ${some(counts, show)}`,
      classes({ ...kinds, clue: false, zero: false }),
    ];
    cell.words = `${showCell(cell.at)} ${words.filter(Boolean).join(" ")}`;
  }

  listen({ press, point, move }) {
    const on = (type, action) =>
      byId("board").addEventListener(type, (event) => {
        const cell = this.byElement.get(event.target);
        if (cell) action(cell, event);
      });
    on("click", press);
    on("mouseover", point);
    on("focusin", (cell) => {
      cell.grid.querySelector('[tabindex="0"]').tabIndex = -1;
      cell.node.tabIndex = 0;
      point(cell);
    });
    on("keydown", (cell, event) => {
      const step = ARROWS[event.key];
      const next = step && this.find([cell.at[0] + step[0], cell.at[1] + step[1]]);
      if (next) move(next);
      else if (event.key === " " || event.key === "Enter") press(cell);
      else if (!step) return;
      event.preventDefault();
    });
  }

  // `look(cell)` gives `{marks, badge, text, level}`, all optional. Only what changes is touched.
  paint(look) {
    for (const cell of this.cells) {
      const { marks = {}, badge = "", text = cell.text, level = 0 } = look(cell);
      const marked = classes(marks);
      const state = [marked, badge, text, level].join("|");
      if (state === cell.state) continue;
      cell.state = state;
      const layout = classes({ long: text.length > 2, badged: badge });
      cell.node.className = `cell ${cell.kinds} ${marked} ${layout}`;
      cell.node.textContent = text;
      if (badge) cell.node.append(element("b", "", badge));
      cell.node.style.setProperty("--level", level ? `${100 * level}%` : null);
      cell.node.ariaLabel = [cell.words, marked, text !== cell.text && text, badge]
        .filter(Boolean)
        .join(", ");
    }
  }
}

// A patch that starts far from the corner has numbers too long for a ruler, and gets a caption.
function withRulers(grid, corner, rows, cols) {
  const figure = element("figure", "", grid);
  const [top, left] = corner.map(Number);
  if (Math.max(top + rows, left + cols) > LONGEST_RULER) {
    figure.append(element("figcaption", "", `from ${showCell(corner)}`));
    return figure;
  }
  figure.className = "ruled";
  figure.style.setProperty("--digits", String(top + rows - 1).length);
  figure.append(ruler("across", left, cols), ruler("down", top, rows), element("div", "corner"));
  return figure;
}

// Each number has a class for every step that it falls on, so that a crowded ruler can skip some.
function ruler(direction, first, length) {
  const numbers = Array.from({ length }, (_, place) => {
    const steps = RULER_STEPS.filter((step) => (first + place) % step === 0);
    return element("span", steps.map((step) => `by-${step}`).join(" "), first + place);
  });
  return Object.assign(element("div", `ruler ${direction}`, ...numbers), { ariaHidden: true });
}

// A cell holds three characters. What it says to a screen reader and under the board is whole.
function clueText(counts) {
  const text = counts.join("/");
  return text.length <= 3 ? text : counts.length > 1 ? "≠" : ">8";
}
