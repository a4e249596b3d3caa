// Asking the server. The state of every request is kept here, and told in one notice.

import { byId, showOnly } from "./common.js";

const SLOW_MS = 2000;
const GIVE_UP_MS = 30_000;
const TROUBLES = ["unreachable", "refused", "slow"]; // The worst first.
const requests = [];

class Refusal extends Error {}

/** The response, if it is a success. */
export async function post(path, body, signal, patience = GIVE_UP_MS) {
  const response = await fetch(path, {
    method: "POST",
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: AbortSignal.any([signal, AbortSignal.timeout(patience)]),
  });
  if (!response.ok) throw new Refusal((await response.json()).detail);
  return response;
}

export const ask = async (...request) => (await post(...request)).json();

function showNotice() {
  const state = TROUBLES.find((trouble) => requests.some((each) => each.state === trouble));
  const notice = byId("notice");
  notice.hidden = !state;
  showOnly(notice, state);
  byId("detail").textContent = requests.find((each) => each.state === "refused")?.detail ?? "";
}

/** Work that asks the server. A newer run cancels the older, so answers never cross. */
export class Request {
  state = "done"; // Or "waiting", or one of TROUBLES.
  detail = "";
  #controller = new AbortController();
  #work;
  #onTrouble;
  #slowMs;

  constructor({ onTrouble = () => {}, slowMs = SLOW_MS } = {}) {
    [this.#onTrouble, this.#slowMs] = [onTrouble, slowMs];
    requests.push(this);
  }

  #set(state) {
    this.state = state;
    showNotice();
    if (TROUBLES.includes(state)) this.#onTrouble();
  }

  cancel() {
    this.#controller.abort();
    this.#set("done");
  }

  /** `work` gets a signal, and a function to call whenever it has made progress. */
  async run(work, pause = 0) {
    this.#controller.abort();
    const { signal } = (this.#controller = new AbortController());
    this.#work = work;
    // Typing on does not make the notice of a slow server flicker away.
    this.#set(this.state === "slow" ? "slow" : "waiting");
    let timer;
    const watch = () => {
      clearTimeout(timer);
      timer = setTimeout(() => signal.aborted || this.#set("slow"), this.#slowMs);
    };
    try {
      await new Promise((resolve) => setTimeout(resolve, pause));
      signal.throwIfAborted();
      watch();
      await work(signal, () => (this.#set("waiting"), watch()));
      if (!signal.aborted) this.#set("done");
    } catch (error) {
      if (signal.aborted) return;
      this.detail = error.message;
      this.#set(error instanceof Refusal ? "refused" : "unreachable");
    } finally {
      clearTimeout(timer);
    }
  }

  retry() {
    if (TROUBLES.includes(this.state)) this.run(this.#work);
  }
}

byId("retry").addEventListener("click", () => requests.forEach((each) => each.retry()));
byId("dismiss").addEventListener("click", () => {
  for (const each of requests) if (TROUBLES.includes(each.state)) each.state = "dismissed";
  showNotice();
});
