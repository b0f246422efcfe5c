// Toggle a variable, and the formula, its diagram and its cells light up together.

const OPERATIONS = {
  not: ([operand]) => !operand,
  and: (operands) => operands.every(Boolean),
  or: (operands) => operands.some(Boolean),
  xor: (operands) => operands.filter(Boolean).length % 2 === 1,
};
const LETTERS_A_CELL = 2.5; // on a plate, at the smallest readable zoom

function formulaView({ data, position, attempt, board, viewport, redraw }) {
  const { kind, variables, cells, signals, gadgets, tiles, lines } = data.wiring;
  const carried = new Map(data.wiring.carriers);
  const inTile = (tile, places) =>
    places.map(([r, c]) => board.find([tile.top + r, tile.left + c].map(BigInt)));
  const walls = new Set(tiles.flatMap(wallsOf));
  const doors = new Set(tiles.flatMap((tile) => inTile(tile, gadgets[tile.gadget].ports)));
  const laid = new Attempt(position); // the assignment's mines, apart from the student's list
  const diagram = new Diagram(data, board, { choose, toggle });
  const frame = board.grids[0].appendChild(Object.assign(element("div"), { ariaHidden: true }));
  let values, failing, chosenLine;
  // Until the student chooses a room, the cells shown are those of one that fails, if one does.
  let chosen = Math.max(
    tiles.findIndex((tile) => tile.brief.length),
    0,
  );
  let isPinned = false;

  function wallsOf(tile) {
    const cases = Object.values(gadgets[tile.gadget].cases).map(({ mines }) => inTile(tile, mines));
    return cases.reduce((common, mines) => common.filter((cell) => mines.includes(cell)));
  }

  function assign(inputs) {
    values = [...inputs];
    for (const [operation, operands] of signals.slice(inputs.length)) {
      values.push(OPERATIONS[operation](operands.map((operand) => values[operand])));
    }
    const caseOf = (tile) =>
      gadgets[tile.gadget].cases[tile.signals.map((signal) => Number(values[signal])).join("")];
    failing = new Set([...tiles.keys()].filter((index) => !caseOf(tiles[index]).allowed));
    if (!isPinned && failing.size && !failing.has(chosen)) [chosen] = failing;
    const mined = new Set(tiles.flatMap((tile) => inTile(tile, caseOf(tile).mines)));
    const mines = [...mined].map((cell) => cell.at);
    laid.judge(mines, 0n);
    if (!attempt.edited) attempt.judge(mines, 0n);
  }

  function toggle(variable) {
    const before = chosen;
    assign(variables.map((_, index) => values[index] !== (index === variable)));
    redraw();
    if (chosen !== before) fit();
  }

  function choose(index, line) {
    [chosen, chosenLine, isPinned] = [index, line, true];
    redraw();
    fit();
    byId(line ? "diagram" : "board").scrollIntoView({ block: "nearest" });
  }

  function fit() {
    const widest = Math.max(...gadgets.map((gadget) => gadget.cols));
    viewport.frame({ ...tiles[chosen], ...gadgets[tiles[chosen].gadget] }, widest);
    diagram.reveal(chosen);
  }

  byId("adopt").addEventListener("click", () => {
    attempt.edited = false;
    attempt.judge(laid.mines, 0n);
    redraw();
  });
  byId("satisfy")?.addEventListener("click", () => {
    assign(cells.map((index) => data.answer.mines.includes(index)));
    redraw();
  });

  const lineButtons = lines.map((line) =>
    button("", () => choose(line.tiles.at(-1), line), element("code"), element("span")),
  );
  fill(
    "lines",
    lineButtons.map((made) => element("li", "", made)),
  );

  // The chosen room's cells have a frame. Its name is on a plate on the rim, where no clue can be.
  function showFrame() {
    const { gadget, top, left, plates } = tiles[chosen];
    const { rows, cols, plate } = gadgets[gadget];
    frame.className = classes({ tile: true, fails: failing.has(chosen) });
    frame.style.gridArea = `${top + 1} / ${left + 1} / span ${rows} / span ${cols}`;
    frame.style.setProperty("--plate-top", plate.top);
    frame.style.setProperty("--plate-left", plate.left);
    const name = plates.find((words) => words.length <= LETTERS_A_CELL * plate.cols);
    frame.replaceChildren(name ? element("span", "plate", name) : "");
  }

  function showLine(line, index) {
    const terms = line.terms.map(([text, signal, negated]) =>
      element("span", classes({ term: true, lit: values[signal] !== negated }), text),
    );
    const [code, result] = lineButtons[index].children;
    const last = line.tiles.at(-1);
    const joined = terms.flatMap((term, place) => (place ? [line.joiner, term] : [term]));
    const verdict = failing.has(last) ? "✗ fails" : "✓ holds";
    code.replaceChildren(line.head, ...joined, line.tail);
    result.textContent = tiles[last].checks ? verdict : Number(values[line.signal]);
    lineButtons[index].className = classes({ fails: failing.has(last) });
    lineButtons[index].ariaPressed = line === chosenLine;
  }

  function refresh() {
    const marked = new Set(chosenLine?.tiles);
    diagram.show({ values, failing, marked, chosen });
    lines.forEach(showLine);
    showFrame();
    fill("room", tiles[chosen].about);
    byId("adopt").hidden = byId("list-kept").hidden = !attempt.edited;
    const failures = laid.failures;
    const inChosen = ({ cell }) => tileAt(data.wiring, Number(cell[0]), Number(cell[1])) === chosen;
    if (failures.length) {
      const words = describeCheck(position, failures.find(inChosen) ?? failures[0]);
      setVerdict("formula-verdict", "no", "This assignment fails, and so do its mines.", words);
    } else {
      const words = "Its mines are a witness: every clue holds.";
      setVerdict("formula-verdict", "yes", `The ${kind} is satisfied.`, words);
    }
  }

  function look(cell) {
    const { marks, badge } = laid.look(cell);
    const lit = values[carried.get(cell.index)];
    return { marks: { ...marks, wall: walls.has(cell), door: doors.has(cell), lit }, badge };
  }

  // A press in another room chooses that room. Otherwise it toggles the cell's variable, if any.
  function press(cell) {
    const room = tileAt(data.wiring, ...cell.at.map(Number));
    if (room >= 0 && room !== chosen) {
      [chosen, chosenLine, isPinned] = [room, undefined, true];
      redraw();
      diagram.reveal(room);
    } else if (carried.get(cell.index) < variables.length) {
      toggle(carried.get(cell.index));
    }
  }

  assign(variables.map(() => false));
  return { refresh, look, press, fit };
}
