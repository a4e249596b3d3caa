// The Send buttons of the API's page.

import { say } from "./common.js";
import "./language.js";

for (const form of document.forms) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { path, method } = form.dataset;
    const shown = form.querySelector("pre");
    try {
      const response = await fetch(path, { method, body: form.elements.body?.value });
      const isJson = response.headers.get("Content-Type") === "application/json";
      const answer = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
      shown.textContent = `${response.status}\n${answer}`;
    } catch {
      shown.replaceChildren(...say("تعذّر الوصول إلى الخادم.", "The server cannot be reached."));
    }
  });
}
