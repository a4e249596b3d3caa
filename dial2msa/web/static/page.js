// The page's controls: translating as the reader types, the dialect, examples, copy and download.

import { TYPING_PAUSE_MS, byId, download, recall, remember, showOnly } from "./common.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { translateFile } from "./files.js";
import "./language.js";
import { Request, post } from "./request.js";
import { isWhole } from "./sentences.js";
import { Translation } from "./translation.js";
import { showStale, showTranslation } from "./words.js";

const NOTE_MS = 4000;
const [source, output] = ["source", "msa"].map(byId);
const { dialect } = byId("settings").elements;
const draft = new Draft();
const editor = new Editor(draft, () => {
  byId("undo").hidden = true;
  translate(TYPING_PAUSE_MS);
});
const translating = new Request({ onTrouble: () => show(current()) });
const saving = new Request();
let finished = null; // The translation, while it is whole and of the present text.
let replaced = null; // What an example or Clear took the place of.
let noteTimer;

const current = () => new Translation(draft, dialect.value);

function show(translation) {
  finished = translation.missing.length ? null : translation;
  showTranslation(translation, choose);
  byId("corrections").hidden = !translation.choices.length;
}

function choose({ start, end, span }, msa) {
  const isPartOfWord = !isWhole(draft.text, start, end);
  draft.choose(start, end, msa === span.msa ? null : msa, { ...span, isPartOfWord });
  translate();
}

async function fetchAll(signal, progress) {
  let translation = current();
  while (translation.missing.length) {
    await translation.fetchSome(signal);
    signal.throwIfAborted();
    progress();
    // A long text shows its start at once, and then the whole: each showing lays all of it out.
    const isFirst = !output.childElementCount;
    translation = current();
    if (isFirst && translation.missing.length) show(translation);
  }
  show(translation);
}

function translate(pause = 0) {
  remember("draft", { draft, dialect: dialect.value });
  note();
  const isTooLong = draft.text.length > Number(source.dataset.most);
  byId("full").hidden = !isTooLong;
  const translation = isTooLong ? new Translation(new Draft()) : current();
  if (!translation.missing.length) {
    translating.cancel();
    show(translation);
  }
  if (!translation.missing.length && !isTooLong) return;
  finished = null;
  showStale(draft.text);
  if (!isTooLong) translating.run(fetchAll, pause);
}

function note(code) {
  showOnly(byId("copied"), code);
  clearTimeout(noteTimer);
  if (code === "copied") noteTimer = setTimeout(note, NOTE_MS);
}

function replaceText(text, code) {
  const old = { text: draft.text, code: dialect.value };
  dialect.value = code;
  editor.replace(text);
  if (old.text && old.text !== text) replaced = old;
  byId("undo").hidden = !replaced || replaced.text === text;
}

byId("settings").addEventListener("change", () => translate());
byId("clear").addEventListener("click", () => replaceText("", dialect.value));
byId("undo").addEventListener("click", () => replaceText(replaced.text, replaced.code));
for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => {
    // Trying one example after another still leads back to the reader's own text.
    const own = byId("undo").hidden ? null : replaced;
    replaceText(button.dataset.example, "auto");
    replaced = own ?? replaced;
  });
}

byId("copy").addEventListener("click", async () => {
  if (!finished?.text.trim()) return note(finished ? "empty" : "pending");
  try {
    await navigator.clipboard.writeText(finished.text);
    note("copied");
  } catch {
    getSelection().selectAllChildren(output); // Plain HTTP on a network has no clipboard.
    note("selected");
  }
});

byId("corrections").addEventListener("click", () => {
  if (!finished) return note("pending");
  const pairs = finished.corrections();
  saving.run(async (signal) => download(await (await post("corrections", { pairs }, signal)).blob(), "corrections.csv"));
});

byId("as-file").addEventListener("click", () => translateFile(new File([draft.text], "text.txt")));

const saved = recall("draft");
if (saved && !source.value) {
  Object.assign(draft, saved.draft);
  [source.value, dialect.value] = [draft.text, saved.dialect];
} else draft.edit(source.value); // Typed before this ran.
translate();
