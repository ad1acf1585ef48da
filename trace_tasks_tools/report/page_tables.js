// The tables: one is shown at a time, sorted and narrowed, and its rows filter the examples.

const FIGURE = /^[<>≤≥]?\s*([+-]?\d+(\.\d+)?(e[+-]?\d+)?)/;
const SHORT_TABLE = 8; // it needs no box to narrow it
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const tabs = [...byId("tabs").children];
const tableOf = (key) => byId(`by-${key}`);
const headingsOf = (table) => [...table.tHead.querySelectorAll("th")];
const givenOrders = new Map();
let shownTable = null;

function defaultTab() {
  const keys = tabs.map((tab) => tab.dataset.tab);
  const telling = ["seeing", "task", "level"].find((key) => keys.includes(key) && tableOf(key).rows.length > 2);
  return telling ?? (keys.includes("level") ? "level" : keys[0]);
}

// On a phone the headings are out of sight, so each cell carries its own.
function prepare(table) {
  const rows = [...table.tBodies[0].rows];
  givenOrders.set(table, rows);
  for (const heading of headingsOf(table).slice(1)) {
    for (const row of rows) row.cells[heading.cellIndex].dataset.label = heading.textContent;
  }
}

// A number, a text, or null for an empty cell.
function sortKey(cell) {
  const text = cell.textContent.trim();
  if (cell.classList.contains("shaded")) return Number(cell.style.getPropertyValue("--shade"));
  if (text === "" || text === "-") return null;
  const figure = cell.tagName === "TD" && FIGURE.exec(text.replaceAll(",", "").replace("−", "-"));
  return figure ? Number(figure[1]) : text;
}

// Among numbers a word, such as "none", counts as the least.
function compareKeys(a, b) {
  if (typeof a !== typeof b) return typeof a === "string" ? -1 : 1;
  return typeof a === "number" ? a - b : inOrder(a, b);
}

// `sort` is a heading's number from 1, negative for descending. Empty cells stay last.
function sortTable(table, sort) {
  const headings = headingsOf(table);
  const heading = headings[Math.abs(sort) - 1];
  const rows = givenOrders.get(table).map((row) => [row, heading ? sortKey(row.cells[heading.cellIndex]) : null]);
  const filled = rows.filter(([, key]) => key !== null).sort(([, a], [, b]) => Math.sign(sort) * compareKeys(a, b));
  const sorted = [...filled, ...rows.filter(([, key]) => key === null)].map(([row]) => row);
  if (sorted.some((row, place) => row !== table.tBodies[0].rows[place])) table.tBodies[0].append(...sorted);
  for (const other of headings) other.removeAttribute("aria-sort");
  heading?.setAttribute("aria-sort", sort > 0 ? "ascending" : "descending");

  const options = headings.flatMap(({ textContent }, place) => [
    html("option", { value: place + 1 }, `${textContent} ↑`),
    html("option", { value: -place - 1 }, `${textContent} ↓`),
  ]);
  if (table !== shownTable) byId("sort").replaceChildren(html("option", { value: "" }, "Sort by…"), ...options);
  setValue(byId("sort"), heading ? String(sort) : "");
}

