// Fits a lattice to a narrow screen by wrapping its rows, as lines of text are wrapped.
// The boxes are only moved, so the scene goes on painting them. Lines and regions follow their boxes.

const NARROW_TYPE = 10.5; // pixels
const [BOX_GAP, LINE_GAP, ROW_GAP] = [0.35, 0.45, 1.1]; // in units of the type's size

// Shares out things with a width over as few lines as they fit, about evenly.
function wrapped(things, room) {
  const total = things.reduce((sum, { width }) => sum + width, 0);
  const share = total / Math.ceil(total / room);
  const lines = [];
  let [done, filled] = [0, Infinity];
  for (const thing of things) {
    if (filled + thing.width > room || done + thing.width / 2 > share * lines.length) lines.push([]), (filled = 0);
    lines.at(-1).push(thing);
    [done, filled] = [done + thing.width, filled + thing.width];
  }
  return lines;
}

function frameOf(element) {
  const [x, y, width, height] = ["x", "y", "width", "height"].map((side) => element.firstChild[side].baseVal.value);
  return { element, x, y, width, height };
}

function rowsOf(svg) {
  const rows = [...svg.querySelectorAll("[data-row-title]")].map((title) => ({ title, boxes: [] }));
  for (const element of svg.querySelectorAll("[data-row]")) rows[element.dataset.row].boxes.push(frameOf(element));
  return rows;
}

// Returns each box with its move and its cell, and whether any row took a second line.
function wrapRows(svg, pixels) {
  const rows = rowsOf(svg);
  const boxes = rows.flatMap((row) => row.boxes);
  const size = Number(boxes[0].element.getAttribute("font-size"));
  const [gap, unit] = [BOX_GAP * size, size / NARROW_TYPE];
  const left = 34 * unit;
  const sheet = Math.max(pixels * unit, left + gap + Math.max(...boxes.map(({ width }) => width)));
  let [bottom, isWrapped] = [0, false];
  for (const { title, boxes } of rows) {
    const lines = wrapped(boxes.map((box) => ({ box, width: box.width + gap })), sheet - left);
    isWrapped ||= lines.length > 1;
    const shift = `translate(0 ${bottom + ROW_GAP * size + 12 * unit}) scale(${unit * 0.8})`;
    title.setAttribute("transform", `${shift} translate(0 -${title.getAttribute("y")})`);
    for (const line of lines) {
      const [above, below] = [lines[0], lines.at(-1)].map((end) => (end === line ? ROW_GAP : LINE_GAP / 2) * size);
      const top = bottom;
      bottom += above + Math.max(...line.map(({ box }) => box.height)) + below;
      let x = (sheet + left - line.reduce((sum, { width }) => sum + width, 0)) / 2;
      for (const place of line) {
        const { box } = place;
        const [from, to] = [place === line[0] ? left : x, place === line.at(-1) ? sheet : x + place.width];
        box.cell = `M${from} ${top}H${to}V${bottom}H${from}Z`;
        box.move = [x + gap / 2 - box.x, top + above - box.y];
        box.element.setAttribute("transform", `translate(${box.move})`);
        x += place.width;
      }
    }
  }
  svg.setAttribute("viewBox", `0 0 ${sheet} ${bottom}`);
  svg.style.aspectRatio = sheet / bottom;
  svg.dataset.narrow = isWrapped ? "wrapped" : "";
  return boxes;
}

// The key becomes text, which wraps by itself.
function keyUnder(svg) {
  const key = Object.assign(document.createElement("div"), { className: "arm-key" });
  for (const label of svg.querySelectorAll("text[data-legend]")) {
    const [entry, sample] = [document.createElement("span"), label.previousElementSibling];
    if (label.dataset.legend === "line") continue;
    if (label.dataset.legend === "area") {
      const swatch = entry.appendChild(document.createElement("span"));
      if (sample.dataset.look) swatch.dataset.look = sample.dataset.look;
      else swatch.style.background = sample.getAttribute("fill");
      swatch.textContent = sample.textContent;
    }
    key.appendChild(entry).append(label.textContent);
  }
  svg.after(key);
  return key;
}

function pathAmong(boxes, path, outline) {
  if (path.getAttribute("fill") !== "none") {
    const [region, canvas] = [new Path2D(outline), document.createElement("canvas").getContext("2d")];
    const inside = boxes.filter(({ x, y, width, height }) => canvas.isPointInPath(region, x + width / 2, y + height / 2));
    return inside.map(({ cell }) => cell).join("");
  }
  return outline.replace(/([ML])(\S+) ([^ML]+)/g, (_, command, ...point) => {
    const [x, y] = point.slice(0, 2).map(Number);
    const distance = (box) => Math.hypot(Math.max(box.x - x, x - box.x - box.width, 0), Math.max(box.y - y, y - box.y - box.height, 0));
    const { move } = boxes.reduce((best, box) => (distance(box) < distance(best) ? box : best));
    return `${command}${x + move[0]} ${y + move[1]}`;
  });
}

const narrowed = new WeakMap();

function widen(svg) {
  const { viewBox, key, paths } = narrowed.get(svg);
  for (const moved of svg.querySelectorAll("[transform]")) moved.removeAttribute("transform");
  for (const [path, { wide, narrow }] of paths) if (path.getAttribute("d") === narrow) path.setAttribute("d", wide);
  svg.setAttribute("viewBox", viewBox);
  svg.style.aspectRatio = "";
  delete svg.dataset.narrow;
  key.remove();
  narrowed.delete(svg);
}

// To be called after each repaint, and when the number of pixels across has changed.
function fitLattices(root, pixels) {
  for (const svg of root.querySelectorAll(".arm-picture > svg")) {
    if (narrowed.has(svg) && narrowed.get(svg).pixels !== pixels) widen(svg);
    if (!pixels || !(pixels < parseFloat(svg.style.minWidth)) || !svg.querySelector("[data-row]")) continue;
    if (!narrowed.has(svg)) {
      const viewBox = svg.getAttribute("viewBox");
      narrowed.set(svg, { pixels, viewBox, key: keyUnder(svg), boxes: wrapRows(svg, pixels), paths: new Map() });
    }
    const { boxes, paths } = narrowed.get(svg);
    for (const path of svg.querySelectorAll(":scope > path:is([data-id], [data-cone-edges])")) {
      const wide = path.getAttribute("d");
      if (wide === null || wide === paths.get(path)?.narrow) continue;
      paths.set(path, { wide, narrow: pathAmong(boxes, path, wide) });
      path.setAttribute("d", paths.get(path).narrow);
    }
  }
}
