// The reader's text, and the choices that belong to its spans through every edit.

import { isWhole, sentences } from "./sentences.js";

const MOST_LOOSE = 1000;
const TELLING_WORDS = 3; // A shorter sentence may turn up inside another by chance.
const bare = (sentence) => sentence.replace(/[\p{P}\s]+$/u, "");

function sameLength(one, other, most, from) {
  let count = 0;
  while (count < most && one.at(from(count)) === other.at(from(count))) count++;
  return count;
}

export class Draft {
  text = "";
  choices = []; // { start, end, msa, span }: text.slice(start, end) is to become msa.
  loose = []; // Choices whose word was deleted, each with its sentence: undo or paste brings both back.

  choose(start, end, msa, span) {
    this.choices = this.choices.filter((each) => each.end <= start || each.start >= end);
    if (msa !== null) this.choices.push({ start, end, msa, span });
  }

  /** The choices, but for any whose word has other letters typed against it. */
  active() {
    const whole = ({ start, end, span }) => span.isPartOfWord || isWhole(this.text, start, end);
    return this.choices.filter(whole).sort((one, other) => one.start - other.start);
  }

  /** At most `before` characters at the start and `after` at the end were left alone. */
  edit(text, before = 0, after = 0) {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    const head = sameLength(old, text, Math.min(before, shorter), (at) => at);
    const tail = sameLength(old, text, Math.min(after, shorter - head), (at) => -1 - at);
    const [shift, oldSentences] = [text.length - old.length, sentences(old)];
    this.text = text;
    this.choices = this.choices.flatMap((choice) => {
      const { start, end } = choice;
      if (end <= head) return [choice];
      if (start >= old.length - tail) return [{ ...choice, start: start + shift, end: end + shift }];
      const sentence = oldSentences.findLast((each) => each.start <= start);
      this.loose.push({ ...choice, sentence: bare(sentence.text), offset: start - sentence.start });
      return [];
    });
    const touched = sentences(text).filter(
      (each) => each.start <= text.length - tail && each.start + each.text.length >= head,
    );
    // The latest choice for a word is the one that counts.
    this.loose = this.loose.toReversed().filter((each) => !this.#attach(each, touched));
    this.loose = this.loose.slice(0, MOST_LOOSE).reverse();
  }

  #attach({ start, end, msa, span, sentence, offset }, candidates) {
    const isTelling = sentence.split(/\s+/).length >= TELLING_WORDS;
    const [place] = candidates
      .filter(({ text }) => (isTelling ? text.includes(sentence) : bare(text) === sentence))
      .map((each) => each.start + each.text.indexOf(sentence) + offset)
      .filter((at) => !this.choices.some((each) => each.start === at))
      .sort((one, other) => Math.abs(one - start) - Math.abs(other - start));
    if (place !== undefined) this.choose(place, place + end - start, msa, span);
    return place !== undefined;
  }
}
