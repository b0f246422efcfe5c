// Steps through the lost games. Every chance was counted exactly before the page was written.

const { rows, cols, games } = JSON.parse(document.getElementById("games").textContent);
const [chooser, slider, story, board] = ["game", "step", "story", "board"].map((id) =>
  document.getElementById(id),
);
const key = ([row, col]) => row * cols + col;
const keys = (cells) => new Set(cells.map(key));
const name = ([row, col]) => `(${row}, ${col})`;

// The chance of a mine on a hidden cell, and whether it is certain. It is null if it is unknown.
function chanceOf(step) {
  const [safe, mines] = [keys(step.safe), keys(step.certainMines)];
  const near = new Map(step.near.map(([row, col, chance]) => [key([row, col]), chance]));
  return (at) => {
    if (safe.has(at) || mines.has(at)) return { chance: safe.has(at) ? 0 : 1, certain: true };
    return { chance: near.get(at) ?? step.far, certain: false };
  };
}

// A chance that is not certain is never rounded to 0 or 100.
function percent({ chance, certain }) {
  if (chance === null) return "?";
  if (certain) return chance ? "*" : "0";
  return chance < 0.005 ? "<1" : chance >= 0.995 ? ">99" : `${Math.round(100 * chance)}`;
}

function describe(game, index, chances) {
  const step = game.steps[index];
  const words = [`Move ${index + 1} of ${game.steps.length}.`];
  const risky = step.open.find((cell) => !chances(key(cell)).certain || chances(key(cell)).chance);
  if (index === 0 && step.new.length === 0 && step.open.length > 0) {
    words.push(`The first click is ${name(step.open[0])}, which is safe by rule.`);
  } else if (risky) {
    const odds = chances(key(risky));
    const risk = odds.certain ? "which is certainly a mine" : `at a risk of ${percent(odds)}%`;
    const instead = step.safe.length > 0 ? `, while ${name(step.safe[0])} is certainly safe` : "";
    words.push(`It opens ${name(risky)}, ${risk}${instead}.`);
  } else if (step.open.length > 0) {
    words.push(`It opens ${step.open.length === 1 ? "a safe cell" : `${step.open.length} safe cells`}.`);
  }
  if (index === game.steps.length - 1) words.push(game.ending || "That hits a mine.");
  return words.join(" ");
}

function draw() {
  const [game, index] = [games[chooser.value], Number(slider.value)];
  const step = game.steps[index];
  const clues = game.steps.slice(0, index + 1).flatMap((each) => each.new);
  const shown = new Map(clues.map(([row, col, count]) => [key([row, col]), count]));
  const marks = {
    opened: keys(step.open),
    best: keys(step.best ? [step.best] : []),
    mined: keys(index === game.steps.length - 1 ? game.mines : []),
  };
  const chances = chanceOf(step);
  const heading = (line, text) => (line.appendChild(document.createElement("th")).textContent = text);
  board.replaceChildren();
  const top = board.insertRow();
  for (let col = -1; col < cols; col++) heading(top, col < 0 ? "" : col);
  for (let row = 0; row < rows; row++) {
    const line = board.insertRow();
    heading(line, row);
    for (let col = 0; col < cols; col++) {
      const [cell, at] = [line.insertCell(), key([row, col])];
      if (shown.has(at)) {
        cell.className = "shown";
        cell.textContent = shown.get(at) || "";
        continue;
      }
      const odds = chances(at);
      cell.textContent = percent(odds);
      if (odds.certain) cell.className = odds.chance ? "certain" : "safe";
      else cell.style.background = `hsl(${50 - 45 * odds.chance} 85% ${90 - 28 * odds.chance}%)`;
      for (const [mark, cells] of Object.entries(marks)) cell.classList.toggle(mark, cells.has(at));
    }
  }
  story.textContent = describe(game, index, chances);
}

// A game opens at its last move, which is the one that lost it.
function choose() {
  slider.max = games[chooser.value].steps.length - 1;
  slider.value = slider.max;
  draw();
}

games.forEach((game, index) => chooser.add(new Option(game.title, index)));
chooser.addEventListener("change", choose);
slider.addEventListener("input", draw);
for (const [id, by] of Object.entries({ back: -1, next: 1 })) {
  document.getElementById(id).addEventListener("click", () => {
    slider.value = Number(slider.value) + by;
    draw();
  });
}
choose();
