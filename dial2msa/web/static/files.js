// A file that is dropped or chosen, and comes back translated.

import { byId, download, showOnly } from "./common.js";
import { Request, post } from "./request.js";

const GIVE_UP_MS = 600_000;
const [picker, status, columns] = ["file", "file-status", "column"].map(byId);
const sending = new Request({ onTrouble: () => tell("failed"), slowMs: GIVE_UP_MS });
let last = null; // { file, translated }

function tell(code) {
  showOnly(status, code);
  status.hidden = false;
  status.scrollIntoView({ block: "nearest" });
}

function save() {
  download(last.translated, last.file.name.replace(/\.[^.]*$/, "-msa$&"));
}

export function translateFile(file, column) {
  last = { file };
  byId("file-name").textContent = file.name;
  sending.cancel();
  const suffix = file.name.match(/\.[^.]*$/)?.[0].toLowerCase() ?? "";
  if (!picker.accept.split(",").includes(suffix)) return tell("unknown");
  if (file.size > Number(picker.dataset.most)) return tell("large");
  const { dialect } = byId("settings").elements;
  const query = new URLSearchParams({ suffix, dialect: dialect.value, ...(column && { column }) });
  sending.run(async (signal) => {
    tell("working");
    if (!column && picker.dataset.tables.split(",").includes(suffix)) {
      const found = await (await post(`file/columns?suffix=${suffix}`, file, signal, GIVE_UP_MS)).json();
      if (found.columns.length > 1) {
        columns.replaceChildren(...found.columns.map((name) => new Option(name, name, false, name === found.likeliest)));
        tell("column");
        return columns.focus();
      }
      query.set("column", found.likeliest);
    }
    const response = await post(`file?${query}`, file, signal, GIVE_UP_MS);
    last = { file, translated: await response.blob() };
    tell("done");
    save();
  });
}

function take(files) {
  if (files.length === 1) return translateFile(files[0]);
  byId("file-name").textContent = "";
  tell("several");
}

picker.addEventListener("change", () => {
  if (picker.files.length) take(picker.files);
  picker.value = ""; // So that the same file can be chosen again.
});
byId("pick").addEventListener("click", () => picker.click());
byId("file-again").addEventListener("click", save);
columns.form.addEventListener("submit", (event) => {
  event.preventDefault();
  translateFile(last.file, columns.value);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return; // Dragged text is the box's own affair.
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") take(event.dataTransfer.files);
  });
}
