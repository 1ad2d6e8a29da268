// Shows a scene that Python has worked out ahead (see scene.py). It knows nothing about mining.
// It follows keys.js, narrow.js, pointing.js and typed_number.js. These attributes hold some controls' values:
//   data-set       a click gives them these
//   data-reveals   so does a move of this slider
//   data-when      this shows only while they have these
//   data-pressed   this button looks pressed while they have these

const PLAY_INTERVAL_MS = 2200;
const LISTED_ROWS = 60;

const afterFrame = (task) => requestAnimationFrame(() => setTimeout(task));

function paint(element, property, value) {
  const [kind, line] = property.split(":");
  if (kind === "html") element.innerHTML = value;
  else if (kind === "text") ([...element.querySelectorAll("text")].at(line) ?? element).textContent = value;
  else if (value === null) element.removeAttribute(property);
  else element.setAttribute(property, value);
}

// Only the rows that come or go are touched, so that the rest need no new layout.
function showRows(body, rows, shown) {
  let above = null;
  for (const row of rows) {
    if (!shown.has(row)) {
      row.element?.remove();
      continue;
    }
    row.element ??= Object.assign(document.createElement("tbody"), { innerHTML: row.html }).firstChild;
    if (row.element.parentNode !== body) body.insertBefore(row.element, above ? above.nextSibling : body.firstChild);
    above = row.element;
  }
}

// Where a picture is wider than the screen, scroll to the part that it marks, or else to what has changed.
function keepInSight(picture, changed) {
  if (picture.scrollWidth <= picture.clientWidth) return;
  const marked = picture.querySelector("[data-focus]");
  const boxes = marked ? [marked] : changed.filter((box) => picture.contains(box));
  const middles = boxes.map(centreOf).map(({ x }) => x);
  const median = middles.sort((a, b) => a - b)[middles.length >> 1];
  if (boxes.length) picture.scrollLeft += median - centreOf(picture).x;
}

