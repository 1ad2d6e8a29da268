// Lights what a box's data attributes name, when it is pointed at, tapped, or reached with the arrow keys:
// data-tip is a sentence, and data-lights, data-cone and data-parents are ids.

const GAP_PATIENCE_MS = 120; // the picture does not flash while the pointer crosses from box to box
const EXPLAINED = '[data-tip]:not([data-tip=""])';
const DIRECTIONS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const idsIn = (list) => list?.split(" ").filter(Boolean) ?? [];

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

// Left and right go through the boxes in turn. Up and down go to the nearest box of the next row.
function neighbour(boxes, box, key) {
  const by = DIRECTIONS[key];
  if (!boxes.includes(box)) return boxes.at(Math.min(by, 0));
  const next = boxes.at((boxes.indexOf(box) + by) % boxes.length);
  if (key === "ArrowLeft" || key === "ArrowRight") return next;
  const from = centreOf(box);
  const beyond = boxes.map((other) => ({ other, ...centreOf(other) })).filter(({ y }) => (y - from.y) * by > 2);
  const distance = ({ x, y }) => 1000 * Math.round(Math.abs(y - from.y) / 4) + Math.abs(x - from.x);
  return beyond.sort((a, b) => distance(a) - distance(b))[0]?.other ?? next;
}

// The lines down to each box from those of its parents that are among the boxes.
function edgesAmong(boxes) {
  const frames = new Map(boxes.map((box) => [box.dataset.id, frameOf(box)]));
  return boxes.flatMap(({ dataset }) => {
    const lower = frames.get(dataset.id);
    const uppers = idsIn(dataset.parents).flatMap((id) => frames.get(id) ?? []);
    const end = `L${lower.x + lower.width / 2} ${lower.y}`;
    return uppers.map(({ x, y, width, height }) => `M${x + width / 2} ${y + height}${end}`);
  });
}

// `lit()` is called whenever the lights have changed.
function followPointer(root, find, set, lit) {
  const [tip, opener] = ["tip", "opener"].map(find);
  let pointed = null;
  let kept = null; // by a click or a tap; pointing elsewhere leaves it lit
  let undo = [];
  let leaving = null;

  // A new picture may have replaced the box by one with the same id.
  function onScreen(box) {
    const found = !box || box.isConnected ? box : find(box.dataset.id);
    return found && found.matches(EXPLAINED) && !found.closest("[hidden]") ? found : null;
  }

  function mark(element, attribute, value) {
    element?.setAttribute(attribute, value);
    undo.push(() => element?.removeAttribute(attribute));
  }

  function lightCone(box) {
    const cone = idsIn(box.dataset.cone).map(find);
    const lines = box.closest("svg")?.querySelector("[data-cone-edges]");
    if (!lines || !cone.length) return;
    const edges = edgesAmong([box, ...cone]);
    for (const other of cone) mark(other, "data-lit", "cone");
    mark(box.closest("svg"), "data-pointing", box.dataset.look);
    mark(lines, "d", edges.join(""));
    mark(lines, "style", `--cone-width:${edges.length > 100 ? 1 : edges.length > 20 ? 1.8 : 3}`);
  }

  function refresh() {
    for (const step of undo.splice(0)) step();
    [pointed, kept] = [pointed, kept].map(onScreen);
    const box = kept ?? pointed;
    if (box) {
      for (const id of idsIn(box.dataset.lights)) mark(find(id), "data-lit", "");
      lightCone(box);
      mark(box, "data-lit", "pointed");
    }
    const sentence = box?.dataset.tip ?? tip?.dataset.idle;
    if (tip && tip.textContent !== sentence) tip.textContent = sentence;
    tip?.parentElement.toggleAttribute("data-explains", Boolean(box));
    lit();
    opener?.toggleAttribute("hidden", !kept?.dataset.opens);
    if (kept?.dataset.opens) opener.dataset.set = kept.dataset.opens;
  }

  function point(box) {
    clearTimeout(leaving);
    if (box === pointed) return;
    pointed = box;
    refresh();
  }

  function keep(box) {
    kept = box;
    refresh();
    // The sentence stays at the foot of the screen, where it could cover the box.
    if (tip && box) {
      box.style.scrollMarginBottom = `${tip.parentElement.offsetHeight + 8}px`;
      box.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  // What a double click or Enter does. Returns whether there was anything to do.
  function open(box) {
    const values = box?.dataset.opens ?? box?.dataset.set;
    if (values) set(JSON.parse(values));
    return Boolean(values);
  }

  root.onpointerover = ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    const box = target.closest(EXPLAINED);
    clearTimeout(leaving);
    if (box) point(box);
    else leaving = setTimeout(() => point(null), GAP_PATIENCE_MS);
  };
  root.onpointerleave = () => point(null);
  root.ondblclick = ({ target }) => open(target.closest("[data-opens]"));

  return {
    refresh,

    click(target) {
      const box = target.closest(EXPLAINED);
      if (box || target.closest(".arm-picture")) keep(box === kept ? null : box);
    },

    // Returns whether the key was used.
    press({ key, target }) {
      const box = kept ?? pointed;
      if (key === "Escape" && box) {
        pointed = null;
        keep(null);
        return true;
      }
      if (!target.matches(".arm-picture")) return false;
      if (key in DIRECTIONS) {
        pointed = null;
        keep(neighbour([...target.querySelectorAll(EXPLAINED)], box, key) ?? null);
        if (kept) target.scrollLeft += centreOf(kept).x - centreOf(target).x;
        return Boolean(kept);
      }
      if (key !== "Enter" || !open(box)) return false;
      // The picture may have made way for another, which then takes the keys.
      if (target.hidden) root.querySelector(".arm-picture:not([hidden])").focus();
      return true;
    },
  };
}
