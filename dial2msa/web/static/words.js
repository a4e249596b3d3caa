// A translation on the page: each word in the source, in the output and as a card, linked.

import { closeAlternatives, openAlternatives } from "./alternatives.js";
import { byId, element, percent, showOnly } from "./common.js";

const DOUBTFUL_BELOW = 0.5;
const CARDS_AT_A_TIME = 60;
const [source, mirror, output, cards] = ["source", "mirror", "msa", "pairs"].map(byId);
const linkOf = new WeakMap(); // From each of a word's elements.
let links = []; // { word, typed, written, card }, in the order of the translation.
let lit = null;
let cardCount = CARDS_AT_A_TIME;
let choose = null;

function light(link) {
  for (const [each, isLit] of [[lit, false], [link, true]]) {
    for (const node of [each?.typed, each?.written, each?.card]) node?.classList.toggle("lit", isLit);
  }
  lit = link;
}

function linked(link, tag, className, ...children) {
  const { isChosen, span } = link.word;
  const state = isChosen ? "chosen" : span.confidence < DOUBTFUL_BELOW ? "doubtful" : "";
  const node = element(tag, className && `${className} ${state}`, ...children);
  linkOf.set(node, link);
  return node;
}

function makeLink(word, text) {
  const link = { word };
  link.typed = linked(link, "span", "", text.slice(word.start, word.end));
  link.written = linked(link, "span", "word", ...(word.text ? [word.text] : []));
  Object.assign(link.written, { role: "button", tabIndex: -1, ariaHasPopup: "dialog" });
  if (!word.text) link.written.ariaLabel = `∅ ${word.span.source}`;
  return link;
}

function makeCard(link) {
  const { span, text } = link.word;
  const meter = element("i", "");
  meter.style.width = percent(span.confidence);
  return linked(link, "div", "pair", element("span", "muted", span.source), element("b", "", text || "∅"), meter);
}

function showCards() {
  const shown = links.slice(0, cardCount);
  cards.replaceChildren(...shown.map((link) => (link.card ??= makeCard(link))));
  byId("gloss").hidden = !links.length;
  byId("more-cards").hidden = shown.length === links.length;
  byId("card-count").textContent = `${shown.length} / ${links.length}`;
}

function fill(pane, nodes) {
  const fragment = new DocumentFragment();
  for (const node of nodes) fragment.append(node);
  pane.replaceChildren(fragment);
}

function* typedNodes(text) {
  let done = 0;
  for (const { word, typed } of links.toSorted((one, other) => one.word.start - other.word.start)) {
    if (word.start < done) continue;
    yield* [text.slice(done, word.start), typed];
    done = word.end;
  }
  yield text.slice(done);
}

/** The text has changed, so what is shown no longer belongs to it. */
export function showStale(text) {
  closeAlternatives();
  mirror.textContent = text; // The box grows with it.
  output.ariaBusy = "true";
  choose = null;
}

export function showTranslation(translation, onChoice) {
  closeAlternatives();
  choose = onChoice;
  links = translation.words.map((word) => makeLink(word, translation.source));
  fill(mirror, typedNodes(translation.source));
  fill(output, translation.pieces.map((piece, at) => (at % 2 ? links[at >> 1].written : piece.text)));
  output.ariaBusy = String(translation.missing.length > 0);
  if (links.length) links[0].written.tabIndex = 0;
  else cardCount = CARDS_AT_A_TIME;
  showCards();
  showOnly(byId("detected"), ...new Set(translation.dialects));
}

function focus(link) {
  output.querySelector("[tabindex='0']").tabIndex = -1;
  link.written.tabIndex = 0;
  link.written.focus({ preventScroll: true });
}

function open(link, anchor) {
  openAlternatives(link.word, link.written, anchor, (msa) => {
    choose(link.word, msa);
    const same = links.find(({ word }) => word.start === link.word.start);
    if (same) focus(same);
  });
}

for (const pane of [output, cards]) {
  const nodeAt = (event) => event.target.closest(".word, .pair");
  pane.addEventListener("pointerover", (event) => light(linkOf.get(nodeAt(event))));
  pane.addEventListener("pointerleave", () => light(null));
  pane.addEventListener("click", (event) => {
    const endsDrag = !getSelection().isCollapsed && output.contains(getSelection().anchorNode);
    if (choose && nodeAt(event) && !endsDrag) open(linkOf.get(nodeAt(event)), nodeAt(event));
  });
}

byId("more-cards").querySelector("button").addEventListener("click", () => {
  cardCount *= 3;
  showCards();
});

// A textarea has no elements inside, so the pointer is matched against the copy that lies under it.
source.addEventListener("pointermove", ({ clientX, clientY }) => {
  light(document.elementsFromPoint(clientX, clientY).map((node) => linkOf.get(node)).find(Boolean));
});
source.addEventListener("pointerleave", () => light(null));
output.addEventListener("focusin", ({ target }) => light(linkOf.get(target)));
output.addEventListener("focusout", () => byId("choices").hidden && light(null));

// The translation is one stop for Tab, and the arrows move within it, leftwards being onwards.
output.addEventListener("keydown", (event) => {
  const at = links.indexOf(linkOf.get(event.target));
  const next = links[{ ArrowLeft: at + 1, ArrowRight: at - 1, Home: 0, End: links.length - 1 }[event.key]];
  if (next) {
    focus(next);
    next.written.scrollIntoView({ block: "nearest" });
  } else if (choose && (event.key === "Enter" || event.key === " ")) open(links[at], event.target);
  else return;
  event.preventDefault();
});
