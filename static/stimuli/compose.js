// Says what the items are, and how many judgements each will get, as the form is filled in.
// The form is replaced when it comes back with errors, so nothing holds on to its parts.
const ITEM_FIELDS = ["source", "pasted", "items", "media", "media_folder"];
const PAUSE_MS = 200;
let found, timer, asking;

async function ask(line, body, signal) {
  const response = await fetch(line.dataset.url, { method: "POST", body, signal });
  const { text = "", bad = false, count = "", sounds = "" } = await response.json();
  line.textContent = text || line.dataset.empty || "";
  line.classList.toggle("bad", bad);
  return { count, sounds };
}

async function update(signal) {
  const form = document.querySelector("#compose");
  const body = new FormData(form);
  const source = body.get("source");
  if (source === "media") {
    // Their names stand in for the files, which may be large.
    const files = [...body.getAll("media"), ...body.getAll("media_folder")];
    const kinds = form.elements.media.accept.split(",").filter((kind) => kind !== ".zip");
    const names = files.map((file) => file.webkitRelativePath.replace(/^.*?\//, "") || file.name);
    const usable = names.filter((name) => kinds.some((kind) => name.toLowerCase().endsWith(kind)));
    body.set("pasted", usable.join("\n"));
    body.set("source", "pasted");
  }
  for (const name of ["media", "media_folder"]) body.delete(name);
  found ??= await ask(form.querySelector("#found"), body, signal);
  for (const name of ["pasted", "items"]) body.delete(name);
  if (source !== "pool") for (const name in found) body.set(name, found[name]);
  await ask(form.querySelector("#size"), body, signal);
}

function soon() {
  asking?.abort();
  clearTimeout(timer);
  const { signal } = (asking = new AbortController());
  const failed = () => {
    if (!signal.aborted) document.querySelector("#size").textContent = "The size could not be worked out just now.";
  };
  timer = setTimeout(() => update(signal).catch(failed), PAUSE_MS);
}

function afresh() {
  found = undefined;
  soon();
}

addEventListener("input", ({ target }) => (ITEM_FIELDS.includes(target.name) ? afresh() : soon()));
addEventListener("pageshow", afresh);
new MutationObserver(afresh).observe(document.querySelector("#compose").parentNode, { childList: true });
