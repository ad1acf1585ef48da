// An example's card: for each run a pane, which shows one of its samples at a time.

const MAX_PANES = 3; // with more runs, two panes each have a list of them
const FOLD = { characters: 500, lines: 10 };
const MAX_MARKS = 200;

const isRight = (reply) => reply.status === "correct";
const isMiss = (reply) => !isRight(reply) && reply.status !== "failed";
// Of a reply that the page has no room for, it has only the verdict.
const isHeld = (reply) => "text" in reply;
const heldIfAny = (replies) => (replies.some(isHeld) ? replies.filter(isHeld) : replies);
const statusWords = (reply) => (reply.status === "failed" ? "failed request" : reply.status.replace("_", " "));
const sign = (right) => (right ? "✓" : "✗");

function marked(text, pattern) {
  if (!pattern) return [text];
  const pieces = [];
  let end = 0;
  for (const match of text.matchAll(new RegExp(pattern, "gi"))) {
    pieces.push(text.slice(end, match.index), html("mark", {}, match[0]));
    end = match.index + match[0].length;
    if (pieces.length >= 2 * MAX_MARKS) break;
  }
  return [...pieces, text.slice(end)];
}

// All of the text is always there: a long one scrolls in its box until it is unfolded.
function textBox(name, text, pattern) {
  const box = html("pre", { class: name }, ...(text ? marked(text, pattern) : []));
  if (text.length <= FOLD.characters && text.split("\n").length <= FOLD.lines) return box;
  const label = text.length > facts.long ? `Show all ${number(text.length)} characters` : "Show all";
  const toggle = button({ class: "unfold", "aria-expanded": false }, () => {
    const folded = box.classList.toggle("folded");
    toggle.setAttribute("aria-expanded", !folded);
    toggle.textContent = folded ? label : "Fold";
    if (folded) toggle.scrollIntoView({ block: "nearest" });
  });
  toggle.textContent = label;
  fill(box, { class: `${name} folded`, tabindex: 0 }, []);
  return html("div", {}, box, toggle);
}

function section(title, name, text, pattern, open = false) {
  const attributes = open || pattern?.test(text) ? { open: "" } : {};
  return html("details", attributes, html("summary", {}, title), textBox(name, text, pattern));
}

function scrollToMarks(node) {
  for (const box of node.querySelectorAll("pre.folded:has(mark)")) {
    box.scrollTop = box.querySelector("mark").offsetTop - box.clientHeight / 2;
  }
}

function verdict(example, reply) {
  const fact = (name, value) => (value === null ? null : html("span", {}, `${name} `, html("b", {}, value)));
  return html(
    "p",
    { class: "verdict" },
    html("span", { class: `status ${reply.status}` }, statusWords(reply)),
    fact("true answer", example.answer),
    fact(reply.from_reasoning ? "read from the reasoning" : "given", reply.answer),
    fact("grounding", reply.grounding === null ? null : `${Math.round(100 * reply.grounding)}%`),
  );
}

function solversNote({ solvers, steps }) {
  if (!solvers.length) return null;
  const [first, ...others] = solvers.map((name) => `“${name}”${steps[name] ? ` (${steps[name]})` : ""}`);
  const words = `Same answer, perhaps by chance, as the partial solver ${first}`;
  if (!others.length) return html("p", { class: "note solvers" }, `${words}.`);
  const summary = html("summary", {}, `${words} and ${others.length} more`);
  return html("details", { class: "solvers" }, summary, note(others.join(", ")));
}

function replyWords(example, reply, pattern) {
  if (!isHeld(reply)) {
    const where = "This reply and its annotation did not fit on the page. They are in the run's replies.jsonl.";
    return [verdict(example, reply), html("p", { class: "note left-out" }, where)];
  }
  const onlyThought = reply.from_reasoning || !reply.text.trim();
  return [
    verdict(example, reply),
    solversNote(reply),
    reply.reasoning ? section("Thinking", "reasoning", reply.reasoning, pattern, onlyThought) : null,
    textBox("reply", reply.text, pattern),
  ].filter(Boolean);
}

function score({ replies }) {
  const answered = replies.filter((reply) => reply.status !== "failed").length;
  const failed = replies.length > answered ? `, ${replies.length - answered} failed` : "";
  return `${replies.filter(isRight).length} of ${answered} samples right${failed}`;
}

function restNote({ replies }) {
  const held = replies.filter(isHeld).length;
  if (!held || held === replies.length) return null;
  const words = `This page has ${held} of the ${replies.length} replies; the rest are in replies.jsonl.`;
  return html("p", { class: "note rest" }, words);
}

