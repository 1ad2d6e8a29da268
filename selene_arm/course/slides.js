// Starts reveal.js, keeps the paging keys for it, and fits each slide to the screen.

const [WIDTH, HEIGHT] = [1280, 720];
const SMALLEST_PICTURE = 300;
const PAGING = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };
const PRESENTING = ["f", "escape", "o", "b", "v", ".", "/"]; // full screen, overview and blank screen

// A picture that several slides speak of is moved between them, so its sliders stay where they were left.
function fetchPictures(slide) {
  for (const place of slide.querySelectorAll("[data-picture]")) {
    const picture = document.getElementById(place.dataset.picture);
    if (picture && picture.parentElement !== place) place.append(picture);
  }
}

// Sets the largest size at which the slide fits. Each try costs a layout, so the range is halved.
function shrinkToFit(slide, least, most, setSize) {
  let size = most;
  while (least < most) {
    setSize(size);
    if (slide.scrollHeight > slide.clientHeight || slide.scrollWidth > slide.clientWidth) most = size - 1;
    else least = size;
    size = Math.ceil((least + most) / 2);
  }
  setSize(least);
}

// The picture gives way first. If that is not enough, everything shrinks.
function fit() {
  const slide = Reveal.getCurrentSlide();
  slide.style.setProperty("--zoom", 1);
  shrinkToFit(slide, SMALLEST_PICTURE / 10, HEIGHT / 10, (tens) => slide.style.setProperty("--picture-height", `${10 * tens}px`));
  shrinkToFit(slide, 50, 100, (percent) => slide.style.setProperty("--zoom", percent / 100));
}

function show() {
  document.activeElement?.blur();
  fetchPictures(Reveal.getCurrentSlide());
  fit();
}

// A step-through takes the paging keys on its own slide, while nothing that follows it has been revealed.
function takeStep(direction) {
  const steps = '[data-home] .arm-slider:not([hidden]) [aria-label="step"]';
  const sliders = [...Reveal.getCurrentSlide().querySelectorAll(steps)];
  const revealed = Reveal.getIndices().f ?? -1;
  for (const slider of direction > 0 ? sliders : sliders.reverse()) {
    const place = slider.closest("[data-home]");
    const isAtEnd = slider.value === (direction > 0 ? slider.max : "0");
    if (isAtEnd || Number(place.dataset.fragmentIndex ?? -1) !== revealed) continue;
    place.querySelector(`[data-action="${direction > 0 ? "next" : "back"}"]`).click();
    return true;
  }
  return false;
}

// Caught on the way down, before a slider or a button that was touched can take the key for itself.
function turnPage(event) {
  const direction = event.key === " " && event.shiftKey ? -1 : PAGING[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || Reveal.isOverview()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (takeStep(direction)) return;
  if (document.fullscreenElement?.closest(".picture")) document.exitFullscreen();
  if (direction < 0) Reveal.prev();
  else Reveal.next();
}

// reveal.js leaves every key to a focused control, so the control lets go of those that it has no use for.
function releaseKey({ key, target }) {
  const isInNumber = target.matches(".arm-typed") && "./".includes(key);
  if (PRESENTING.includes(key.toLowerCase()) && !isInNumber) document.activeElement?.blur();
}

function pressArrow(event) {
  const arrow = event.target.closest(".controls :is(.navigate-right, .navigate-left)");
  if (!arrow || Reveal.isOverview() || !takeStep(arrow.matches(".navigate-right") ? 1 : -1)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

window.addEventListener("keydown", turnPage, true);
window.addEventListener("keydown", releaseKey, true);
for (const press of ["click", "touchstart"]) window.addEventListener(press, pressArrow, { capture: true, passive: false });
await MathJax.startup.promise;
await Reveal.initialize({
  width: WIDTH,
  height: HEIGHT,
  margin: 0,
  maxScale: 10,
  center: false,
  hash: true,
  hashOneBasedIndex: true,
  slideNumber: "c/t",
  controlsTutorial: false,
  navigationMode: "linear",
  transition: "none",
  scrollActivationWidth: null,
  keyboardCondition: () => !document.activeElement?.closest(".picture"),
});
Reveal.on("slidechanged", show);
Reveal.on("fragmentshown", fit);
Reveal.on("fragmenthidden", fit);
show();
for (const picture of document.querySelectorAll(".picture > div")) {
  picture.dataset.preventSwipe = "";
  // A view can grow when it is used, as when it marks a prediction.
  for (const use of ["click", "input", "keyup"]) picture.addEventListener(use, () => requestAnimationFrame(fit));
}
