// Finds text that a student could not read, from the browser's own layout.

const SMALLEST = { text: 10, clue: 12 }; // in pixels
const LEAST_CONTRAST = 4.5;
const LABELS = ".cell, .box, .plate, .head, button, td, th"; // Text must stay inside these.
const SLACK = 1; // for the rounding of a pixel

// The boxes that the letters themselves take, which are lower than their lines.
function inkOf(node, size) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return [...range.getClientRects()].map(({ left, right, top, bottom }) => {
    const middle = (top + bottom) / 2;
    return { left, right, top: middle - 0.36 * size, bottom: middle + 0.36 * size };
  });
}

const within = (a, b) =>
  a.left >= b.left - SLACK &&
  a.right <= b.right + SLACK &&
  a.top >= b.top - SLACK &&
  a.bottom <= b.bottom + SLACK;

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

function luminance(colour) {
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => linear(part / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(element) {
  let behind = element;
  while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)")
    behind = behind.parentElement;
  const pair = [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor];
  const [dark, light] = pair.map(luminance).sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

// Every piece of text that is laid out. Of the cells, only those in the pane's view are taken.
function texts() {
  const pane = document.getElementById("board")?.getBoundingClientRect();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!node.data.trim() || element.closest("textarea")) continue;
    if (element.closest("#board") && !overlap(element.getBoundingClientRect(), pane)) continue;
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    found.push({ words: node.data.trim(), element, size, ink: inkOf(node, size) });
  }
  return found;
}

function* flawsOf({ words, element, size, ink }) {
  if (size < (element.matches(".clue:not(.long)") ? SMALLEST.clue : SMALLEST.text))
    yield "too small";
  if (contrast(element) < LEAST_CONTRAST) yield "too faint";
  if (/\bundefined\b|\bNaN\b|\[object/.test(words)) yield "not a value";
  if (/(?<!\d)…|…(?!\d)/.test(words)) yield "cut short";
  const label = element.closest(LABELS)?.getBoundingClientRect();
  if (label && !ink.every((box) => within(box, label))) yield "outside its box";
  for (let outer = element; outer; outer = outer.parentElement) {
    const clips = ["hidden", "clip"].includes(getComputedStyle(outer).overflowX);
    if (clips && !ink.every((box) => within(box, outer.getBoundingClientRect()))) yield "cut short";
  }
}

// Rulers and the diagram's first column are meant to have things scroll under them.
const layerOf = ({ element }) =>
  element.closest(".ruler, .head, .grid, #diagram, .stage, .panels, header");

function flaws() {
  const all = texts();
  const found = all.flatMap((text) => [...flawsOf(text)].map((flaw) => `${flaw}: ${text.words}`));
  for (const layer of Map.groupBy(all, layerOf).values()) {
    layer.forEach((text, index) => {
      const touches = (other) => other.ink.some((a) => text.ink.some((b) => overlap(a, b)));
      const other = layer.slice(0, index).find(touches);
      if (other) found.push(`overlapping: ${text.words} and ${other.words}`);
    });
  }
  const clues = all.filter(({ element }) => element.matches(".clue"));
  for (const { words, element } of all.filter((text) => text.element.matches(".plate"))) {
    const plate = element.getBoundingClientRect();
    if (clues.some(({ ink }) => overlap(ink[0], plate))) found.push(`over a clue: ${words}`);
  }
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.push("the page is wider than the screen");
  return [...new Set(found)];
}

function countInView(selector, most) {
  const pane = document.getElementById("board").getBoundingClientRect();
  let count = 0;
  for (const element of document.querySelectorAll(selector)) {
    const box = element.getBoundingClientRect();
    if (count === most || (element.closest("#board") && !within(box, pane))) continue;
    const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    const isOnTop = (across, down) => element.contains(document.elementFromPoint(across, down));
    const sides = [box.left + 3, box.right - 3].every((across) => isOnTop(across, y));
    if (sides && [box.top + 3, box.bottom - 3].every((down) => isOnTop(x, down))) count++;
  }
  return count;
}
