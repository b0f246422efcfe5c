// Reads the page's data, and shows one view at a time beside the board.
// A view has `refresh()` and `look(cell)`, and may have `enter()` and `press(cell)`. One that
// has `fit()` sets its own zoom, and the other views get theirs back afterwards.

function start(data) {
  const makers = {
    formula: formulaView,
    witness: witnessView,
    verifier: verifierView,
    bits: bitsView,
    answer: answerView,
    chances: chancesView,
  };
  const tabs = [...document.querySelectorAll('[role="tab"]')];
  const page = { data, redraw };
  let view, restoreZoom;

  function redraw() {
    view.refresh();
    page.board?.paint(view.look);
  }

  function fit() {
    (view.fit ? view : page.viewport)?.fit();
  }

  function press(cell) {
    if (page.viewport.far) return page.viewport.zoomAt(cell, SIDES.touch);
    page.viewport.subject = cell;
    view.press?.(cell);
  }

  function move(cell) {
    cell.node.focus({ preventScroll: true });
    page.viewport.reveal(cell);
  }

  if (data.position) {
    const { rows, cols, clues, flags, safe, total } = data.position;
    page.position = {
      rows: BigInt(rows),
      cols: BigInt(cols),
      clues: cellsOf(clues),
      flags: cellsOf(flags),
      safe: cellsOf(safe),
      total: total === null ? null : BigInt(total),
    };
    page.attempt = new Attempt(page.position, redraw);
    const point = (cell) => fill("pointed", showCell(cell.at));
    page.board = new Board(page.position, data.patches, { press, point, move });
    page.viewport = new Viewport(page.board);
    const extra = total === null ? "" : ` · ${counted(total, "mine")} in all`;
    fill("size", `${show(rows)} × ${show(cols)} · ${counted(clues.length, "clue")}${extra}`);
    let width = innerWidth; // A phone's height changes as it scrolls, which must not undo a zoom.
    addEventListener("resize", () => {
      if (width === innerWidth) return;
      width = innerWidth;
      restoreZoom = null;
      redraw();
      fit();
    });
  }
  const views = new Map(tabs.map((tab) => [tab, makers[tab.value](page)]));

  function select(chosen) {
    const before = view;
    view = views.get(chosen);
    if (view === before) return;
    if (view.fit && before) restoreZoom = page.viewport.save();
    for (const tab of tabs) {
      tab.ariaSelected = tab === chosen;
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(`${tab.value}-panel`).hidden = tab !== chosen;
    }
    document.body.dataset.view = chosen.value;
    redraw();
    if (before?.fit && restoreZoom) restoreZoom();
    else if (!before || before.fit || view.fit) fit();
    view.enter?.();
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const next = tabs.at(
        { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length }[event.key] ?? index,
      );
      if (next === tab) return;
      next.focus();
      select(next);
    });
  });
  const followLink = () => select(tabs.find((tab) => `#${tab.value}` === location.hash) ?? tabs[0]);
  addEventListener("hashchange", followLink);
  followLink();
}

start(JSON.parse(byId("data").textContent));
