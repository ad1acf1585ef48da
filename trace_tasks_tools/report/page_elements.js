"use strict";
// The page's scripts are joined into one, which starts here.
// Text from a model enters the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const facts = JSON.parse(byId("facts").textContent);
const examples = JSON.parse(byId("data").textContent);
const comparing = facts.runs.length > 1;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter((child) => child !== null));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function button(attributes, onClick, ...children) {
  const node = html("button", attributes, ...children);
  node.addEventListener("click", onClick);
  return node;
}

const note = (text) => (text ? html("p", { class: "note" }, text) : null);
// A task's long name may break between its parts.
const wrapping = (text) => text.split(/(?<=__)/).flatMap((piece) => [piece, html("wbr", {})]);
const number = (count) => count.toLocaleString("en");
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

// "clock offset" finds "symbolic__clock__offset_readout".
function hasWords(text, typed) {
  const lowered = text.toLowerCase();
  return typed.toLowerCase().split(/\s+/).every((word) => lowered.includes(word));
}

// Setting a field's value moves its caret, even if the value is the same.
function setValue(control, value) {
  if (control.value !== value) control.value = value;
}
