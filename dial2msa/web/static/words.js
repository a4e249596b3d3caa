// A translation on the page: each span in the source, in the output and as a card, linked.

import { closeChoices, openChoices, percent } from "./choices.js";
import { byId, element } from "./common.js";

const DOUBTFUL_BELOW = 0.5;
const MOST_CARDS = 60;
const [source, mirror, output] = ["source", "mirror", "msa"].map(byId);
const chosen = new Map(); // The reader's choices, which outlast typing further on.
let links = [];
let lit = null;

function light(link) {
  for (const [each, isLit] of [[lit, false], [link, true]]) {
    for (const node of each?.nodes ?? []) node.classList.toggle("lit", isLit);
  }
  lit = link;
}

/** A word that the model dropped has no spaces of its own to come back into. */
function spaced(msa, span, characters) {
  const gap = (at) => (msa && !span.msa && /\p{L}/u.test(characters[at] ?? "") ? " " : "");
  return gap(span.msa_start - 1) + msa + gap(span.msa_end);
}

function makeLink(span, line, row) {
  const key = JSON.stringify([row, span.start, span.source, span.msa]);
  const [typed, word, gloss] = [element("span", "", span.source), element("span", "word"), element("b", "")];
  const meter = element("i", "");
  meter.style.width = percent(span.confidence);
  const card = element("div", "pair", element("span", "muted", span.source), gloss, meter);
  const link = { span, typed, word, card, nodes: [typed, word, card] };
  function draw() {
    word.textContent = gloss.textContent = chosen.get(key) ?? span.msa;
    for (const node of [word, card]) {
      node.classList.toggle("chosen", chosen.has(key));
      node.classList.toggle("doubtful", !chosen.has(key) && span.confidence < DOUBTFUL_BELOW);
    }
  }
  function choose(msa) {
    chosen.set(key, spaced(msa, span, [...line.msa]));
    draw();
  }
  draw();
  Object.assign(word, { role: "button", tabIndex: -1, ariaHasPopup: "dialog" });
  word.addEventListener("focus", () => light(link));
  for (const node of [word, card]) {
    node.addEventListener("pointerenter", () => light(link));
    node.addEventListener("pointerleave", () => light(null));
    node.addEventListener("click", () => {
      if (getSelection().isCollapsed || !output.contains(getSelection().anchorNode)) {
        openChoices(span, word, node, choose); // Not at the end of a drag that selects text.
      }
    });
  }
  return link;
}

/** Add a line with elements in place of its spans. The server counts code points, not UTF-16. */
function appendLine(parent, text, pieces) {
  const characters = [...text];
  let done = 0;
  for (const [start, end, node] of pieces.sort((one, other) => one[0] - other[0])) {
    parent.append(characters.slice(done, start).join(""), node);
    done = end;
  }
  parent.append(characters.slice(done).join(""));
}

export function showLines(lines) {
  closeChoices();
  links = [];
  for (const pane of [mirror, output]) pane.replaceChildren();
  lines.forEach((line, row) => {
    const found = line.spans.map((span) => makeLink(span, line, row));
    for (const pane of row ? [mirror, output] : []) pane.append("\n");
    appendLine(mirror, line.text, found.map(({ span, typed }) => [span.start, span.end, typed]));
    appendLine(output, line.msa, found.map(({ span, word }) => [span.msa_start, span.msa_end, word]));
    for (const link of found) links.push(link);
  });
  if (!lines.length) mirror.textContent = source.value;
  if (links.length) links[0].word.tabIndex = 0;
  else chosen.clear();
  byId("pairs").replaceChildren(...links.slice(0, MOST_CARDS).map(({ card }) => card));
  byId("gloss").hidden = !links.length;
}

// A textarea has no elements inside, so the pointer is matched against the copy that lies under it.
source.addEventListener("pointermove", ({ clientX, clientY }) => {
  const under = document.elementsFromPoint(clientX, clientY);
  light(links.find(({ typed }) => under.includes(typed)));
});
source.addEventListener("pointerleave", () => light(null));
output.addEventListener("focusout", () => byId("choices").hidden && light(null));

// The translation is one stop for Tab, and the arrows move within it, leftwards being onwards.
output.addEventListener("keydown", (event) => {
  const at = links.findIndex(({ word }) => word === event.target);
  const moves = { ArrowLeft: at + 1, ArrowRight: at - 1, Home: 0, End: links.length - 1 };
  const next = links[moves[event.key]]?.word;
  if (next) {
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") event.target.click();
  else return;
  event.preventDefault();
});
