// Passes the page's requests to Python, one at a time, and shows what Python is doing. See session.py.
import * as work from "./work.js";

const status = document.querySelector("#python");
const places = Object.fromEntries(Object.entries(status.dataset).map(([name, path]) => [name, new URL(path, location).href]));
const waiting = []; // the first is the one that Python has, once it is ready
let worker = null;
let isReady = false;

function show(state, text = "") {
  status.className = state;
  status.querySelector("span").textContent = text;
}

function start() {
  show("starting", "Starting Python…");
  status.querySelector("progress").value = 0.05;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) => fail(message ?? "Its scripts could not be loaded, or this browser is too old for them.");
  worker.onmessage = ({ data }) => {
    if (data.failure) return fail(data.failure);
    if (data.progress) return void (status.querySelector("progress").value = data.progress);
    if (data.doing) return show("working", data.doing);
    if (data.ready) {
      isReady = true;
    } else {
      const reply = JSON.parse(data.reply);
      if (reply.recorded) work.addToRecord(reply.recorded);
      for (const [name, text] of Object.entries(reply.changed)) work.write(name, text);
      waiting.shift().resolve(reply);
    }
    sendNext();
  };
  worker.postMessage(places);
}

function sendNext() {
  if (!waiting.length) return show("idle");
  show("working", "Python is working…");
  // Made only now, so that it has the work and the sliders as the earlier requests left them.
  worker.postMessage(JSON.stringify({ ...waiting[0].request(), record: work.record(), work: work.texts() }));
}

function end(text) {
  const note = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  for (const { resolve } of waiting.splice(0)) resolve({ problem: note.outerHTML });
}

function dropWorker() {
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  [worker, isReady] = [null, false];
}

function fail(cause) {
  const text = isReady
    ? "Python broke down, perhaps for lack of memory. It starts afresh when you try again."
    : "Python could not start. Reload the page to try again.";
  dropWorker();
  show("failed", `${text} The cause: ${cause.slice(0, 300)}`);
  end(`${text} Your work is kept.`);
}

export function stop() {
  if (isReady && waiting.length) {
    dropWorker();
    start();
  }
  end("Stopped. Your work is kept. If the code ran for long, look for a loop that never ends, here or in a cell above.");
}

// `request` is a function that makes the request. A failure is a reply too, whose `problem` says why.
export function ask(request) {
  return new Promise((resolve) => {
    waiting.push({ request, resolve });
    if (!worker) start();
    else if (isReady && waiting.length === 1) sendNext();
  });
}

status.querySelector("button").onclick = stop;
