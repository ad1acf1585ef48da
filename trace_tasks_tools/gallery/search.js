"use strict";

const byId = (id) => document.getElementById(id);
const search = byId("search");
const scene = byId("scene");

const FILLERS = new Set(
  "a an and about for in of on or the to with task tasks question questions problem problems reasoning".split(" "),
);
const IRREGULAR = new Map([
  ["matrices", "matrix"], ["vertices", "vertex"], ["axes", "axis"], ["radii", "radius"], ["teeth", "tooth"],
  ["leaves", "leaf"], ["children", "child"], ["dice", "die"], ["grey", "gray"], ["analogue", "analog"],
  ["2", "two"], ["3", "three"], ["4", "four"],
]);
const SHORTEST_HALF = 3;
// Applied in turn. The result need not be a word: all that counts is that a word's forms give the same one.
const ENDINGS = [
  [/(?<=\w{2})ie[sd]$/, "y"],
  [/(?<=\w[^s])s$/, ""],
  [/(?<=\w{3})(ing|ed)$/, ""],
  [/(?<=\w{3})is(?=e?$|ation$)/, "iz"],
  [/(?<=\w{3})our/, "or"],
  [/tre$/, "ter"],
  [/(?<=\w{3})(?<=at|ct)ion$/, ""],
  [/(?<=\w{3})e$/, ""],
  [/(?<=\w{2})(\w)\1$/, "$1"],
];

/** The words of a text, without case, accents or punctuation. */
function wordsOf(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}|['’]s\b/gu, "");
  return bare.match(/[\p{L}\p{N}]+/gu) ?? [];
}

const shorten = (word, [ending, replacement]) => word.replace(ending, replacement);
const stem = (word) => ENDINGS.reduce(shorten, IRREGULAR.get(word) ?? word);

/** Every word that some task has, with its stem. */
const vocabulary = new Map();
function learn(word) {
  if (!vocabulary.has(word)) vocabulary.set(word, stem(word));
  return vocabulary.get(word);
}

const cards = [...document.querySelectorAll(".card")].map((element) => {
  const main = new Set(wordsOf(element.dataset.words).map(learn));
  const all = new Set([...main, ...wordsOf(element.dataset.further).map(learn)]);
  return { element, main, all };
});
const mainStems = new Set(cards.flatMap((card) => [...card.main]));
const knownStems = new Set(vocabulary.values());

/** The stems that a typed word may mean. A whole word is itself, so "pie" is not "piece"; any other starts one. */
function meaningsOf(term) {
  if (term.length > 2 && knownStems.has(stem(term))) return [stem(term)];
  return [...vocabulary].filter(([word]) => word.startsWith(term)).map(([, root]) => root);
}

/** A word, or its halves where the tasks write it as two: "barchart". */
function halves(word) {
  if (meaningsOf(word).length) return [word];
  for (let cut = SHORTEST_HALF; cut <= word.length - SHORTEST_HALF; cut += 1) {
    const parts = [word.slice(0, cut), word.slice(cut)];
    if (parts.every((part) => mainStems.has(stem(part)))) return parts;
  }
  return [word];
}

/** The typed words that count. Two are joined where the tasks write them as one: "heat map". */
function termsOf(text) {
  const words = wordsOf(text);
  const terms = [];
  while (words.length) {
    const word = words.shift();
    const joins = words.length && !FILLERS.has(word) && mainStems.has(stem(word + words[0]));
    terms.push(...(joins ? [word + words.shift()] : halves(word)));
  }
  const telling = terms.filter((term) => !FILLERS.has(term));
  return telling.length ? telling : terms;
}

/** The candidates that have every word, and a note if the search had to be loosened to find them. */
function matching(text, candidates) {
  if (!text) return { found: candidates, note: "" };
  const terms = termsOf(text);
  const meanings = terms.map(meaningsOf).filter((roots) => roots.length);
  if (!meanings.length) return { found: [], note: "" };
  const unknown = terms.filter((term) => !meaningsOf(term).length);
  const note = unknown.length ? `No task mentions “${unknown.join(" ")}”, so that was left out. ` : "";
  const holdsAll = (stems) => meanings.every((roots) => roots.some((root) => stems.has(root)));
  const having = (tier) => candidates.filter((card) => holdsAll(card[tier]));
  const found = having("main");
  if (found.length) return { found, note };
  return { found: having("all"), note: `${note}These tasks only mention it in their prompts or settings.` };
}

const counted = (count) => (count === 1 ? "1 task" : `${count} tasks`);

function whyNothing(text, elsewhere) {
  if (!elsewhere) return `No task matches “${text}”. Try fewer words, or a subject such as maths, money or maps.`;
  return `No task matches “${text}” in ${scene.selectedOptions[0].text}. Other scenes have ${counted(elsewhere)}.`;
}

function show() {
  const text = search.value.trim();
  const chosen = ({ element }) => ["", element.dataset.domain, element.dataset.scene].includes(scene.value);
  const { found, note } = matching(text, cards.filter(chosen));
  const shown = new Set(found);
  for (const card of cards) card.element.hidden = !shown.has(card);
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector(".card:not([hidden])");
  }
  byId("count").textContent = counted(shown.size);
  byId("note").textContent = shown.size ? note : "";
  byId("nothing").hidden = shown.size > 0;
  byId("why").textContent = shown.size ? "" : whyNothing(text, matching(text, cards).found.length);
}

function readAddress() {
  const address = new URLSearchParams(location.search);
  search.value = address.get("q") ?? "";
  scene.value = address.get("in") ?? "";
  if (scene.selectedIndex < 0) scene.value = "";
  show();
}

function changed() {
  show();
  const start = document.querySelector("header").offsetHeight;
  if (scrollY > start) scrollTo(0, start);
  const address = new URL(location);
  address.search = new URLSearchParams([["q", search.value], ["in", scene.value]].filter(([, value]) => value));
  history.replaceState(null, "", address);
}

search.addEventListener("input", changed);
scene.addEventListener("change", changed);
byId("reset").addEventListener("click", () => {
  search.value = scene.value = "";
  changed();
  search.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus();
  search.select();
});
readAddress();
window.addEventListener("pageshow", (event) => event.persisted && readAddress());
