// The pages work without this. It adds the counter, the slider and the browser's own timing.

// A page that the browser kept for its Back button may be out of date, or someone else's.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Safari does not act on these links.
addEventListener("load", () => {
  for (const link of document.querySelectorAll("link[rel=prefetch]")) {
    fetch(link.href).then((reply) => reply.blob()).catch(() => {});
  }
});

// A slider always has a value, so only the number box is sent, and the thumb hides until then.
function addSlider(box) {
  const { min, max } = box;
  const slider = Object.assign(document.createElement("input"), { type: "range", min, max });
  slider.setAttribute("aria-label", `Slider from ${min} to ${max}`);
  box.closest(".long").prepend(slider);
  box.previousSibling.data = "Tap the line, or type a number ";

  const follow = () => {
    slider.classList.toggle("unset", !box.validity.valid);
    if (box.validity.valid) slider.value = box.valueAsNumber;
  };
  const lead = () => {
    box.value = slider.value;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  follow();
  box.addEventListener("input", follow);
  slider.addEventListener("input", lead);
  // An iPhone moves a slider only by its thumb, and no browser reports a tap on the old value.
  const point = (event) => {
    const { left, width, height } = slider.getBoundingClientRect();
    const thumb = (height * 2) / 3;
    slider.value = +min + ((max - min) * (event.clientX - left - thumb / 2)) / (width - thumb);
    lead();
  };
  slider.addEventListener("pointerdown", point);
  slider.addEventListener("pointermove", (event) => event.buttons && point(event));
}

const form = document.querySelector("form[data-picks]");
if (form) {
  const wanted = Number(form.dataset.picks);
  const counter = form.querySelector(".counter");
  const rule = counter.textContent;
  const ticking = form.querySelector("[type=checkbox]");
  const since = () => performance.now() - Number(form.dataset.spent ?? 0);
  let began = since();
  form.addEventListener("shown", () => (began = since()));
  form.querySelectorAll("[type=number]").forEach(addSlider);

  const say = (text, tone) => {
    if (counter.textContent !== text) counter.textContent = text;
    counter.className = `counter ${tone}`;
  };
  // Says how the answer stands, and returns whether it is whole.
  const check = (sending) => {
    const values = [...form.querySelectorAll(":checked, [type=number]:valid")].map((c) => c.value);
    const short = wanted - values.length;
    const state = ticking ? `${values.length} of ${wanted} chosen` : rule;
    if (new Set(values).size < values.length) say("The same one cannot be both.", "problem");
    else if (short < 0) say(`${state}. Untick ${-short}.`, "problem");
    else if (!short) say(ticking ? state : "Chosen", "ready");
    else if (sending) say(state + (ticking ? `. Choose ${short} more.` : " to go on."), "problem");
    else say(state, "");
    return counter.classList.contains("ready");
  };

  check();
  form.addEventListener("input", () => check());
  form.addEventListener("submit", (event) => {
    if (!check(true)) event.preventDefault();
    else if (!navigator.onLine && form.dataset.warned === undefined) {
      // Only once: a server on this computer answers even when the browser is offline.
      event.preventDefault();
      form.dataset.warned = "";
      say("You seem to be offline. Reconnect, then press Next again.", "problem");
    }
    if (form.elements.ms) form.elements.ms.value = Math.round(performance.now() - began);
  });
}
