// Cutting text into sentences, and into the parts that are translated apart.

// A full stop inside a number or a link ends nothing.
const SENTENCE = /\S.*?(?:[.!?؟…]+["»”)]*(?=\s)|$)/gm;
const LETTER = /[\p{L}\p{M}\p{N}]/u;
export const PART_CHARACTERS = 2000;

/** Each as { start, text }. */
export function sentences(text) {
  return [...text.matchAll(SENTENCE)].map((match) => ({ start: match.index, text: match[0].trimEnd() }));
}

export const isWhole = (text, start, end) => !LETTER.test((text[start - 1] ?? "") + (text[end] ?? ""));

function firstPartLength(line) {
  if (line.length <= PART_CHARACTERS) return line.length;
  const head = line.slice(0, PART_CHARACTERS);
  const cuts = [sentences(head).at(-1)?.start, head.lastIndexOf(" ") + 1];
  return cuts.find(Boolean) ?? PART_CHARACTERS - !head.slice(-2).isWellFormed();
}

/** The lines that hold anything, and long ones in pieces, each as { start, text }. */
export function parts(text) {
  return [...text.matchAll(/[^\n]+/g)].flatMap(({ 0: rest, index: start }) => {
    const found = [];
    while (rest) {
      const length = firstPartLength(rest);
      found.push({ start, text: rest.slice(0, length) });
      [start, rest] = [start + length, rest.slice(length)];
    }
    return found;
  });
}
