// The box that gives a word's reason and lets the reader choose another translation for it.

import { byId, element, showTags } from "./common.js";
import { lookUp } from "./lexicon.js";

const box = byId("choices");
const MARGIN_PX = 8;
let opener = null;

export const percent = (chance) => `${Math.round(100 * chance)}%`;

export function closeChoices(refocus = false) {
  if (refocus) opener?.focus();
  opener?.setAttribute("aria-expanded", "false");
  opener = null;
  box.hidden = true;
}

function place(anchor) {
  const { left, width, bottom } = [...anchor.getClientRects()].at(-1); // It may wrap.
  const last = document.documentElement.clientWidth - box.offsetWidth - MARGIN_PX;
  const centred = left + (width - box.offsetWidth) / 2;
  box.style.left = `${Math.max(MARGIN_PX, Math.min(centred, last))}px`;
  box.style.top = `${scrollY + bottom + MARGIN_PX}px`;
  box.scrollIntoView({ block: "nearest" });
}

/** Open it under `anchor`. `word` is the span's element in the translation. */
export function openChoices(span, word, anchor, choose) {
  const options = [{ msa: span.msa, probability: span.confidence }, ...span.alternatives];
  if (!options.some(({ msa }) => msa === span.source)) options.push({ msa: span.source });
  const buttons = options.map(({ msa, probability }) => {
    const chance = element("small", "muted", probability === undefined ? "" : percent(probability));
    const button = element("button", "", element("span", "ar", msa || "∅"), chance);
    button.setAttribute("aria-pressed", msa === word.textContent.trim());
    button.addEventListener("click", () => {
      choose(msa);
      closeChoices(true);
    });
    return button;
  });
  closeChoices();
  opener = word;
  opener.setAttribute("aria-expanded", "true");
  byId("choices-title").textContent = span.source;
  byId("reason").textContent = span.reason;
  showTags(byId("origin"), [span.origin]);
  byId("options").replaceChildren(...buttons);
  box.hidden = false;
  place(anchor);
  (box.querySelector("[aria-pressed=true]") ?? box).focus();
}

byId("look-up").addEventListener("click", () => {
  closeChoices();
  lookUp(byId("choices-title").textContent);
});

box.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return closeChoices(true);
  const step = { ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...box.querySelectorAll("button")];
  buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length).focus();
});

document.addEventListener("pointerdown", ({ target }) => box.contains(target) || closeChoices());
