// The spaces around a chosen word. The model spaced its own word, which may be none, or end in a prefix.

const endsInPrefix = (text) => /(^|\s)[وف]$/.test(text); // Written as one word with the next.
const fuses = (left, right) => /[\p{L}\p{M}\p{N}]$/u.test(left) && /^[\p{L}\p{N}]/u.test(right);

function nearest(pieces, at, step) {
  do at += step;
  while (pieces[at]?.text === "");
  return pieces[at] ?? { text: "" };
}

/** Mend the gaps in place. */
export function respace(pieces) {
  pieces.forEach(({ isChosen, text }, at) => {
    if (!isChosen) return;
    const [left, right] = [nearest(pieces, at, -1), nearest(pieces, at, 1)];
    const followsPrefix = left.span && endsInPrefix(left.text);
    if (fuses(left.text, text || right.text) && !followsPrefix) pieces[at - 1].text += " ";
    if (text) {
      if (endsInPrefix(text)) right.text = right.text === " " ? "" : right.text;
      else if (fuses(text, right.text)) pieces[at + 1].text = ` ${pieces[at + 1].text}`;
    } else if (followsPrefix || /(^|[\n\p{Ps}\p{Pi}])$/u.test(left.text)) {
      right.text = right.text.replace(/^ +/, "");
    } else if (/^($|[\s.,،؛:!?؟…\p{Pe}\p{Pf}])/u.test(right.text)) {
      left.text = left.text.replace(/ +$/, "");
    }
  });
}
