// The Send buttons of the API's page.

for (const form of document.forms) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { path, method } = form.dataset;
    const shown = form.querySelector("pre");
    try {
      const response = await fetch(path, { method, body: form.elements.body?.value });
      shown.textContent = `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`;
    } catch (error) {
      shown.textContent = error.message;
    }
  });
}
