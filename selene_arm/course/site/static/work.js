// Keeps the learner's work in the browser: one text under each name, such as "exercise/4.3".

const VERSION = 1;
const FORMAT = "selene-arm work";
const PREFIX = `selene-arm/${VERSION}/`;
const RECORD = "progress"; // lines that are only ever added to
const DOWNLOADED = `selene-arm/downloaded/${VERSION}`; // there while a download holds all the work
const unsaved = new Map(); // what the browser would not take

export const changes = new EventTarget();

// A browser may forbid even a look at its storage. Nothing can be written to what then stands for it.
let storage = {};
try {
  storage = localStorage ?? {};
} catch {}

export function read(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  return storage[PREFIX + name] ?? null;
}

// Writing null forgets the name.
export function write(name, text) {
  if (text === read(name)) return;
  try {
    storage.removeItem(DOWNLOADED);
    text === null ? storage.removeItem(PREFIX + name) : storage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
  changes.dispatchEvent(new Event("change"));
}

// Tells the name of what another tab changes, so that this one does not write an older text over it.
export function watch(onChange) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && onChange(key.slice(PREFIX.length)));
}

export const record = () => read(RECORD) ?? "";

export function addToRecord(lines) {
  write(RECORD, [...new Set(`${record()}\n${lines}`.split("\n"))].filter(Boolean).join("\n"));
}

const names = () => Object.keys(storage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
const entries = () => [...names(), ...unsaved.keys()].map((name) => [name, read(name)]).filter(([, text]) => text !== null);

// All but the record.
export const texts = () => Object.fromEntries(entries().filter(([name]) => name !== RECORD));

export const hasUnsaved = () => unsaved.size > 0;

// Whether there is work that no download holds. The choices in the drill's menus are not work.
export function needsDownload() {
  return names().some((name) => !name.startsWith("drill/")) && storage.getItem(DOWNLOADED) === null;
}

function markDownloaded() {
  try {
    storage.setItem(DOWNLOADED, "");
  } catch {}
  changes.dispatchEvent(new Event("change"));
}

export function downloadAll() {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, work: Object.fromEntries(entries()) }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: "selene-arm-work.json" }).click();
  markDownloaded();
}

function entriesIn(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {}
  if (file?.format === FORMAT && file.version > VERSION) {
    throw new Error("That file comes from a later release of the course than this site.");
  }
  const inFile = Object.entries(file?.work ?? {});
  if (file?.format !== FORMAT || inFile.some(([, text]) => typeof text !== "string")) {
    throw new Error("That is not a file of downloaded work. Choose the one called selene-arm-work.json.");
  }
  return inFile;
}

// Adds a downloaded file's work to what is here, and says what it did. It asks before it replaces anything.
export function load(text) {
  const [inFile, wasDownloaded] = [entriesIn(text), !needsDownload()];
  const given = inFile.filter(([name]) => name !== RECORD);
  const differing = given.filter(([name, text]) => ![null, text].includes(read(name)));
  const replaces =
    differing.length > 0 &&
    confirm(`The file and this browser differ in ${differing.length} of your answers and cells. Replace those here with the file's?`);
  for (const entry of given) if (replaces || !differing.includes(entry)) write(...entry);
  addToRecord(Object.fromEntries(inFile)[RECORD] ?? "");
  if (wasDownloaded) markDownloaded();
  return `Your work is loaded.${differing.length && !replaces ? " Where the two differed, this browser's was kept." : ""}`;
}
