// A picture with its annotations, and the viewer that enlarges it.

const ZOOM_STEP = 1.5;
const MAX_ZOOM = 6;
const MAX_OPENING_ZOOM = 2;
const UNITS_ACROSS_A_CARD = 70; // marks and their numbers are sized in these units
const UNIT_IN_THE_VIEWER = 10;

function shape(layer, type, [x0, y0, x1, y1], unit) {
  if (type.startsWith("segment")) return svg("line", { x1: x0, y1: y0, x2: x1, y2: y1 });
  if (type.startsWith("point") && layer === "true") return svg("circle", { cx: x0, cy: y0, r: 1.3 * unit });
  if (type.startsWith("point")) {
    const side = 1.6 * unit;
    return svg("path", { d: `M${x0 - side / 2} ${y0 - side / 2}l${side} ${side}m0 ${-side}l${-side} ${side}` });
  }
  const [x, y] = [Math.min(x0, x1), Math.min(y0, y1)];
  return svg("rect", { x, y, width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) });
}

// Roles are numbered on the picture and spelled out below it, since their names would cover each other.
const rolesOf = (picture, reply) =>
  [...new Set([...picture.truth.items, ...reply.annotation].map((item) => item.role))];

function overlay(layer, items, type, roles, unit) {
  const shapes = () => items.map((item) => shape(layer, type, item.coords, unit));
  const tags = (/map|sequence/.test(type) ? items : []).map(({ role, coords }, index) => {
    const [x, y] = type.startsWith("segment") ? coords.slice(2) : coords;
    const place = { x: Math.max(x, 3 * unit) + (layer === "true" ? unit : -3 * unit), y: Math.max(2.5 * unit, y - unit) };
    return svg("text", { ...place, "font-size": 2.6 * unit }, String(1 + (role ? roles.indexOf(role) : index)));
  });
  return [svg("g", { class: `halo-${layer}` }, ...shapes()), svg("g", { class: layer }, ...shapes(), ...tags)];
}

// Where the answer is a point: the region in which it counts, and the reply's click.
function clickLayers(layer, picture, reply, unit) {
  const points = layer === "true" ? picture.region : reply.click;
  const mark = () =>
    layer === "true" ? svg("polygon", { points: points.join(" ") }) : shape(layer, "point", points, 2 * unit);
  return points ? [svg("g", { class: `halo-${layer}` }, mark()), svg("g", { class: layer }, mark())] : [];
}

function drawing(picture, reply, unit) {
  const [width, height] = picture.size;
  const roles = rolesOf(picture, reply);
  const [trueHalo, truth] = overlay("true", picture.truth.items, picture.truth.type, roles, unit);
  const [predictedHalo, predicted] = overlay("predicted", reply.annotation, picture.truth.type, roles, unit);
  return svg(
    "svg",
    { class: "drawing", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The picture and annotations" },
    picture.webp ? svg("image", { width, height, href: `data:image/webp;base64,${picture.webp}` }) : null,
    // Both halos lie below both outlines, and the thin dashes on the broad line, so that neither hides the other.
    predictedHalo,
    trueHalo,
    truth,
    ...clickLayers("true", picture, reply, unit),
    predicted,
    ...clickLayers("predicted", picture, reply, unit),
  );
}

function figure(picture, reply) {
  const legend = rolesOf(picture, reply).flatMap((role, place) => (role ? [`${place + 1} ${role}`] : []));
  const attributes = { class: "picture", "aria-label": "Enlarge the picture", title: "Enlarge" };
  const small = drawing(picture, reply, Math.max(...picture.size) / UNITS_ACROSS_A_CARD);
  const opener = button(attributes, () => enlarge(picture, reply, opener), small);
  const missing = picture.webp ? "" : "This picture was not kept, and the installed tasks cannot draw it again.";
  return html("div", {}, opener, note(missing), note(legend.join(", ")));
}

const viewer = { size: [1, 1], zoom: 1, opener: null, hasStep: false, goingBack: false };
const stage = byId("stage");
const fittingZoom = () => Math.min(stage.offsetWidth / viewer.size[0], stage.offsetHeight / viewer.size[1]);

function middleOfView() {
  const [view, shown] = [stage, stage.firstChild].map((node) => node.getBoundingClientRect());
  const [x, y] = [view.left + stage.clientWidth / 2 - shown.left, view.top + stage.clientHeight / 2 - shown.top];
  return [x / viewer.zoom, y / viewer.zoom];
}

function zoomTo(zoom, [x, y] = middleOfView()) {
  viewer.zoom = Math.min(MAX_ZOOM, Math.max(zoom, Math.min(1, fittingZoom())));
  const [width, height] = viewer.size.map((side) => `${Math.floor(side * viewer.zoom)}px`);
  Object.assign(stage.firstChild.style, { width, height });
  stage.scrollTo(x * viewer.zoom - stage.clientWidth / 2, y * viewer.zoom - stage.clientHeight / 2);
}

// It opens at the picture's own pixels or larger, on the first piece of evidence.
function enlarge(picture, reply, opener) {
  Object.assign(viewer, { size: picture.size, opener, hasStep: true });
  if (!history.state?.viewer) history.pushState({ viewer: true }, "");
  stage.replaceChildren(drawing(picture, reply, UNIT_IN_THE_VIEWER));
  byId("viewer").showModal();
  const [x0, y0, x1 = x0, y1 = y0] = picture.truth.items[0]?.coords ?? [0, 0, ...picture.size];
  zoomTo(Math.max(1, Math.min(fittingZoom(), MAX_OPENING_ZOOM)), [(x0 + x1) / 2, (y0 + y1) / 2]);
}

// The open viewer is a step in the history, so that Back closes it. A closed one never stays on that step,
// whether Escape, a reload or Forward left it there.
function dropViewerStep() {
  if (!history.state?.viewer || byId("viewer").open || viewer.goingBack) return;
  viewer.goingBack = true;
  history.back();
}

// After a move in the history. It tells whether the move ended the viewer's step.
function leaveViewer() {
  const { hasStep } = viewer;
  Object.assign(viewer, { hasStep: false, goingBack: false });
  if (byId("viewer").open) byId("viewer").close();
  else dropViewerStep();
  return hasStep;
}

addEventListener("pageshow", dropViewerStep);
byId("zoom-in").addEventListener("click", () => zoomTo(viewer.zoom * ZOOM_STEP));
byId("zoom-out").addEventListener("click", () => zoomTo(viewer.zoom / ZOOM_STEP));
byId("zoom-fit").addEventListener("click", () => zoomTo(fittingZoom()));
byId("viewer-close").addEventListener("click", () => byId("viewer").close());
byId("viewer").addEventListener("close", () => {
  viewer.opener.focus({ preventScroll: true });
  dropViewerStep();
});
byId("viewer").addEventListener("keydown", (event) => {
  const step = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
  if (step && !event.ctrlKey && !event.metaKey) zoomTo(viewer.zoom * step);
});
stage.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1) stage.scrollBy(-event.movementX, -event.movementY);
});
