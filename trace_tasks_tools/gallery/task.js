"use strict";

const byId = (id) => document.getElementById(id);

// The bar wraps on a narrow screen, and anchors and focused things must stop below it.
const bar = document.querySelector("nav.bar");
const measureBar = () => document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`);
measureBar();
new ResizeObserver(measureBar).observe(bar);

// The annotation switch, which keeps its place from page to page.
const STORED = "trace-tasks-annotations";
const switches = document.querySelectorAll(".annotate");

function setSwitches(on) {
  for (const box of switches) box.checked = on;
}

/** Runs `use` on the tab's storage. A browser may forbid that, and the switch then holds for one page. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function restoreSwitches() {
  const stored = withStorage((storage) => storage.getItem(STORED));
  setSwitches(stored === null ? switches[0].checked : stored === "true");
}

for (const box of switches) {
  box.addEventListener("change", () => {
    setSwitches(box.checked);
    withStorage((storage) => storage.setItem(STORED, box.checked));
  });
}
restoreSwitches();
// After "Back", the browser restores its own memory of the switch only just before this event.
window.addEventListener("pageshow", restoreSwitches);

// The enlarged picture.
const CLEARLY_LARGER = 1.25;
const [LEAST_ZOOM, MOST_ZOOM] = [2, 3];
const viewer = byId("viewer");
const stage = byId("stage");
let opener, shown, zoomed, goingBack, scrolled;

const sizeOf = (picture) => ["width", "height"].map((side) => +picture.querySelector("img").getAttribute(side));
const otherOf = (picture) => [...picture.closest(".pair").querySelectorAll(".picture")].find((one) => one !== picture);

function fittedWidth(picture, box) {
  const [width, height] = sizeOf(picture);
  return Math.floor(Math.min(box.offsetWidth, (box.offsetHeight * width) / height));
}

function draw() {
  const { scrollLeft, scrollTop } = stage;
  const fitted = fittedWidth(shown, stage);
  const zoomedWidth = Math.min(Math.max(sizeOf(shown)[0], LEAST_ZOOM * fitted), MOST_ZOOM * fitted);
  const copy = document.createElement("div");
  copy.className = "picture";
  copy.style.width = `${zoomed ? zoomedWidth : fitted}px`;
  copy.append(...shown.cloneNode(true).children);
  stage.replaceChildren(copy);
  stage.scrollTo(scrollLeft, scrollTop);
  const figure = shown.closest("figure");
  byId("showing").textContent = `${shown.querySelector("img").alt}. ${figure.querySelector(".answer").textContent}`;
  byId("flip").textContent = figure.nextElementSibling ? "Twin" : "Example";
  byId("zoom").textContent = zoomed ? "Zoom out" : "Zoom in";
}

/** Scrolls to a place in the picture, given as shares of its width and height. */
function centre(across = 0.5, down = 0.5) {
  stage.scrollTo(across * stage.scrollWidth - stage.clientWidth / 2, down * stage.scrollHeight - stage.clientHeight / 2);
}

function enlarge(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return; // opens the file in a tab, as any link does
  event.preventDefault();
  opener = shown = event.currentTarget;
  const box = opener.getBoundingClientRect();
  scrolled = scrollY;
  if (!history.state?.viewer) history.pushState({ viewer: true }, "");
  viewer.showModal();
  draw(); // fills the bar, which decides how much room is left
  // On a phone the page's picture is already as wide as the screen, so fitting it would enlarge nothing.
  zoomed = fittedWidth(shown, stage) < CLEARLY_LARGER * fittedWidth(shown, opener);
  draw();
  const pointed = event.detail > 0;
  if (pointed) centre((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
  else centre();
}

// The open viewer is a step in the history, so that Back closes it. A closed one never stays on that step,
// whether Escape, a reload or Forward left it there.
function dropViewerStep() {
  if (!history.state?.viewer || viewer.open || goingBack) return;
  goingBack = true;
  history.back();
}

// On a step back to an address such as "#level-2", the browser takes the view and the focus to that anchor.
function returnToOpener(top) {
  scrollTo(scrollX, top);
  opener.focus({ preventScroll: true });
}

for (const picture of document.querySelectorAll("a.picture")) picture.addEventListener("click", enlarge);
byId("flip").addEventListener("click", () => {
  shown = otherOf(shown);
  draw();
});
byId("zoom").addEventListener("click", () => {
  zoomed = !zoomed;
  draw();
  centre();
});
byId("close").addEventListener("click", () => viewer.close());
viewer.addEventListener("close", () => {
  opener.focus({ preventScroll: true });
  dropViewerStep();
});
window.addEventListener("popstate", () => {
  goingBack = false;
  if (scrolled !== undefined) {
    const top = scrolled;
    requestAnimationFrame(() => returnToOpener(top));
  }
  scrolled = undefined;
  if (viewer.open) viewer.close();
  else dropViewerStep();
});
window.addEventListener("pageshow", dropViewerStep);
window.addEventListener("resize", () => viewer.open && draw());