// Plays a scene in `el`, and keeps `values` up to date. `report` is given those that the person has changed.
function playScene(el, scene, values, report) {
  const root = Object.assign(document.createElement("div"), { innerHTML: scene.html });
  el.appendChild(root).className = "arm-player mathjax_ignore tex2jax_ignore";
  const all = (selector) => [...root.querySelectorAll(selector)];
  const [inputs, readouts, pictures] = ["[data-control]", "[data-readout]", ".arm-picture"].map(all);
  const [conditional, toggles] = ["[data-when]", "[data-pressed]"].map(all);
  const painted = new WeakMap();
  let { timelines, table, waits } = scene;
  let unsent = {};
  let byId = null;
  let flags = new Map();
  let rowLimit = LISTED_ROWS;
  let playing = null;

  const current = (name) => flags.get(name) ?? values[name];
  const holds = (when) => Object.keys(when).every((name) => current(name) === when[name]);
  const stepper = () => flags.get("stepper") ?? scene.stepper;
  const stopOf = (name) => {
    const stop = scene.stops[name].findIndex((value) => value >= withoutNoise(current(name)));
    return stop < 0 ? scene.stops[name].length - 1 : stop;
  };

  function find(id) {
    if (!root.contains(byId?.get(id) ?? null)) byId = new Map(all("[data-id]").map((e) => [e.dataset.id, e]));
    return byId.get(id);
  }

  // Returns whether a box that had a look has got another.
  function update(element, properties) {
    const shown = painted.get(element) ?? {};
    for (const name in properties) if (shown[name] !== properties[name]) paint(element, name, properties[name]);
    painted.set(element, { ...shown, ...properties });
    return shown["data-look"] && shown["data-look"] !== properties["data-look"];
  }

  // Asking for the width at each repaint would force a layout.
  let width = 0;
  const pointing = followPointer(root, find, set, () => fitLattices(root, width));
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    width = contentRect.width;
    requestAnimationFrame(() => fitLattices(root, width));
    unclip(root);
  });
  resizing.observe(root);

  // Each element's properties at the controls' values. Where two timelines disagree, the later one wins.
  function wantedStates() {
    const wanted = new Map();
    flags = new Map();
    for (const { control, when, until, tracks } of timelines) {
      if (!holds(when)) continue;
      const value = until.length > 1 && current(control);
      const passed = until.slice(0, -1).filter((end) => value > end).length;
      for (const [id, property, switches] of tracks) {
        const [, state] = switches.findLast(([stretch]) => stretch <= passed);
        if (property === "flag") flags.set(id, state);
        else (wanted.get(id) ?? wanted.set(id, {}).get(id))[property] = state;
      }
    }
    return wanted;
  }

  function repaint() {
    const wanted = wantedStates();
    // Markup goes in first, since the other states may speak of its elements.
    for (const [id, { html }] of wanted) if (html !== undefined) update(find(id), { html });
    const changed = [...wanted].filter(([id, properties]) => update(find(id), properties)).map(([id]) => find(id));
    if (table) {
      const passing = table.rows.filter(({ ends }) => ends.every((end, i) => values[table.controls[i]] <= end));
      showRows(find("rows"), table.rows, new Set(passing.slice(0, rowLimit)));
      update(find("row-count"), { text: WITH_COMMAS.format(passing.length) });
      find("more").hidden = passing.length <= rowLimit;
    }
    find("waiting").hidden = !waits.some(holds);
    for (const element of conditional) element.hidden = !holds(JSON.parse(element.dataset.when));
    for (const toggle of toggles) update(toggle, { "aria-pressed": holds(JSON.parse(toggle.dataset.pressed)) });
    for (const input of inputs) input.value = stopOf(input.dataset.control);
    for (const readout of readouts) {
      const name = readout.dataset.readout;
      showNumber(readout, current(name), scene.stops[name].includes(current(name)));
    }
    for (const tally of all("[data-tally]")) tally.textContent = all(tally.dataset.tally).length;
    pointing.refresh();
    afterFrame(() => pictures.forEach((picture) => keepInSight(picture, changed)));
  }

  function set(moved) {
    Object.assign(values, moved);
    Object.assign(unsent, moved);
    repaint();
    // The kernel hears of it after the next frame, which its reply would otherwise hold up.
    afterFrame(() => {
      report(unsent);
      unsent = {};
    });
  }

  function move(name, by) {
    const value = scene.stops[name][stopOf(name) + by];
    if (value !== undefined) set({ [name]: value });
    return value !== undefined;
  }

  function play(on) {
    if (!on && !playing) return;
    clearInterval(playing);
    playing = on ? setInterval(advance, PLAY_INTERVAL_MS) : null;
    find("play").textContent = on ? "Pause" : "Play";
  }

  function advance() {
    move(stepper(), 1);
    if (current(stepper()) === scene.stops[stepper()].at(-1)) play(false);
  }

  function step(by) {
    play(false);
    move(stepper(), by);
  }

  const actions = {
    back: () => step(-1),
    next: () => step(1),
    play() {
      play(!playing);
      if (playing && !move(stepper(), 1)) set({ [stepper()]: scene.stops[stepper()][0] });
    },
    more() {
      rowLimit = Infinity;
      repaint();
    },
    enlarge: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
  };

  const revealedBy = (field) => JSON.parse(field.parentElement.dataset.reveals ?? "{}");

  root.oninput = ({ target }) => {
    const name = target.dataset.control;
    if (!name) return target.setCustomValidity("");
    play(false);
    set({ [name]: scene.stops[name][target.value], ...revealedBy(target) });
  };
  function takeTyped(box) {
    const value = readNumber(box);
    if (value !== null) set({ [box.dataset.readout]: value, ...revealedBy(box) });
  }
  root.onchange = ({ target }) => target.matches(".arm-typed") && takeTyped(target);
  root.onclick = ({ target }) => {
    const element = target.closest("[data-set], [data-action]");
    if (!element) pointing.click(target);
    else if (element.dataset.set) set(JSON.parse(element.dataset.set));
    else actions[element.dataset.action]();
  };
  root.onkeydown = (event) => {
    const by = DIRECTIONS[event.key];
    if (isForNotebook(event)) return;
    // JupyterLab cancels Enter in an output, so no change event follows it.
    if (event.key === "Enter" && event.target.matches(".arm-typed")) takeTyped(event.target);
    else if (event.target.matches("input, select")) return;
    else if (by && scene.stepper) step(by);
    else if (!pointing.press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };

  const releaseKeys = keepPlainKeys(".arm-player");
  repaint();
  return {
    // The kernel's echo of an earlier move must not undo a move that it has not heard of.
    show(name, value) {
      if (name in unsent || values[name] === value) return;
      values[name] = value;
      repaint();
    },
    complete(deferred) {
      if (!deferred) return;
      [timelines, table, waits] = [[...scene.timelines, ...deferred.timelines], deferred.table ?? table, []];
      repaint();
    },
    stop() {
      play(false);
      resizing.disconnect();
      releaseKeys();
      root.remove();
    },
  };
}

function addStyleOnce(css) {
  const added = [...document.head.querySelectorAll("style[data-arm]")];
  if (added.some((style) => style.textContent === css)) return;
  const style = Object.assign(document.createElement("style"), { textContent: css });
  document.head.appendChild(style).toggleAttribute("data-arm");
}
