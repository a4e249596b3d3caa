// The reader's language, which holds for both pages and through a reload.

import { byId, recall, remember } from "./common.js";

const root = document.documentElement;

function setLanguage(lang) {
  Object.assign(root, { lang, dir: lang === "ar" ? "rtl" : "ltr" });
  document.title = `${document.querySelector(`h1 [data-ui=${lang}]`).textContent} · dial2msa`;
  for (const field of document.querySelectorAll("[placeholder]")) field.placeholder = field.dataset[lang];
  remember("language", lang);
}

function restore() {
  const asked = { "#ar": "ar", "#en": "en" }[location.hash];
  if (asked) history.replaceState(null, "", location.pathname); // Or it would undo a later switch.
  setLanguage(asked ?? recall("language") ?? root.lang);
}

byId("language").addEventListener("click", () => setLanguage(root.lang === "ar" ? "en" : "ar"));
for (const event of ["pageshow", "hashchange"]) addEventListener(event, restore);
restore();
