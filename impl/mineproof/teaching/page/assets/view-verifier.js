// Step through the verifier, and set its steps beside the size of the search.

function verifierView({ position, attempt, board, viewport, redraw }) {
  const controls = new Controls("verifier-controls", redraw);
  let run, steps, current, inspected;

  const near = board.cells.filter((cell) => cell.hidden && cell.near).length;
  const given = board.cells.filter((cell) => !cell.hidden && onBoard(position, cell.at)).length;
  const covered = position.rows * position.cols - BigInt(given);
  fill("search-size", powerOfTwo(near));
  fill("search-words", `ways to fill the ${counted(near, "covered cell")} next to a clue`);
  fill("search-time", `Trying them all, a billion a second, takes ${duration(near)}.`);
  if (covered > near)
    fill("search-whole", `With every covered cell there are ${powerOfTwo(covered)} ways.`);

  function refresh() {
    if (run !== attempt.checks) {
      run = attempt.checks;
      steps = attempt.failures.length ? run.indexOf(attempt.failures[0]) + 1 : run.length;
      controls.restart(steps);
    }
    current = run[controls.at - 1];
    inspected = new Set(current?.conjunct === "count" ? neighbours(current.cell).map(keyOf) : []);
    const words = current ? describeCheck(position, current) : "";
    const place = `Step ${show(controls.at)} of ${show(run.length)}`;
    if (attempt.problem) setVerdict("verifier-verdict", "unread", UNREADABLE, attempt.problem);
    else if (current && !current.holds)
      setVerdict("verifier-verdict", "no", `${place}: rejected.`, words);
    else if (controls.at === run.length)
      setVerdict("verifier-verdict", "yes", `${place}: accepted.`, words);
    else
      setVerdict("verifier-verdict", "open", place, words || "Press Step to make the first check.");
    const rule = current && document.querySelector(`[data-conjunct="${current.conjunct}"] code`);
    fill("verifier-rule", rule?.textContent ?? "R (x, w)");
    fill("verifier-steps", attempt.problem ? "?" : show(run.length));
    if (current?.cell) viewport.reveal(board.find(current.cell));
  }

  function look(cell) {
    const checked = current?.cell && keyOf(current.cell) === cell.key;
    const fails = checked && !current.holds;
    const marks = {
      ...attempt.marks(cell),
      current: checked,
      fails,
      watched: inspected.has(cell.key),
    };
    return { marks, badge: checked ? (fails ? "✗" : "✓") : "" };
  }

  return { refresh, look, press: (cell) => attempt.toggle(cell) };
}

// How long 2^bits tries take at a billion a second.
function duration(bits) {
  const seconds = 2 ** bits / 1e9;
  const year = 31557600;
  if (seconds > 1e6 * year) {
    return `over 10${raised(Math.floor(bits * Math.log10(2) - 9 - Math.log10(year)))} years`;
  }
  const units = Object.entries({ year, day: 86400, hour: 3600, minute: 60, second: 1 });
  const [unit, length] = units.find(([, length]) => seconds >= length) ?? [];
  return unit ? `about ${counted(Math.round(seconds / length), unit)}` : "under a second";
}
