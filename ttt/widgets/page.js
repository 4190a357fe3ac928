// What ipywidgets has no setting for. controls.py runs this each time a panel appears, with
// `this` as an element inside it. Python gives its orders as classes on the widgets.

const panel = this.closest(".ttt-panel");
if (!panel) return; // It has gone already.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The rest of the name of the element's class that starts with this prefix.
function order(element, prefix) {
  return [...element.classList].find((name) => name.startsWith(prefix))?.slice(prefix.length);
}

// Jupyter takes plain keys on a button as commands: x cuts the cell, and Left folds the lesson.
// Notebook 7 looks before the button does, so this listens on the window, which is earlier still.
function guardKeys(event) {
  const target = event.target;
  if (!target.closest?.(".ttt-panel, .jupyter-button")) return;
  const forJupyter =
    event.ctrlKey || event.metaKey || event.altKey ||
    event.key === "Escape" || (event.key === "Enter" && event.shiftKey);
  // Unlike stopping the event, this leaves it for the menus and sliders.
  target.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
  const grid = target.closest(".ttt-board") ?? target.closest(".widget-gridbox");
  if (!forJupyter && grid && target.matches("button") && event.key in ARROWS) {
    event.preventDefault();
    neighbour(target, grid, ARROWS[event.key])?.focus();
  }
}

// The nearest button in a straight line, which may be in the next layer.
function neighbour(button, grid, [right, down]) {
  const from = button.getBoundingClientRect();
  const distance = (other) => {
    const to = other.getBoundingClientRect();
    const [x, y] = [to.x - from.x, to.y - from.y];
    return Math.abs(right ? y : x) < from.width / 2 ? x * right + y * down : 0;
  };
  const ahead = [...grid.querySelectorAll("button:enabled")].filter((b) => distance(b) > 0);
  return ahead.sort((a, b) => distance(a) - distance(b))[0];
}

// While the kernel is busy, a box's Enter can overtake its last letters. So the text goes by way
// of the panel's hidden post box, with the earlier entries in case those are still waiting too.
function post(box) {
  const postBox = panel.querySelector(":scope > .ttt-post input");
  const write = (input, text) => {
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const input = box.querySelector("input");
  const entry = [String(Math.random()), order(box, "ttt-box-"), input.value];
  write(postBox, JSON.stringify([...JSON.parse(postBox.value).slice(-30), entry]));
  if (box.matches(".ttt-clears")) write(input, "");
  justTyped = null;
}

let justTyped = null; // The box that has been typed in since the last entry, if it is not empty.

function noteTyping(event) {
  const box = event.target.closest(".ttt-box");
  if (box) justTyped = event.target.value.trim() ? box : null;
}

function postOnEnter(event) {
  const box = event.target.closest(".ttt-box");
  if (!box || event.key !== "Enter") return;
  event.stopPropagation();
  post(box);
}

function postOnClick(event) {
  if (!justTyped || !event.target.closest(`.ttt-enters-${order(justTyped, "ttt-box-")}`)) return;
  event.stopPropagation();
  post(justTyped);
}

// A click that reached a busy kernel would wait there, and be played on a board not yet seen.
// So when a machine is to reply, Python hands out a ticket that is good for one click.
function guardClicks(event) {
  event.target.closest("button")?.focus({ preventScroll: true }); // Safari does not.
  const board = event.target.closest(".ttt-square")?.closest(".ttt-board");
  if (!board) return;
  const ticket = order(board, "ttt-ticket-");
  const used = ticket !== undefined && ticket === board.dataset.usedTicket;
  if (used || event.detail > 1 || board.matches(".ttt-busy")) event.stopPropagation();
  else board.dataset.usedTicket = ticket;
}

function nameParts() {
  for (const part of panel.querySelectorAll("[class*=ttt-name-]")) {
    const control = part.matches("button, img, .widget-box")
      ? part
      : (part.querySelector("select, input, [role=slider]") ?? part);
    if (control.matches("div:not([role])")) control.setAttribute("role", "group");
    const name = decodeURIComponent(order(part, "ttt-name-"));
    control.setAttribute(control.matches("img") ? "alt" : "aria-label", name);
  }
  for (const status of panel.querySelectorAll(".ttt-status:not([role])")) {
    status.setAttribute("role", "status");
  }
  for (const player of panel.querySelectorAll(".widget-play")) {
    const names = player.children.length > 3 ? ["Play", "Pause"] : ["Play or pause"];
    names.push("Stop", "Repeat");
    [...player.children].forEach((button, n) => button.setAttribute("aria-label", names[n]));
  }
}

if (!window.tttGuardsKeys) {
  window.tttGuardsKeys = true;
  window.addEventListener("keydown", guardKeys, true);
}
if (!panel.dataset.ready) {
  panel.dataset.ready = true;
  panel.tabIndex = -1; // A click that just misses a button must not give the keys to the cell.
  panel.addEventListener("input", noteTyping, true);
  panel.addEventListener("keypress", postOnEnter, true);
  panel.addEventListener("click", postOnClick, true);
  panel.addEventListener("click", guardClicks, true);
  const changes = { subtree: true, childList: true, attributeFilter: ["class"] };
  new MutationObserver(nameParts).observe(panel, changes);
  nameParts();
}
