// The lexicon report's search. It follows `lexicon lookup`, with tables that the page brings along.

const byId = (id) => document.getElementById(id);
const [entries, tables] = ["entries", "tables"].map((id) => JSON.parse(byId(id).textContent));
const [prefixes, suffixes] = [new Set(tables.prefixes), new Set(tables.suffixes)];
const PAGE = 100;
let found = [];

const normalize = (text) =>
  Array.from(text.normalize("NFC").toLowerCase(), (letter) => tables.letters[letter] ?? letter)
    .join("")
    .replace(/\p{Cf}/gu, "")
    .replace(/(\p{sc=Arabic})\1\1+/gu, "$1");
const wordsOf = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** From a key, without its spaces, to the entries that have it. */
function index(keysOf) {
  const positions = new Map();
  entries.forEach((entry, at) => {
    for (const key of keysOf(entry, at).map((each) => each.replaceAll(" ", ""))) {
      (positions.get(key) ?? positions.set(key, []).get(key)).push(entry);
    }
  });
  return (key) => (key && positions.get(key.replaceAll(" ", ""))) || [];
}

const listed = index((entry) => [...entry.keys, entry.buckwalter]);
let forms; // Indexed when first needed.
const inflected = (key) => (forms ??= index((_, at) => tables.forms[at].split("/")))(key);

/** The entries that a word may be a form of, longest stem first. */
function analysed(word) {
  const stems = [];
  for (let start = 0; start < word.length; start++) {
    for (let end = start + 2; end <= word.length && prefixes.has(word.slice(0, start)); end++) {
      if (suffixes.has(word.slice(end))) stems.push([word.slice(start, end), end < word.length]);
    }
  }
  return stems
    .sort(([one], [other]) => other.length - one.length)
    .flatMap(([stem, hasSuffix]) => {
      const ending = hasSuffix && tables.endings[stem.at(-1)];
      const free = stem.length > 2 ? [`ال${stem}`, ending ? stem.slice(0, -1) + ending : ""] : [];
      return [...listed(stem), ...inflected(stem), ...free.flatMap(listed)];
    });
}

function isOneSlipFrom(one, other) {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  const isSwap = one[at] === other[at + 1] && one[at + 1] === other[at];
  const skips = [[1, 1], [1, 0], [0, 1], ...(isSwap ? [[2, 2]] : [])];
  return skips.some(([left, right]) => one.slice(at + left) === other.slice(at + right));
}

/** Ways to match, best first. The later lists are tried only if the earlier find nothing. */
function* matches(typed) {
  const words = wordsOf(normalize(typed));
  const key = words.join(" ");
  const having = (test) => entries.filter((entry) => key && entry.keys.some(test));
  if (/^[ -~]+$/.test(typed)) {
    const inBuckwalter = entries.filter((entry) => entry.buckwalter.includes(typed));
    const inGloss = having((each) => ` ${wordsOf(each).join(" ")}`.includes(` ${key}`));
    return yield [...listed(typed), ...listed(key), ...inGloss, ...inBuckwalter];
  }
  const whole = [...listed(normalize(typed)), ...listed(key)];
  const forms = whole.length ? inflected(key) : analysed(key);
  yield [...whole, ...forms, ...having((each) => each.includes(key))];
  yield words.flatMap((word) => (listed(word).length ? listed(word) : analysed(word)));
  yield having((each) => key.length > 2 && isOneSlipFrom(key, each));
}

function addCell(row, kind, text, { note, label } = {}) {
  const cell = Object.assign(row.insertCell(), { className: kind, textContent: text ?? "" });
  if (cell.classList.contains("ar")) cell.lang = "ar";
  if (label) cell.dataset.label = label;
  if (note) cell.append(Object.assign(document.createElement("small"), { textContent: note, dir: "auto" }));
}

function showMore() {
  const body = byId("rows");
  for (const entry of found.slice(body.rows.length, body.rows.length + PAGE)) {
    const row = body.insertRow();
    addCell(row, "ar", entry.dialect, { note: entry.buckwalter, label: "Dialect" });
    addCell(row, "ar", entry.msa, { label: "MSA" });
    addCell(row, "", entry.variety);
    addCell(row, "wide", [entry.lemma, entry.pos, entry.gloss, entry.change, entry.status].filter(Boolean).join(" · "), { note: entry.origin });
    addCell(row, "number", entry.probability?.toFixed(2), { label: "To MSA" });
    addCell(row, "number", entry.reverse_probability?.toFixed(2), { label: "From MSA" });
    addCell(row, "number", entry.count, { label: "Count" });
    addCell(row, "ar wide", entry.example, { note: entry.example_msa });
  }
  byId("more").hidden = body.rows.length === found.length;
  const [shown, all, total] = [body.rows, found, entries].map(({ length }) => length.toLocaleString("en"));
  byId("total").textContent = `${all} of ${total} senses${shown === all ? "" : `; the first ${shown} are shown`}`;
}

function search() {
  const [query, variety] = [byId("query").value, byId("variety").value];
  for (const each of query.trim() ? matches(query.trim()) : [entries]) {
    found = [...new Set(each)].filter((entry) => !variety || entry.variety === variety);
    if (found.length) break;
  }
  byId("rows").replaceChildren();
  showMore();
  history.replaceState({ query, variety }, ""); // Back then restores the controls and the rows as one.
}

for (const id of ["query", "variety"]) {
  byId(id).value = history.state?.[id] ?? "";
  byId(id).oninput = search;
}
byId("more").onclick = showMore;
addEventListener("pageshow", () => {
  for (const id of ["query", "variety"]) byId(id).value = history.state[id];
});
search();
