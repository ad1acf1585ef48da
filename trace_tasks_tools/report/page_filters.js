// The filters: their controls, the rows that they keep, and how many of those the whole run has.

const FACETS = {
  outcome: "Outcome",
  level: "Level",
  task: "Task",
  domain: "Domain",
  scene: "Scene",
  query: "Query",
  reasoning: "Reasoning",
  axis: "Look",
  grounding: "Grounding",
  shortcut: "Agrees with solver",
};
const MAIN_FACETS = ["outcome", "level", "task"];
const GROUPS = ["domain", "scene", "task", "query", "level", "reasoning"];
const MISSES = ["wrong answer", "no answer", "ambiguous", "cut off", "too long"];
const FIRST_OUTCOMES = ["runs differ", "wrong", ...MISSES, "right", "mixed", "never right", "always right"];
const OUTCOME_LABELS = new Map([
  ["wrong", comparing ? "wrong in any run" : "wrong (every miss)"],
  ["right", comparing ? "right in any run" : "right"],
  ["mixed", "mixed samples"],
  ["failed", "failed request"],
  ...MISSES.map((miss) => [miss, `\u2003${miss}`]),
]);
const LONGEST_LIST = 60; // a filter with more values is typed into

const { tags, parts } = facts.census;
const tagsOf = Object.fromEntries(Object.keys(FACETS).map((facet) => [facet, []]));
tags.forEach(([facet], tag) => tagsOf[facet]?.push(tag));
const valueOf = (tag) => tags[tag][1];
const isTyped = (facet) => facet !== "outcome" && tagsOf[facet].length > LONGEST_LIST;

// For each filter that is set, the tags of which a row must have one.
function wantedTags(state, facets = Object.keys(FACETS)) {
  const wanted = (facet) => {
    const exact = tagsOf[facet].filter((tag) => valueOf(tag) === state[facet]);
    if (exact.length || !isTyped(facet)) return new Set(exact);
    return new Set(tagsOf[facet].filter((tag) => hasWords(valueOf(tag), state[facet])));
  };
  return facets.filter((facet) => state[facet]).map(wanted);
}

const unmet = (wanted, held) => wanted.filter((choices) => !held.some((tag) => choices.has(tag)));

// What the row as a whole does not meet, one and the same reply must: "wrong" and "grounded" are not two samples.
const replyMeets = (wanted, part) => unmet(wanted, parts[part]).length === 0;

function countedRows(entries, wanted) {
  return entries.filter(([, groups, together, ...replies]) => {
    const rest = unmet(unmet(wanted, parts[groups]), parts[together]);
    return replies.some((part) => replyMeets(rest, part));
  });
}

// How many of all rows pass the filters, or null if the page cannot know.
function totalFor(state) {
  if (!facts.whole || searchPattern(state) || (state.axis && GROUPS.some((facet) => state[facet]))) return null;
  if (state.axis && wantedTags(state, ["axis"])[0].size > 1) return null;
  const entries = countedRows(facts.census[state.axis ? "looks" : "rows"], wantedTags(state));
  return entries.reduce((total, [count]) => total + count, 0);
}

function searchPattern(state) {
  const words = (state.search ?? "").trim();
  return words ? new RegExp(words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "i") : null;
}

// The examples that pass, each with the replies that make it pass.
function matching(state) {
  const [wanted, pattern] = [wantedTags(state), searchPattern(state)];
  const found = (...texts) => !pattern || texts.some((text) => text && pattern.test(text));
  return examples.flatMap((example) => {
    const rest = unmet(wanted, example.tags);
    const fitting = example.runs.flatMap((run) => run.replies).filter((reply) => replyMeets(rest, reply.part));
    const saying = fitting.filter((reply) => found(reply.text, reply.reasoning));
    if (saying.length) return [{ example, replies: saying, pattern }];
    const asked = fitting.length && found(example.id, example.rationale, ...example.prompts);
    return asked ? [{ example, replies: fitting, pattern }] : [];
  });
}

// A filter offers only what the chosen groups have, so that a task's queries are a short list.
function offeredValues(facet, state) {
  const others = wantedTags(state, GROUPS.filter((group) => group !== facet));
  if (!others.length || facet === "outcome") return tagsOf[facet].map(valueOf);
  const held =
    facet === "axis"
      ? examples.filter((example) => !unmet(others, example.tags).length).flatMap((example) => example.tags)
      : countedRows(facts.census.rows, others).flatMap(([, ...own]) => own.flatMap((part) => parts[part]));
  const offered = new Set(held);
  return tagsOf[facet].filter((tag) => offered.has(tag)).map(valueOf);
}

function optionsFor(facet, state) {
  const values = new Set(offeredValues(facet, state));
  if (state[facet] && !isTyped(facet)) values.add(state[facet]);
  const place = (value) => (facet === "outcome" && FIRST_OUTCOMES.indexOf(value) + 1) || FIRST_OUTCOMES.length + 1;
  const label = (value) => (facet === "outcome" && OUTCOME_LABELS.get(value)) || value;
  const sorted = [...values].sort((a, b) => place(a) - place(b) || inOrder(a, b));
  return sorted.map((value) => html("option", { value }, label(value)));
}

const controlOf = (facet) => byId(facet === "axis" ? "look" : facet);

function addFilterControls(onChange) {
  for (const [facet, label] of Object.entries(FACETS)) {
    const attributes = { id: facet === "axis" ? "look" : facet, autocomplete: "off" };
    const typed = { type: "search", list: `${facet}-values`, placeholder: "all (type here)" };
    const control = isTyped(facet) ? html("input", { ...attributes, ...typed }) : html("select", attributes);
    const list = isTyped(facet) ? html("datalist", { id: typed.list }) : null;
    control.addEventListener(isTyped(facet) ? "input" : "change", () => onChange(facet, control.value, isTyped(facet)));
    const field = html("label", ["task", "query"].includes(facet) ? { class: "wide" } : {}, label, control, list);
    byId(MAIN_FACETS.includes(facet) ? "search" : "order").parentNode.before(field);
  }
}

function showFilters(state) {
  for (const facet of Object.keys(FACETS)) {
    const control = controlOf(facet);
    // The list under the user's hands is left alone, unless it lacks the value.
    const inUse = control === document.activeElement && control.value === (state[facet] ?? "");
    if (!inUse) {
      const all = isTyped(facet) ? [] : [html("option", { value: "" }, "all")];
      (control.list ?? control).replaceChildren(...all, ...optionsFor(facet, state));
    }
    setValue(control, state[facet] ?? "");
    control.classList.toggle("set", Boolean(state[facet]));
    const noChoice = tagsOf[facet].length < (["outcome", "shortcut"].includes(facet) ? 1 : 2);
    control.parentNode.hidden = noChoice && !state[facet];
    if (state[facet] && !MAIN_FACETS.includes(facet)) byId("more-filters").open = true;
  }
}
