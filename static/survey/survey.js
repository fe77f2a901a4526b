// The pages work without this. It adds the counter, the slider and the browser's own timing.
// Its words come from the page's data attributes, in the study's language.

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
  const scale = box.closest(".long");
  slider.setAttribute("aria-label", scale.dataset.slider);
  scale.prepend(slider);
  box.previousSibling.data = `${scale.dataset.tap} `;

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
    const { left, right, width, height } = slider.getBoundingClientRect();
    const thumb = (height * 2) / 3;
    const along = document.dir === "rtl" ? right - event.clientX : event.clientX - left;
    slider.value = +min + ((max - min) * (along - thumb / 2)) / (width - thumb);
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
  const says = counter.dataset;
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
    const filled = (text) => text.replaceAll("{chosen}", values.length);
    const counting = (texts) => filled(JSON.parse(texts)[Math.abs(short) - 1]);
    const state = ticking ? filled(says.ticked) : rule;
    if (new Set(values).size < values.length) say(says.both, "problem");
    else if (short < 0) say(counting(says.fewer), "problem");
    else if (!short) say(ticking ? state : says.ready, "ready");
    else if (sending) say(ticking ? counting(says.more) : says.short, "problem");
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
      say(says.offline, "problem");
    }
    if (form.elements.ms) form.elements.ms.value = Math.round(performance.now() - began);
  });
}
