// The page's controls: translating as the reader types, the dialect, examples, copy and language.

import { TYPING_PAUSE_MS, byId, latestOnly, showTags } from "./common.js";
import { showLines } from "./words.js";

const COPIED_MS = 1500;
const source = byId("source");

function show({ lines }) {
  showLines(lines);
  const dialects = lines.filter((line) => line.spans.length).map((line) => line.dialect);
  showTags(byId("detected"), dialects);
}

const ask = latestOnly("translate", show, () => show({ lines: [] }));

function translate(pause) {
  byId("mirror").textContent = source.value; // The box grows with it.
  byId("full").hidden = source.value.length < source.maxLength;
  const dialect = document.querySelector("[name=dialect]:checked").value;
  ask({ text: source.value, dialect, explain: true }, pause);
}

function setText(text) {
  source.value = text;
  translate();
}

function setLanguage(lang) {
  Object.assign(document.documentElement, { lang, dir: lang === "ar" ? "rtl" : "ltr" });
}

source.addEventListener("input", () => translate(TYPING_PAUSE_MS));
byId("dialects").addEventListener("change", () => translate());
byId("clear").addEventListener("click", () => {
  setText("");
  source.focus();
});
for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => {
    document.querySelector("[value=auto]").checked = true;
    setText(button.dataset.example);
  });
}

byId("copy").addEventListener("click", async () => {
  const note = byId("copied").firstElementChild;
  try {
    await navigator.clipboard.writeText(byId("msa").textContent);
    note.hidden = false;
    setTimeout(() => (note.hidden = true), COPIED_MS);
  } catch {
    getSelection().selectAllChildren(byId("msa")); // Plain HTTP on a network has no clipboard.
  }
});

byId("language").addEventListener("click", () => {
  const lang = document.documentElement.lang === "ar" ? "en" : "ar";
  setLanguage(lang);
  history.replaceState(null, "", lang === "en" ? "#en" : location.pathname);
});

if (location.hash === "#en") setLanguage("en");
if (source.value) translate(); // Restored by the browser, or typed before this ran.
