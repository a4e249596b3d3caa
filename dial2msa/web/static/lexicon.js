// The search of the lexicon.

import { TYPING_PAUSE_MS, byId, element, recall, remember, say, showOnly } from "./common.js";
import { Request, ask } from "./request.js";

const [input, table] = ["word", "matches"].map(byId);
const searching = new Request({ onTrouble: () => show([]) });
const inLanguage = (lang, text) => Object.assign(element("bdi", lang === "ar" ? "ar" : "", text), { lang });

function variety(code) {
  const tag = [...byId("detected").children].find((each) => each.dataset.code === code);
  return tag ? tag.cloneNode(true).childNodes : [code ?? ""];
}

function row(dialect, msa, code, gloss, analysis) {
  const cells = [[inLanguage("ar", dialect)], [inLanguage("ar", msa)], variety(code), [inLanguage("en", gloss)], analysis];
  return element("tr", "", ...cells.map((nodes) => element("td", "", ...nodes)));
}

function matchRow({ dialect, msa, variety, gloss, segments, translation }) {
  const analysis = [segments, translation].filter(Boolean).join(" ← ");
  return row(dialect, msa, variety, gloss, [inLanguage("ar", analysis)]);
}

const readingRow = (span) => row(span.source, span.msa, null, "", say(span.reason_ar, span.reason));

function show(rows, code) {
  table.querySelector("tbody").replaceChildren(...rows);
  table.hidden = !rows.length;
  showOnly(byId("found"), code);
}

/** The model also reads words that no lexicon lists, by their clitics or from its training pairs. */
async function readings(word, matches, signal) {
  const { lines } = await ask("translate", { text: word, explain: true, arabic: true }, signal);
  const isPhrase = /\s/.test(word);
  if (!isPhrase && matches.some((each) => each.match !== "near")) return [];
  return lines[0].spans.filter((span) => span.msa && span.origin !== "copied" && span.origin !== "lexicon");
}

function search(pause) {
  const word = input.value.trim().toWellFormed();
  remember("word", word);
  if (!word) {
    searching.cancel();
    return show([]);
  }
  searching.run(async (signal) => {
    const { matches } = await ask("lookup", { word }, signal);
    const read = await readings(word, matches, signal);
    const shown = matches.filter((each) => each.match !== "near" || !read.length);
    const code = read.length ? "read" : !shown.length ? "none" : shown[0].match;
    show([...read.map(readingRow), ...shown.map(matchRow)], code);
  }, pause);
}

export function lookUp(word) {
  input.value = word.slice(0, input.maxLength);
  input.focus();
  input.scrollIntoView({ block: "center" });
  search();
}

input.addEventListener("input", () => search(TYPING_PAUSE_MS));
input.value ||= recall("word") ?? "";
search();
