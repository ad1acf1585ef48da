"use strict";
// Text from a model enters the page only as text nodes, never as markup.

const PAGE_SIZE = 24;
const ONLY_THOUGHT = "answer only in the reasoning";
const byId = (id) => document.getElementById(id);
const examples = JSON.parse(byId("data").textContent);
const comparing = examples.some((example) => example.replies.length > 1);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter((child) => child !== null));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function shape(type, [x0, y0, x1, y1], unit) {
  if (type.startsWith("point")) return svg("circle", { cx: x0, cy: y0, r: unit });
  if (type.startsWith("segment")) return svg("line", { x1: x0, y1: y0, x2: x1, y2: y1 });
  const [x, y] = [Math.min(x0, x1), Math.min(y0, y1)];
  return svg("rect", { x, y, width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) });
}

// Roles are numbered on the picture and spelled out below it, since their names would cover each other.
const rolesOf = (reply) => [...new Set([...reply.truth.items, ...reply.annotation].map((item) => item.role))];

function overlay(name, reply, items, unit) {
  const [type, roles] = [reply.truth.type, rolesOf(reply)];
  const shapes = () => items.map((item) => shape(type, item.coords, unit));
  const tags = (/map|sequence/.test(type) ? items : []).map(({ role, coords }, index) => {
    const [x, y] = type.startsWith("segment") ? coords.slice(2) : coords;
    const place = { x: x + (name === "true" ? unit : -3 * unit), y: y - unit, "font-size": 3 * unit };
    return svg("text", place, String(1 + (role ? roles.indexOf(role) : index)));
  });
  return [svg("g", { class: "halo" }, ...shapes()), svg("g", { class: name }, ...shapes(), ...tags)];
}

function picture(reply) {
  const [width, height] = reply.size;
  const unit = Math.max(width, height) / 70;
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The picture, with its annotations" },
    reply.picture
      ? svg("image", { width, height, href: `data:image/webp;base64,${reply.picture}` })
      : svg("text", { x: unit, y: 4 * unit, "font-size": 3 * unit, fill: "gray" }, "This picture was not kept."),
    ...overlay("true", reply, reply.truth.items, unit),
    ...overlay("predicted", reply, reply.annotation, unit),
  );
  drawing.addEventListener("click", () => {
    drawing.closest("article").classList.toggle("large");
    drawing.scrollIntoView({ block: "nearest" });
  });
  return drawing;
}

function reasoningView({ reasoning, from_reasoning, text }) {
  const attributes = from_reasoning || !text.trim() ? { open: "" } : {};
  return html("details", attributes, html("summary", {}, "Reasoning"), html("pre", { class: "reasoning" }, reasoning));
}

function replyView(example, reply, index) {
  const fact = (name, value) => (value === null ? null : html("span", {}, `${name} `, html("b", {}, value)));
  const legend = rolesOf(reply).flatMap((role, place) => (role ? [`${place + 1} ${role}`] : []));
  const status = `${comparing ? `${"AB"[index]}: ` : ""}${reply.status.replace("_", " ")}`;
  return html(
    "div",
    {},
    picture({ picture: example.replies[0].picture, ...reply }), // a picture that two runs share is stored once
    legend.length ? html("p", { class: "note" }, legend.join(", ")) : null,
    html(
      "p",
      { class: "verdict" },
      html("span", { class: `status ${reply.status}` }, status),
      fact("truth", example.answer),
      fact(reply.from_reasoning ? "read from the reasoning" : "read", reply.answer),
      fact("grounding", reply.grounding === null ? null : `${Math.round(100 * reply.grounding)}%`),
    ),
    reply.reasoning ? reasoningView(reply) : null,
    html("pre", { class: "reply" }, reply.text),
    html("details", {}, html("summary", {}, "Prompt and id"), html("pre", {}, reply.prompt), html("pre", {}, example.id)),
  );
}

function card(example) {
  const twin = example.id.endsWith(".twin") ? ", twin" : "";
  return html(
    "article",
    { "data-id": example.id },
    html("h3", {}, example.task),
    html("p", { class: "note" }, `${example.query}, level ${example.level}${twin}`),
    html("div", { class: "replies" }, ...example.replies.map((reply, index) => replyView(example, reply, index))),
  );
}

function outcome({ replies }) {
  if (!comparing) return replies[0].status.replace("_", " ");
  const [a, b] = replies.map((reply) => reply.status === "correct");
  return a && b ? "both right" : a ? "only A right" : b ? "only B right" : "neither right";
}

const facets = {
  Outcome: (example) => [outcome(example), ...(example.replies.some((reply) => reply.from_reasoning) ? [ONLY_THOUGHT] : [])],
  Domain: (example) => [example.domain],
  Task: (example) => [example.task],
  Query: (example) => [example.query],
  Level: (example) => [example.level],
  Look: (example) => example.axes,
};
const filters = Object.entries(facets).map(([name, valuesOf]) => {
  const options = [...new Set(examples.flatMap(valuesOf))].sort().map((value) => html("option", { value }, value));
  const select = html("select", { id: name.toLowerCase() }, html("option", { value: "" }, "all"), ...options);
  select.addEventListener("change", refilter);
  byId("search").parentNode.before(html("label", {}, name, select));
  return (example) => !select.value || valuesOf(example).includes(select.value);
});

let matches = [];

function showMore() {
  const list = byId("examples");
  list.append(...matches.slice(list.children.length, list.children.length + PAGE_SIZE).map(card));
  byId("more").hidden = list.children.length === matches.length;
}

function refilter() {
  const words = byId("search").value.trim().toLowerCase();
  const texts = (example) => [example.id, ...example.replies.flatMap((reply) => [reply.text, reply.reasoning, reply.prompt])];
  const found = (example) => !words || texts(example).some((text) => text.toLowerCase().includes(words));
  matches = examples.filter((example) => filters.every((keeps) => keeps(example)) && found(example));
  byId("count").textContent = `${matches.length} of ${examples.length} match`;
  byId("examples").replaceChildren();
  showMore();
}

function showTab(key) {
  for (const tab of byId("tabs").children) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === key);
    byId(`by-${tab.dataset.tab}`).hidden = tab.dataset.tab !== key;
  }
}

for (const tab of byId("tabs").children) tab.addEventListener("click", () => showTab(tab.dataset.tab));
byId("search").addEventListener("input", refilter);
byId("more").addEventListener("click", showMore);
byId("overlay").addEventListener("change", (event) => byId("examples").classList.toggle("plain", !event.target.checked));
byId("examples").classList.toggle("paired", comparing);
showTab(document.querySelectorAll("#by-task tbody tr").length > 1 ? "task" : "level");
refilter();
