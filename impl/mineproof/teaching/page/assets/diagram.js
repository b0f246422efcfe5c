// A formula's or a circuit's board in outline: a button for each room, with its wires and its label.

class Diagram {
  // `listener` hears of a room that is chosen, and of a variable that is pressed.
  constructor({ wiring, position }, board, { choose, toggle }) {
    this.wiring = wiring;
    this.element = byId("diagram");
    const lines = (edge) =>
      [...new Set(wiring.tiles.map((tile) => tile[edge]))].sort((a, b) => a - b);
    [this.tops, this.lefts] = [lines("top"), lines("left")];
    this.element.style.setProperty("--rows", this.tops.length);
    this.element.style.setProperty("--cols", this.lefts.length);

    const heads = this.tops.map((_, row) => this.put(element("div", "head"), row, -1));
    this.toggles = wiring.cells.map((index, variable) => {
      const made = button("variable", () => toggle(variable));
      heads[this.tops.findLastIndex((top) => top < board.cells[index].at[0])].append(made);
      return made;
    });
    if (wiring.kind === "formula") {
      heads[0].append("clause");
      heads.at(-1).append("must be 1");
    }
    this.arms = []; // pieces of wire, each with its signal
    this.rooms = wiring.tiles.map((tile, index) => {
      const room = button("room", () => choose(index));
      room.addEventListener("keydown", (event) => this.move(tile, event, choose));
      this.drawWires(tile, room, position.rows);
      return this.put(room, this.tops.indexOf(tile.top), this.lefts.indexOf(tile.left));
    });
    this.boxes = this.rooms.map((room) => room.appendChild(element("span", "box")));
  }

  put(node, row, col) {
    node.style.gridArea = `${row + 1} / ${col + 2}`;
    return this.element.appendChild(node);
  }

  // An arm runs from the middle of the room to each door, except those in the outer wall.
  drawWires(tile, room, boardRows) {
    const { rows, cols, ports } = this.wiring.gadgets[tile.gadget];
    const arm = (parent, side, port) =>
      this.arms.push([parent.appendChild(element("i", side)), tile.signals[port]]);
    ports.forEach(([r, c], port) => {
      if (tile.top + r === 0 || tile.top + r === boardRows - 1) return;
      const side = r === 0 ? "north" : r === rows - 1 ? "south" : c === 0 ? "west" : "east";
      arm(room, side, port);
      if (side !== "east") return;
      // A wide gate takes one column, and its wire runs on through the others.
      this.lefts.forEach((left, col) => {
        if (left <= tile.left || left >= tile.left + cols - 1) return;
        arm(this.put(element("div", "room"), this.tops.indexOf(tile.top), col), "through", port);
      });
    });
    const signals = new Set(tile.signals).size;
    room.classList.toggle("joined", signals === 1 && ports.length !== 2);
    room.classList.toggle("crossed", ports.length === 4 && !tile.face.length);
    room.ariaLabel = tile.about;
  }

  move(tile, event, choose) {
    const step = ARROWS[event.key]?.map(Number);
    if (!step) return;
    event.preventDefault();
    const { rows, cols } = this.wiring.gadgets[tile.gadget];
    const beyond = (start, length, way) => (way > 0 ? start + length : start + 1 + 2 * way);
    const [row, col] = [beyond(tile.top, rows, step[0]), beyond(tile.left, cols, step[1])];
    const next = tileAt(this.wiring, row, col);
    if (next < 0) return;
    choose(next);
    this.rooms[next].focus();
  }

  // `failing` and `marked` are sets of rooms, and `chosen` is the one whose cells are shown.
  show({ values, failing, marked, chosen }) {
    for (const [arm, signal] of this.arms) arm.classList.toggle("lit", values[signal]);
    this.toggles.forEach((made, variable) => {
      made.textContent = `${this.wiring.variables[variable]}\u00a0=\u00a0${Number(values[variable])}`;
      made.ariaPressed = values[variable];
    });
    this.rooms.forEach((room, index) => {
      room.classList.toggle("fails", failing.has(index));
      room.classList.toggle("marked", marked.has(index));
      room.ariaPressed = index === chosen;
      room.tabIndex = index === chosen ? 0 : -1;
    });
    // The labels are made narrower, and then smaller, until the diagram fits.
    for (const squeeze of ["", "narrow", "narrow tight"]) {
      this.element.className = `${this.wiring.kind} ${squeeze}`;
      this.label(failing, squeeze);
      if (this.element.scrollWidth <= this.element.clientWidth) break;
    }
  }

  label(failing, narrow) {
    this.wiring.tiles.forEach(({ face, brief, checks }, index) => {
      const [first = "", ...rest] = narrow && brief.length ? brief : face;
      const sign = !checks ? "" : failing.has(index) ? "✗" : "✓";
      const lines = [[sign, first].filter(Boolean).join("\u00a0"), ...rest].filter(Boolean);
      this.boxes[index].className = classes({ box: true, checks });
      this.boxes[index].replaceChildren(...lines.map((line) => element("span", "", line)));
    });
  }

  // A diagram too large for the screen scrolls, under its column of variables.
  reveal(index) {
    const [outer, inner] = [this.element, this.rooms[index]].map((e) => e.getBoundingClientRect());
    const left = this.element.firstChild.getBoundingClientRect().right;
    this.element.scrollBy(
      Math.min(inner.left - left, 0) || Math.max(inner.right - outer.right + 2, 0),
      Math.min(inner.top - outer.top, 0) || Math.max(inner.bottom - outer.bottom + 2, 0),
    );
  }
}

// The tile that has the cell inside its rim, or -1.
function tileAt({ tiles, gadgets }, row, col) {
  return tiles.findIndex(({ gadget, top, left }) => {
    const { rows, cols } = gadgets[gadget];
    return top < row && row < top + rows - 1 && left < col && col < left + cols - 1;
  });
}
