// The box that gives a word's reason, and lets the reader choose or type another translation for it.

import { byId, element, percent, say, showOnly } from "./common.js";
import { lookUp } from "./lexicon.js";

const [box, correction] = ["choices", "correction"].map(byId);
const MARGIN_PX = 8;
let opener = null;
let anchor = null;
let choose = null;

export function closeAlternatives(refocus = false) {
  if (refocus) opener?.focus();
  opener?.setAttribute("aria-expanded", "false");
  opener = null;
  box.hidden = true;
}

function place() {
  const { left, width, bottom } = [...anchor.getClientRects()].at(-1); // It may wrap.
  const last = document.documentElement.clientWidth - box.offsetWidth - MARGIN_PX;
  const centred = left + (width - box.offsetWidth) / 2;
  box.style.left = `${Math.max(MARGIN_PX, Math.min(centred, last))}px`;
  box.style.top = `${scrollY + bottom + MARGIN_PX}px`;
}

function optionButton({ msa, probability }, current) {
  const chance = element("small", "muted", probability === undefined ? "" : percent(probability));
  const button = element("button", "", element("span", "ar", msa || "∅"), chance);
  button.setAttribute("aria-pressed", msa === current);
  button.addEventListener("click", () => choose(msa));
  return button;
}

/** Open it under `clicked`. `node` is the word's element in the translation. */
export function openAlternatives({ span, text }, node, clicked, onChoice) {
  // A span's confidence is that of its words, which a longer alternative may hold too.
  const left = span.alternatives.reduce((rest, each) => Math.max(0, rest - each.probability), 1);
  const options = [{ msa: span.msa, probability: Math.min(span.confidence, left) }, ...span.alternatives];
  for (const msa of [text, span.source]) if (!options.some((each) => each.msa === msa)) options.push({ msa });
  closeAlternatives();
  [opener, anchor, choose] = [node, clicked, onChoice];
  opener.setAttribute("aria-expanded", "true");
  byId("choices-title").textContent = span.source;
  byId("reason").replaceChildren(...say(span.reason_ar, span.reason));
  showOnly(byId("origin"), span.origin);
  byId("options").replaceChildren(...options.map((option) => optionButton(option, text)));
  correction.value = text;
  box.hidden = false;
  place();
  box.scrollIntoView({ block: "nearest" });
  box.querySelector("[aria-pressed=true]").focus();
}

correction.addEventListener("focus", () => correction.select());
correction.form.addEventListener("submit", (event) => {
  event.preventDefault();
  choose(correction.value.trim().replace(/\s+/g, " "));
});

byId("look-up").addEventListener("click", () => {
  closeAlternatives();
  lookUp(byId("choices-title").textContent);
});

box.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return closeAlternatives(true);
  const step = { ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...box.querySelectorAll("button, input")];
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
});

addEventListener("resize", () => opener && place());
document.addEventListener("pointerdown", ({ target }) => box.contains(target) || closeAlternatives());