function sampleButton(reply, onClick) {
  const label = `Sample ${reply.sample + 1}: ${statusWords(reply)}${isHeld(reply) ? "" : ", not on this page"}`;
  const face = `${reply.sample + 1}${reply.status === "failed" ? "!" : sign(isRight(reply))}`;
  const look = isHeld(reply) ? reply.status : `${reply.status} absent`;
  return button({ class: look, "aria-label": label, title: label }, onClick, face);
}

function runView({ example, replies, pattern }, index) {
  const run = example.runs[index];
  const [picture, words] = [html("div", {}), html("div", {})];
  const buttons = run.replies.length > 1 ? run.replies.map((reply) => sampleButton(reply, () => show(reply))) : [];
  function show(reply) {
    picture.replaceChildren(figure(example.pictures[run.picture], { annotation: [], ...reply }));
    words.replaceChildren(...replyWords(example, reply, pattern));
    buttons.forEach((node, place) => node.setAttribute("aria-pressed", run.replies[place] === reply));
    if (words.isConnected) scrollToMarks(words);
  }
  const passing = run.replies.filter((reply) => replies.includes(reply));
  const choices = heldIfAny(passing.length ? passing : run.replies);
  show((comparing && run.right ? choices.find(isRight) : choices.find(isMiss)) ?? choices[0]);
  return html(
    "div",
    {},
    picture,
    facts.runs[index].sent ? html("p", { class: "note unseen" }, facts.runs[index].sent) : null,
    buttons.length ? html("p", { class: "score" }, score(run)) : null,
    buttons.length ? html("div", { class: "samples", role: "group", "aria-label": "Samples" }, ...buttons) : null,
    restNote(run),
    words,
    example.prompts.length > 1 ? section("Prompt", "prompt", example.prompts[run.prompt], pattern) : null,
  );
}

const runLabel = (run, index) => `${sign(run.right)} ${facts.runs[index].name}`;

function pane(match, index) {
  const { runs } = match.example;
  if (!comparing) return runView(match, index);
  if (runs.length <= MAX_PANES) {
    return html("div", {}, html("h4", {}, runLabel(runs[index], index)), runView(match, index));
  }
  const options = runs.map((run, value) => html("option", { value }, runLabel(run, value)));
  const select = html("select", { class: "run", "aria-label": "The run to show" }, ...options);
  select.value = index;
  select.addEventListener("change", () => select.nextSibling.replaceWith(runView(match, Number(select.value))));
  return html("div", {}, select, runView(match, index));
}

// Of many runs: the one that the filters point to, or else the last, and the first that disagrees with it.
// Runs whose replies the page holds go before the others.
function shownRuns({ example: { runs }, replies }, outcome) {
  if (runs.length <= MAX_PANES) return runs.map((_, index) => index);
  const named = facts.runs.findIndex(({ name }) => [`${name} wrong`, `only ${name} right`].includes(outcome));
  const hasOneOf = (wanted) => (run) => run.replies.some((reply) => wanted.includes(reply));
  const one = named >= 0 ? named : runs.findLastIndex(hasOneOf(heldIfAny(replies)));
  const others = runs.filter((run) => run !== runs[one]);
  const rivals = others.filter((run) => run.right !== runs[one].right);
  const wanted = heldIfAny((rivals.length ? rivals : others).flatMap((run) => run.replies));
  const other = rivals.length || one > 0 ? runs.findIndex(hasOneOf(wanted)) : runs.findLastIndex(hasOneOf(wanted));
  return [Math.min(one, other), Math.max(one, other)];
}

function runsStrip(runs) {
  const mark = (run, index) =>
    html("span", { class: run.right ? "correct" : "wrong", title: runLabel(run, index) }, sign(run.right));
  const right = runs.filter((run) => run.right).length;
  return html("p", { class: "strip" }, `Right in ${right} of ${runs.length} runs: `, ...runs.map(mark));
}

function card(match, outcome) {
  const { example, pattern } = match;
  const twin = example.id.endsWith(".twin") ? ", twin (the same prompt with another picture and answer)" : "";
  const rationale = example.rationale ?? "This run stores no rationale, and the installed tasks cannot give it.";
  return html(
    "article",
    { "data-id": example.id, tabindex: -1 },
    html("h3", {}, ...wrapping(example.task)),
    note(`${example.query}, level ${example.level}${twin}`),
    example.runs.length > MAX_PANES ? runsStrip(example.runs) : null,
    html("div", { class: "replies" }, ...shownRuns(match, outcome).map((index) => pane(match, index))),
    section("True rationale", "rationale", rationale, pattern),
    example.prompts.length === 1 ? section("Prompt", "prompt", example.prompts[0], pattern) : null,
    html("p", { class: "note id" }, example.id),
  );
}
