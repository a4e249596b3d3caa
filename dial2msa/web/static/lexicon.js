// The search of the lexicon.

import { TYPING_PAUSE_MS, byId, element, latestOnly } from "./common.js";

const input = byId("word");

function arabic(text) {
  return element("td", "", Object.assign(element("bdi", "ar", text), { lang: "ar" }));
}

function variety(code) {
  const tag = [...byId("detected").children].find((each) => each.dataset.code === code);
  return element("td", "", ...(tag ? tag.cloneNode(true).childNodes : [code ?? ""]));
}

function row(match) {
  const analysis = [match.segments, match.translation].filter(Boolean).join(" ← ");
  const gloss = element("td", "", Object.assign(element("bdi", "", match.gloss), { lang: "en" }));
  const cells = [arabic(match.dialect), arabic(match.msa), variety(match.variety), gloss];
  return element("tr", "", ...cells, arabic(analysis));
}

const search = latestOnly("lookup", ({ matches }) => {
  byId("matches").querySelector("tbody").replaceChildren(...matches.map(row));
  byId("matches").hidden = !matches.length;
  byId("no-match").hidden = matches.length > 0 || !input.value.trim();
  byId("near-match").hidden = matches[0]?.match !== "near";
});

export function lookUp(word) {
  input.value = word;
  input.focus();
  input.scrollIntoView({ block: "center" });
  search({ word });
}

input.addEventListener("input", () => search({ word: input.value }, TYPING_PAUSE_MS));
