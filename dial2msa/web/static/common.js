// Building elements, and what a tab remembers. Text only ever enters the page as text nodes.

export const byId = (id) => document.getElementById(id);
export const percent = (chance) => `${Math.round(100 * chance)}%`;
export const TYPING_PAUSE_MS = 150;

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Text in both languages, of which the style sheet shows the reader's. */
export function say(ar, en) {
  return Object.entries({ ar, en }).map(([language, text]) => {
    const span = element("span", "", text);
    span.dataset.ui = language;
    return span;
  });
}

/** Of the children of a container, show those with these codes. */
export function showOnly(container, ...codes) {
  for (const child of container.querySelectorAll(":scope > [data-code]")) {
    child.hidden = !codes.includes(child.dataset.code);
  }
}

export function download(blob, name) {
  const link = Object.assign(element("a", ""), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

// A browser may refuse storage, and the page then only forgets.
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}
