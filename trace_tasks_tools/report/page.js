// What the page shows follows from the address's fragment alone, so Back, Forward, a reload and a link all agree.

const PAGE_SIZE = 24;
const KINDS = ["runs differ", "wrong", "failed", "right"];
const FILTERS = [...Object.keys(FACETS), "search"];
const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));
const allRows = facts.whole ? totalFor({}) : null;

const currentState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const orderOf = ({ order }) => (["dataset", "telling"].includes(order) ? order : comparing ? "telling" : "dataset");
let matches = [];
let listed = null;
let lastTyped = null;

function showMore() {
  const list = byId("examples");
  const { outcome } = currentState();
  const next = matches.slice(list.children.length, list.children.length + PAGE_SIZE);
  const cards = next.map((match) => card(match, outcome));
  list.append(...cards);
  cards.forEach(scrollToMarks);
  byId("more").hidden = list.children.length === matches.length;
  byId("more").textContent = `Show more (${number(matches.length - list.children.length)} left)`;
  return cards;
}

function tally(state, filtered) {
  const [found, total] = [matches.length, totalFor(state)];
  if (!filtered) return total === found ? "" : facts.more;
  const seesAll = examples.length === allRows && !(facts.abridged && searchPattern(state));
  if (seesAll || total === found) return `${number(found)} of ${number(allRows)} rows match.`;
  if (total !== null) return `${number(found)} of ${number(total)} such rows are on this page. ${facts.more}`;
  return `${number(found)} of the ${number(examples.length)} rows on this page match; others may too. ${facts.more}`;
}

function showExamples(state) {
  const asked = JSON.stringify([...FILTERS, "order"].map((name) => state[name]));
  if (asked === listed) return;
  listed = asked;
  matches = matching(state);
  if (orderOf(state) === "telling") matches.sort((a, b) => KINDS.indexOf(a.example.kind) - KINDS.indexOf(b.example.kind));
  const filtered = FILTERS.some((name) => state[name]);
  const pieces = tally(state, filtered).split(/(--examples)/);
  byId("count").replaceChildren(...pieces.map((piece, place) => (place % 2 ? html("code", {}, piece) : piece)));
  byId("clear").hidden = !filtered;
  byId("examples").replaceChildren();
  showMore();
}

function show() {
  const state = currentState();
  showTable(state);
  showFilters(state);
  setValue(byId("search"), state.search ?? "");
  setValue(byId("order"), orderOf(state));
  byId("overlay").checked = byId("viewer-overlay").checked = !state.plain;
  document.body.classList.toggle("plain", Boolean(state.plain));
  showExamples(state);
}

// A change of filters is a step that Back undoes. How the page is laid out is none.
function change(values, { step }) {
  const address = new URL(location.href);
  address.hash = new URLSearchParams(Object.entries({ ...currentState(), ...values }).filter(([, value]) => value));
  if (address.href !== location.href) {
    if (step) history.pushState(null, "", address);
    else history.replaceState(history.state, "", address);
  }
  if (step) lastTyped = null;
  show();
}

// All that is typed into one field is one step.
function filter(name, value, typed) {
  change({ [name]: value }, { step: !typed || lastTyped !== name });
  lastTyped = typed ? name : null;
}

function pick(filters) {
  change({ ...NO_FILTERS, ...filters }, { step: true });
  byId("examples-title").focus({ preventScroll: true });
  byId("browser").scrollIntoView();
}

addFilterControls(filter);
listenToTables({
  onTab: (table) => change({ table, sort: "", narrow: "" }, { step: false }),
  onSort: (sort) => change({ sort }, { step: false }),
  onPick: pick,
});
byId("narrow").addEventListener("input", ({ target }) => change({ narrow: target.value }, { step: false }));
byId("search").addEventListener("input", ({ target }) => filter("search", target.value, true));
byId("order").addEventListener("change", ({ target }) => change({ order: target.value }, { step: false }));
byId("clear").addEventListener("click", () => pick({}));
byId("more").addEventListener("click", () => showMore()[0].focus());
for (const id of ["overlay", "viewer-overlay"]) {
  byId(id).addEventListener("change", ({ target }) => change({ plain: target.checked ? "" : "1" }, { step: false }));
}
byId("to-tables").addEventListener("click", () => {
  (shownTable?.querySelector("[tabindex='0']") ?? tabs[0])?.focus();
  byId("breakdown").scrollIntoView();
});
addEventListener("popstate", () => {
  lastTyped = null;
  // The viewer's switch was set in the viewer's own step, and holds after it.
  if (leaveViewer()) change({ plain: byId("viewer-overlay").checked ? "" : "1" }, { step: false });
  else show();
});
// A browser may put old values back into the controls after the script has run.
addEventListener("pageshow", show);
for (const item of document.querySelectorAll("#findings li")) item.replaceChildren(...wrapping(item.textContent));
byId("examples").classList.toggle("paired", comparing);
show();
document.body.classList.add("ready");