function narrowTable(table, typed) {
  const rows = givenOrders.get(table);
  const words = (row) => [...row.querySelectorAll("th, .words")].map((cell) => cell.textContent).join(" ");
  for (const row of rows) row.hidden = !hasWords(words(row), typed);
  setValue(byId("narrow"), typed);
  byId("narrow").hidden = rows.length <= SHORT_TABLE && !typed;
  byId("lines").textContent = typed ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} lines` : "";
}

// A cell adds its filters to those of its line.
function filtersOf(picker) {
  const line = picker.closest("tr").querySelector("th button");
  return { ...JSON.parse(line?.dataset.filters ?? "{}"), ...JSON.parse(picker.dataset.filters) };
}

// A table is one stop for the Tab key, however long it is.
function makeTabStop(table, picker) {
  for (const other of table.tBodies[0].querySelectorAll("button:not([tabindex='-1'])")) other.tabIndex = -1;
  if (picker) picker.tabIndex = 0;
}

function markChosen(table, state) {
  const pickers = [...table.tBodies[0].querySelectorAll("button")];
  const set = Object.keys(FACETS).filter((facet) => state[facet]);
  const isChosen = (filters) => Object.entries(filters).every(([facet, value]) => state[facet] === value);
  for (const picker of pickers) {
    if (set.length && isChosen(filtersOf(picker))) picker.setAttribute("aria-current", true);
    else picker.removeAttribute("aria-current");
  }
  const visible = pickers.filter((picker) => !picker.closest("tr").hidden);
  makeTabStop(table, visible.findLast((picker) => picker.hasAttribute("aria-current")) ?? visible[0]);
}

function showTable(state) {
  byId("breakdown").hidden = !tabs.length;
  if (!tabs.length) return;
  const key = tabs.some((tab) => tab.dataset.tab === state.table) ? state.table : defaultTab();
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === key);
    tableOf(tab.dataset.tab).closest("[data-table]").hidden = tab.dataset.tab !== key;
  }
  const table = tableOf(key);
  if (!givenOrders.has(table)) prepare(table);
  sortTable(table, Number(state.sort ?? 0));
  narrowTable(table, state.narrow ?? "");
  markChosen(table, state);
  shownTable = table;
}

// Many browsers hide a scroll bar until it is used, so a table that is wider than its panel says so.
function markHiddenColumns(panel) {
  const hidden = panel.scrollWidth - panel.clientWidth;
  panel.previousElementSibling.hidden = hidden < 1;
  panel.classList.toggle("more-left", panel.scrollLeft >= 1);
  panel.classList.toggle("more-right", hidden - panel.scrollLeft >= 1);
}

function watchWidth(table) {
  const panel = table.parentNode;
  panel.before(html("p", { class: "note sideways", hidden: "" }, "Scroll sideways for more columns →"));
  panel.addEventListener("scroll", () => markHiddenColumns(panel));
  const observer = new ResizeObserver(() => markHiddenColumns(panel));
  for (const node of [panel, table]) observer.observe(node);
}

function neighbour(picker, [down, right]) {
  const [cell, row] = [picker.parentNode, picker.closest("tr")];
  const places = down
    ? [...row.parentNode.rows].filter((other) => !other.hidden).map((other) => other.cells[cell.cellIndex])
    : [...row.cells];
  const pickers = places.map((place) => place.querySelector("button")).filter(Boolean);
  return pickers[pickers.indexOf(picker) + down + right];
}

function listenToTables({ onTab, onSort, onPick }) {
  for (const tab of tabs) {
    const table = tableOf(tab.dataset.tab);
    watchWidth(table);
    tab.addEventListener("click", () => onTab(tab.dataset.tab));
    headingsOf(table).forEach((heading, place) => {
      const next = () => (heading.getAttribute("aria-sort") === "ascending" ? -place - 1 : place + 1);
      heading.addEventListener("click", () => onSort(String(next())));
    });
    table.tBodies[0].addEventListener("click", ({ target }) => {
      const own = target.closest("th, td")?.querySelector("button");
      const picker = own ?? target.closest("tr")?.querySelector("th button");
      const selecting = !target.closest("button") && !getSelection().isCollapsed;
      if (picker && !selecting) onPick(filtersOf(picker));
    });
    table.tBodies[0].addEventListener("keydown", (event) => {
      const next = event.key in ARROWS && !event.altKey && neighbour(event.target, ARROWS[event.key]);
      if (!next) return;
      event.preventDefault();
      makeTabStop(table, next);
      next.focus();
    });
  }
  byId("sort").addEventListener("change", (event) => onSort(event.target.value));
}
