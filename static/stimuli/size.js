// Keeps the design form's line on size and power in step with its fields.
const line = document.querySelector("#size");
let asking;

line.closest("form").addEventListener("input", async ({ currentTarget: form }) => {
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("csrfmiddlewaretoken");
  asking?.abort();
  asking = new AbortController();
  try {
    const response = await fetch(`${line.dataset.url}?${fields}`, { signal: asking.signal });
    line.textContent = (await response.json()).text;
  } catch (error) {
    if (error.name !== "AbortError") line.textContent = "The power could not be worked out just now.";
  }
});
