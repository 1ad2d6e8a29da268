// Hosts the page's views: it passes their messages to Python, and their HTML back. See widgets/view.py.
import { ask } from "./python.js";
import * as work from "./work.js";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const mounted = new WeakMap();
let sourcesFor;
let nUnanswered = 0; // of the learner's own actions, which are kept only once Python has answered

// Where the controls of each view's scenes stand.
const scenes = () => Object.fromEntries(all("[data-view]").map((view) => [view.dataset.view, mounted.get(view).scenes()]));

// Calls a method of session.py, and repaints the views that it changed.
export async function request(method, details) {
  const reply = await ask(() => ({ method, ...details, scenes: scenes() }));
  for (const view of all("[data-view]")) {
    if (reply.views?.[view.dataset.view]) mounted.get(view).show(reply.views[view.dataset.view]);
  }
  return reply;
}

export function fill(element, html) {
  for (const view of all("[data-view]", element)) mounted.get(view).stop();
  element.innerHTML = html;
  all("[data-view]", element).forEach(mount);
}

function mount(view) {
  const cell = view.closest(".cell");
  const send = async (message) => {
    const isOwn = !["show", "open"].includes(message.act);
    if (isOwn) nUnanswered++;
    const reply = await request("act", { cells: sourcesFor(cell), name: view.dataset.view, message });
    if (isOwn) nUnanswered--;
    cell.querySelector(".remark").innerHTML = reply.problem ?? "";
    return reply.view ?? {};
  };
  mounted.set(view, arm.mountView(view, send));
}

// A view that has an address writes it in its markup, and opens what a link holds.
function followAddress(view) {
  const written = () => view.querySelector("[data-address]")?.dataset.address;
  const follow = () => written() !== undefined && history.replaceState(null, "", written() ? `#${written()}` : location.pathname);
  new MutationObserver(follow).observe(view, { subtree: true, childList: true, attributeFilter: ["data-address"] });
  addEventListener("hashchange", () => isLinked(view) && openLink(view));
}

const isLinked = (view) => view.closest("[data-in-address]") && location.hash.includes("=");
const openLink = (view) => mounted.get(view).act("open", location.hash.slice(1));

// The build drew each view as it starts, and knew nothing of the learner's work.
function showWorkIn(view) {
  const name = view.closest(".cell").dataset.showsWork ?? view.dataset.keep;
  if (name === "*" || (name && work.read(name) !== null)) mounted.get(view).act("show");
}

export const showWork = () => all("[data-shows-work] [data-view]").forEach(showWorkIn);

// `sources(cell)` gives the code that makes a cell's output.
export function startViews(sources) {
  sourcesFor = sources;
  all("[data-view]").forEach(mount);
  all("[data-in-address] [data-view]").forEach(followAddress);
  for (const view of all("[data-view]")) isLinked(view) ? openLink(view) : showWorkIn(view);
  work.watch(showWork);
  addEventListener("beforeunload", (event) => {
    if (nUnanswered || document.querySelector("[aria-busy=true] [data-edited]")) event.preventDefault();
  });
}
