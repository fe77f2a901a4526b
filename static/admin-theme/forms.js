// Keeps a slip from costing work: a double click, a refused upload, leaving unsaved text, or having
// been signed out.
const UNLOCK_AFTER_MS = 10_000; // a browser does not say when its Stop button was pressed
const account = document.querySelector(".account")?.dataset;
// The form with unsaved text. Sending another of the page's forms does not save it.
let unsaved = document.querySelector("[data-warn-unsaved] [role=alert]")?.closest("form");
let checked = null;

function focusFirstError() {
  document.querySelector("[aria-invalid=true]")?.focus();
}

function showProblem(form, ...parts) {
  const note = Object.assign(document.createElement("p"), { className: "note bad", role: "alert" });
  note.append(...parts);
  form.querySelector("[role=alert]")?.remove();
  form.prepend(note);
  note.scrollIntoView({ block: "center" });
}

// A page that comes back with errors has empty file fields, and an empty one may mean "use the
// default file". So send the form from here, and hand its files to the form that comes back.
async function upload(form, submitter) {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form, submitter) });
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  if (response.redirected) {
    if (unsaved === form) unsaved = null;
    // The server gives its messages only once, and this request has had them.
    const told = page.querySelector(":has(> .messagelist)");
    if (told) sessionStorage.told = told.outerHTML;
    return location.assign(response.url);
  }
  const marked = page.querySelector("form[enctype]");
  form.ariaBusy = null;
  if (!marked) return showProblem(form, page.querySelector("h1")?.textContent ?? text);
  form.replaceWith(marked);
  if (unsaved === form) unsaved = marked;
  for (const input of form.querySelectorAll("[type=file]")) {
    marked.querySelector(`#${input.id}`).files = input.files;
  }
  focusFirstError();
}

// Typed work leaves the page only once the server is known to accept it. Signing in again changes
// the CSRF token, so the form takes the current one.
async function signedIn(form) {
  const response = await fetch(account.session, { redirect: "manual" });
  if (response.type !== "opaqueredirect") {
    const { user, token } = await response.json();
    form.elements.csrfmiddlewaretoken.value = token;
    if (user === account.user) return true;
  }
  const link = Object.assign(document.createElement("a"), { href: account.signIn, target: "_blank" });
  link.textContent = `Sign in as ${account.user} in a new tab`;
  showProblem(form, "You have been signed out, so nothing was sent. What you entered is still here. ", link, ", then send this form again.");
  return false;
}

async function send(form, submitter) {
  if (!(await signedIn(form))) return (form.ariaBusy = null);
  if (form.enctype === "multipart/form-data") return upload(form, submitter);
  form.ariaBusy = null;
  checked = form;
  form.requestSubmit(submitter);
  checked = null;
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  if (!account || form === checked || !form.querySelector("textarea, input:not([type=hidden])")) {
    if (unsaved === form) unsaved = null;
    return setTimeout(() => (form.ariaBusy = null), UNLOCK_AFTER_MS);
  }
  event.preventDefault();
  send(form, event.submitter).catch(() => {
    form.ariaBusy = null;
    const file = form.querySelector("[type=file]") ? " If a file has changed since you chose it, choose it again." : "";
    showProblem(form, `Nothing was sent, and what you entered is still here. Check that the server is running.${file}`);
  });
});

addEventListener("change", ({ target }) => {
  const most = Number(target.dataset?.mostFiles);
  if (!most) return;
  const over = target.files.length > most;
  target.setCustomValidity(over ? `That is over ${most.toLocaleString("en")} files. Put them in a ZIP, and choose that.` : "");
  if (over) {
    target.reportValidity();
    target.value = "";
    target.addEventListener("blur", () => target.setCustomValidity(""), { once: true });
  }
});
addEventListener("input", (event) => {
  unsaved = event.target.closest("[data-warn-unsaved]") ?? unsaved;
});
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
focusFirstError();
if (sessionStorage.told) {
  document.querySelector("main").insertAdjacentHTML("afterbegin", sessionStorage.told);
  delete sessionStorage.told;
}
