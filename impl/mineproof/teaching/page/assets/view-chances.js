// The chance of a mine on each cell, under each of three weightings.

function chancesView({ data, board, viewport, redraw }) {
  const { cells, safest } = data.chances;
  if (!cells) return { refresh() {}, look: () => ({}) };
  let chosen =
    board.cells[(safest.exact?.near ?? safest.exact)?.cells[0]] ??
    board.cells.find((cell) => cell.hidden);
  let shown, best;
  byId("weightings").addEventListener("change", redraw);

  // Only a certain cell may read 0 or 100.
  function percent(chance, digits) {
    const [text, least] = [(100 * chance).toFixed(digits), 10 ** -digits];
    if (chance === 0 || chance === 1) return String(100 * chance);
    return Number(text) === 0 ? `<${least}` : Number(text) === 100 ? `>${100 - least}` : text;
  }

  function showSafest(weighting) {
    const found = safest[weighting];
    best = new Set(found?.cells);
    if (!found) return setVerdict("safest", "open", "No covered cell can be safe.");
    const { chance, near } = found;
    const words = chance
      ? `The chance of a mine there is ${percent(chance, 1)}%.`
      : "No solution has a mine there.";
    const lead = weighting === "exact" ? "Safest" : "Safest by this shortcut";
    const more = near
      ? ` Next to a clue, the safest is ${typeset(near.words)}, at ${percent(near.chance, 1)}%.`
      : "";
    setVerdict("safest", "open", `${lead}: ${typeset(found.words)}.`, words + more);
  }

  function refresh() {
    const weighting = byId("weightings").querySelector(":checked").value;
    shown = cells[weighting];
    showSafest(weighting);
    if (!chosen) return;
    const row = (name, part) => [
      element("th", "", name),
      ...Object.values(cells).map((chances) =>
        element("td", "", `${percent(part(chances[chosen.index]), 1)}%`),
      ),
    ];
    fill("chance-cell", `The cell ${showCell(chosen.at)}`);
    fill(
      "chance-mine",
      row("A mine", (chance) => chance),
    );
    fill(
      "chance-safe",
      row("Safe", (chance) => 1 - chance),
    );
  }

  function look(cell) {
    if (!cell.hidden) return {};
    const level = shown[cell.index];
    return {
      marks: {
        chance: true,
        near: cell.near,
        safest: best.has(cell.index),
        current: cell === chosen,
      },
      text: percent(level, 0),
      level,
    };
  }

  function press(cell) {
    if (!cell.hidden) return;
    chosen = cell;
    redraw();
  }

  return { refresh, look, press, enter: () => viewport.reveal(chosen) };
}
