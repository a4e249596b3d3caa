// A draft's translation, put together from the server's answers for its parts and from the choices.

import { ask } from "./request.js";
import { PART_CHARACTERS, parts, sentences } from "./sentences.js";
import { respace } from "./spacing.js";

const MOST_ANSWERS = 20_000;
const PARTS_PER_REQUEST = 200;
const PENDING = "…";
const answers = new Map();
const keyOf = ({ dialect, text }) => `${dialect} ${text}`;

/** The server counts code points, and JavaScript UTF-16 units. */
function inUnits(line) {
  const [typed, written] = [line.text, line.msa].map((text) => {
    let at = 0;
    return [0, ...Array.from(text, (character) => (at += character.length))];
  });
  for (const span of line.spans) {
    [span.start, span.end] = [typed[span.start], typed[span.end]];
    [span.msa_start, span.msa_end] = [written[span.msa_start], written[span.msa_end]];
  }
  line.spans.sort((one, other) => one.msa_start - other.msa_start);
  return line;
}

/** Where new neighbours make the model cut the words otherwise, a chosen span is a part by itself. */
function honouring(choices, part) {
  const answer = answers.get(keyOf(part));
  const isSpan = ({ start, end }) =>
    answer.spans.some((span) => part.start + span.start === start && part.start + span.end === end);
  const isInside = ({ start, end }) => start >= part.start && end <= part.start + part.text.length;
  const choice = answer && choices.find((each) => isInside(each) && !isSpan(each));
  if (!choice) return [{ ...part, answer }];
  const dialect = ["msa", "other"].includes(answer.dialect) ? part.dialect : answer.dialect;
  const [from, to] = [choice.start - part.start, choice.end - part.start];
  const span = { ...choice.span, start: 0, end: to - from, msa_start: 0, msa_end: choice.span.msa.length };
  const around = (start, text) => (text ? honouring(choices, { start, text, dialect }) : []);
  return [
    ...around(part.start, part.text.slice(0, from)),
    { start: choice.start, text: span.source, answer: { ...answer, msa: span.msa, spans: [span] } },
    ...around(choice.end, part.text.slice(to)),
  ];
}

export class Translation {
  /** Gaps, as { text }, alternate with words, as { text, span, start, end, isChosen }. */
  pieces = [{ text: "" }];

  constructor(draft, dialect) {
    this.source = draft.text;
    this.choices = draft.active();
    const found = parts(draft.text).flatMap((part) => honouring(this.choices, { ...part, dialect }));
    this.missing = found.filter((part) => !part.answer);
    this.dialects = found.filter((part) => part.answer?.spans.length).map((part) => part.answer.dialect);
    const chosen = new Map(this.choices.map((choice) => [choice.start, choice]));
    let done = 0;
    for (const part of found) {
      this.pieces.at(-1).text += draft.text.slice(done, part.start);
      this.#add(part.start, part.answer ?? { msa: PENDING, spans: [] }, chosen);
      done = part.start + part.text.length;
    }
    this.pieces.at(-1).text += draft.text.slice(done);
    respace(this.pieces);
    this.words = this.pieces.filter((piece) => piece.span);
    this.text = this.pieces.map((piece) => piece.text).join("");
  }

  #add(offset, { msa, spans }, chosen) {
    let done = 0;
    for (const span of spans) {
      const [start, end] = [offset + span.start, offset + span.end];
      const choice = chosen.get(start)?.end === end ? chosen.get(start) : null;
      this.pieces.at(-1).text += msa.slice(done, span.msa_start);
      this.pieces.push({ text: choice?.msa ?? span.msa, span, start, end, isChosen: !!choice }, { text: "" });
      done = Math.max(done, span.msa_end);
    }
    this.pieces.at(-1).text += msa.slice(done);
  }

  /** Ask for the first parts that are missing: few enough to pass for a short request. */
  async fetchSome(signal) {
    const [{ dialect }] = this.missing;
    const wanted = new Set(this.missing.filter((part) => part.dialect === dialect).map((part) => part.text));
    let size = 0;
    const texts = [...wanted].slice(0, PARTS_PER_REQUEST).filter((text) => (size += text.length) <= PART_CHARACTERS);
    const request = { texts: texts.map((text) => text.toWellFormed()), dialect, explain: true, arabic: true };
    const { lines } = await ask("translate", request, signal);
    if (answers.size > MOST_ANSWERS) answers.clear();
    texts.forEach((text, at) => answers.set(keyOf({ dialect, text }), inUnits(lines[at][0])));
  }

  /** The sentences that hold a choice, as { dialect, msa }; a whole line if its sentences do not pair up. */
  corrections() {
    const written = this.text.split("\n");
    const pairs = new Map();
    let offset = 0;
    this.source.split("\n").forEach((line, row) => {
      let [typed, msa] = [line, written[row]].map(sentences);
      if (typed.length !== msa.length) [typed, msa] = [line, written[row]].map((text) => [{ start: 0, text }]);
      typed.forEach(({ start, text }, at) => {
        const isInside = (choice) => choice.start >= offset + start && choice.start < offset + start + text.length;
        if (this.choices.some(isInside) && msa[at].text.trim()) pairs.set(text.trim(), msa[at].text.trim());
      });
      offset += line.length + 1;
    });
    return Array.from(pairs, ([dialect, msa]) => ({ dialect, msa }));
  }
}
