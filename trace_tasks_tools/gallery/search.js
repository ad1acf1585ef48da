"use strict";

const search = document.getElementById("search");
const buttons = [...document.querySelectorAll("button[data-domain]")];
const plain = (text) => text.toLowerCase().replaceAll("_", " ");
let domain = "";

function update() {
  const words = plain(search.value).split(/\s+/);
  let shown = 0;
  for (const section of document.querySelectorAll("section")) {
    const before = shown;
    const chosen = !domain || section.dataset.domain === domain;
    for (const card of section.querySelectorAll(".card")) {
      const text = plain(card.dataset.words);
      card.hidden = !(chosen && words.every((word) => text.includes(word)));
      if (!card.hidden) shown += 1;
    }
    section.hidden = shown === before;
  }
  for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.domain === domain);
  document.getElementById("count").textContent = shown === 1 ? "1 task" : `${shown} tasks`;
  document.getElementById("nothing").hidden = shown > 0;
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    domain = button.dataset.domain;
    update();
  });
}
search.addEventListener("input", update);
// After "Back", the browser restores the search box only just before this event.
window.addEventListener("pageshow", update);
