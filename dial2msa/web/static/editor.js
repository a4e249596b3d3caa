// The text box: it tells the draft where each edit fell, and keeps the browser's undo whole.

import { byId } from "./common.js";

const source = byId("source");

export class Editor {
  #untouched = null; // How many characters lay before and after the selection that is being replaced.
  #isReplacing = false;

  constructor(draft, onEdit) {
    Object.assign(this, { draft, onEdit });
    source.addEventListener("beforeinput", () => {
      this.#untouched = [source.selectionStart, source.value.length - source.selectionEnd];
    });
    source.addEventListener("input", ({ inputType = "" }) => this.#isReplacing || this.#edited(inputType));
  }

  #edited(inputType) {
    // Some input tools do not announce an edit. With text after the caret, it was not of the whole.
    const unannounced = source.selectionEnd < source.value.length ? Infinity : 0;
    const [before, after] = this.#untouched ?? [unannounced, unannounced];
    this.#untouched = null;
    // These fall away from the selection, so only comparing the texts can place them.
    if (/^history|Drop$|Drag$/.test(inputType)) this.draft.edit(source.value, Infinity, Infinity);
    else {
      const caret = source.selectionEnd;
      this.draft.edit(source.value, Math.min(before, caret), Math.min(after, source.value.length - caret));
    }
    this.onEdit();
  }

  /** Setting the value would empty the undo history, and nothing has taken execCommand's place. */
  replace(text) {
    this.#isReplacing = true;
    source.focus();
    source.select();
    if (source.value !== text) document.execCommand(text ? "insertText" : "delete", false, text);
    if (source.value !== text) source.value = text;
    if (text && matchMedia("(pointer: coarse)").matches) source.blur(); // No keyboard over the answer.
    [this.#isReplacing, this.#untouched] = [false, [0, 0]];
    this.#edited("");
  }
}
