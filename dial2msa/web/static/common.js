// Building elements and asking the server. Text only ever enters the page as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Of the tags in a container, show those with these codes. */
export function showTags(container, codes) {
  for (const tag of container.children) tag.hidden = !codes.includes(tag.dataset.code);
}

function showError(message) {
  byId("error").hidden = !message;
  byId("error").querySelector("bdi").textContent = message;
}

/** A function that posts after a pause. A newer call cancels it, so answers never cross. */
export function latestOnly(path, show, fail = () => {}) {
  let timer, controller;
  async function post(body, signal) {
    try {
      const response = await fetch(path, { method: "POST", body: JSON.stringify(body), signal });
      const answer = await response.json();
      if (!response.ok) throw new Error(answer.detail);
      showError("");
      show(answer);
    } catch (error) {
      if (signal.aborted) return;
      showError(error.message);
      fail();
    }
  }
  return (body, pause = 0) => {
    clearTimeout(timer);
    controller?.abort();
    controller = new AbortController();
    timer = setTimeout(post, pause, body, controller.signal);
  };
}

export const TYPING_PAUSE_MS = 150;
