// Holds an answer back until every picture has loaded and every sound has played to its end.
{
  const form = document.querySelector("form[data-picks]");
  const status = form.querySelector(".media-status");
  const says = status.dataset;
  const sounds = [...form.querySelectorAll("audio")];
  const pictures = [...form.querySelectorAll("img")];
  const heard = new Set();
  const buttons = new Map();
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  const loaded = (picture) => picture.complete && picture.naturalWidth > 0;
  const failed = () => [
    ...sounds.filter((sound) => sound.error),
    ...pictures.filter((picture) => picture.complete && !loaded(picture)),
  ];
  const say = (text, ...more) => {
    status.replaceChildren(make("p", { className: "message problem", textContent: text }), ...more);
    status.scrollIntoView({ block: "nearest" });
  };

  const retry = make("button", { type: "button", textContent: says.retry });
  const reload = (file) => (file.src = file.getAttribute("src"));
  retry.addEventListener("click", () => {
    const files = failed();
    status.replaceChildren();
    (buttons.get(files[0]) ?? form.querySelector("fieldset input")).focus();
    files.forEach(reload);
  });
  const report = () => {
    const [file] = failed();
    if (!file) return status.replaceChildren();
    say(buttons.has(file) ? says.noSound : says.noPicture, retry);
  };

  // A button takes the place of the browser's player, in which one could skip to the end.
  for (const sound of sounds) {
    const button = make("button", { type: "button", className: "play" });
    const draw = () => {
      const playing = !(sound.paused || sound.error);
      const state = playing ? "playing" : heard.has(sound) ? "heard" : "new";
      button.textContent = says[state];
      button.className = `play ${state}`;
      button.setAttribute("aria-label", sound.dataset[state] ?? sound.getAttribute("aria-label"));
    };
    button.addEventListener("click", () => {
      sounds.forEach((other) => other.pause());
      if (sound.error) reload(sound);
      sound.currentTime = 0;
      // Being cut short by another sound is no fault, and a failed load has its own event.
      sound.play().catch(() => {});
    });
    sound.addEventListener("ended", () => heard.add(sound));
    for (const name of ["play", "pause", "ended", "error"]) sound.addEventListener(name, draw);
    for (const name of ["ended", "error"]) sound.addEventListener(name, report);
    Object.assign(sound, { controls: false, preload: "auto", src: sound.dataset.src });
    sound.before(button);
    buttons.set(sound, button);
    draw();
  }

  for (const picture of pictures) {
    picture.addEventListener("error", report);
    picture.addEventListener("load", () => {
      if (pictures.every(loaded)) form.dispatchEvent(new Event("shown"));
      report();
    });
  }
  form.querySelector(".unscripted").remove();
  report();

  const met = form.appendChild(make("input", { type: "hidden", name: "met" }));
  form.addEventListener("submit", (event) => {
    const unheard = sounds.filter((sound) => !heard.has(sound));
    met.value = !unheard.length && pictures.every(loaded) ? "yes" : "";
    if (met.value) return;
    event.preventDefault();
    if (failed().length) {
      report();
      retry.focus();
    } else if (unheard.length) {
      const numbers = unheard.map((sound) => sound.dataset.number ?? "");
      const listed = new Intl.ListFormat(document.documentElement.lang).format(numbers);
      const these = JSON.parse(says.finishThese)[unheard.length - 1];
      say(listed ? these.replaceAll("{numbers}", listed) : says.finishIt);
      buttons.get(unheard[0]).focus({ preventScroll: true });
    } else say(says.loading);
  });
}
