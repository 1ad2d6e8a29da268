// Brings a page's cells and exercises to life.
import { stop } from "./python.js";
import { fill, request, startViews } from "./views.js";
import * as work from "./work.js";

const cells = [...document.querySelectorAll(".cell")];
const codeCells = cells.filter((cell) => cell.dataset.keep);
const editors = new Map();
const shownFor = new Map(); // the code that each output on show came from

function sourceOf(cell) {
  const { keep, source } = cell.dataset;
  return keep ? (editors.get(cell)?.value ?? work.read(keep) ?? source) : source;
}

// Such a cell needs no other, unless the learner has changed it.
const standsAlone = (cell) => cell.dataset.alone && sourceOf(cell) === cell.dataset.source;

function sourcesFor(cell) {
  const isInLesson = ({ dataset }) => "source" in dataset && !dataset.showsWork;
  const needed = standsAlone(cell) ? [cell] : cells.slice(0, cells.indexOf(cell) + 1).filter(isInLesson);
  return needed.map((one) => (standsAlone(one) ? [one.id, one.dataset.alone, true] : [one.id, sourceOf(one)]));
}

// A verdict also rests on the cells above, where a function that the answer calls may stand.
const codeBehind = (cell) => (cell.dataset.exercise ? JSON.stringify(sourcesFor(cell)) : sourceOf(cell));

async function run(cell) {
  const code = codeBehind(cell);
  cell.pending = (cell.pending ?? 0) + 1;
  cell.ariaBusy = true;
  const { html, problem = "" } = await request("run", { cells: sourcesFor(cell), ending: cell.dataset.ending });
  cell.ariaBusy = --cell.pending > 0;
  const [remark, output] = [".remark", ".output"].map((part) => cell.querySelector(part));
  remark.innerHTML = problem;
  if (html === undefined) return;
  fill(output, html);
  shownFor.set(cell, code);
  markEdits();
}

function markEdits() {
  for (const cell of codeCells) {
    cell.classList.toggle("outdated", shownFor.has(cell) && shownFor.get(cell) !== codeBehind(cell));
    cell.classList.toggle("edited", sourceOf(cell) !== cell.dataset.source);
  }
}

function attach(cell, makeEditor) {
  const { keep, source, exercise } = cell.dataset;
  let gettingReady;
  const onChange = () => {
    // In a later lesson the cells above take a while, so they run while the learner is still typing.
    const above = sourcesFor(cell).slice(0, -1);
    if (cell.contains(document.activeElement)) gettingReady ??= request("get_ready", { above });
    work.write(keep, sourceOf(cell) === source ? null : sourceOf(cell));
    markEdits();
  };
  const parent = cell.querySelector(".source");
  parent.replaceChildren();
  editors.set(cell, makeEditor({ parent, label: parent.dataset.label, text: sourceOf(cell), onChange, onRun: () => run(cell) }));
  cell.querySelector(".reset").onclick = () => {
    if (!confirm("Forget your changes to this cell?")) return;
    editors.get(cell).value = source;
    cell.querySelector(".run").focus();
    run(cell);
  };
  cell.querySelector(".stop").onclick = () => (stop(), cell.querySelector(".run").focus());
  work.watch((name) => name === keep && (editors.get(cell).value = work.read(keep) ?? source));
  if (!exercise) shownFor.set(cell, source); // an exercise comes with no verdict
  Object.assign(cell.querySelector(".run"), { disabled: false, onclick: () => run(cell) });
}

// A drill or a report of progress is the learner's own, so it is made when it comes into view.
const approaching = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      approaching.unobserve(target);
      if (standsAlone(target)) run(target);
      else fill(target.querySelector(".output"), ""); // code that was changed runs only on request
    }
  },
  { rootMargin: "300px" },
);

startViews(sourcesFor);
export const prepared = request("get_ready", { above: [] });
if (codeCells.length) {
  const { makeEditor } = await import("./editor.js");
  for (const cell of codeCells) attach(cell, makeEditor);
  markEdits();
}
for (const cell of cells) if ("awaited" in cell.dataset) approaching.observe(cell);
