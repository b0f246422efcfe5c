// Makes and fills elements. Text always goes in as text: nothing is ever parsed as HTML.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", action);
  return made;
}

function fill(id, children) {
  byId(id).replaceChildren();
  for (const child of [children].flat()) byId(id).append(child);
}

// The names of the marks that are set, as a list of classes.
const classes = (marks) =>
  Object.keys(marks)
    .filter((name) => marks[name])
    .join(" ");

// A box that says yes or no by its sign and its words, as well as by its colour.
function setVerdict(id, state, headline, detail = "") {
  byId(id).className = `verdict ${state}`;
  fill(id, [element("strong", "", headline), element("span", "", detail)]);
}

// Wires up the buttons and the slider of a `controls` block. `moved` is called after each move.
class Controls {
  constructor(id, moved) {
    this.slider = byId(id).querySelector("input");
    this.moved = moved;
    this.slider.addEventListener("input", moved);
    for (const control of byId(id).querySelectorAll("button[value]")) {
      control.addEventListener("click", () => {
        const targets = { start: 0, back: this.at - 1, next: this.at + 1, end: this.slider.max };
        this.go(targets[control.value]);
      });
    }
  }

  get at() {
    return Number(this.slider.value);
  }

  go(place) {
    this.slider.value = place;
    this.moved();
  }

  restart(last, place = 0) {
    this.slider.max = last;
    this.slider.value = place;
  }
}
