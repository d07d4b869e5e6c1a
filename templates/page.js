/* global document, window */
"use strict";

const MOVE_OF_KEY = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", w: "wrong", W: "wrong" };

/** Wires up one timeline, and returns the function that makes a move in it. */
function stepper(timeline) {
  const rows = [...timeline.querySelectorAll("tr.step")];
  const frames = [...timeline.querySelectorAll("figure")];
  const scroller = timeline.querySelector(".steps");
  const opening = rows.findIndex((row) => row.hasAttribute("aria-current"));
  let current = opening;

  function show(index) {
    rows[current].removeAttribute("aria-current");
    frames[current].hidden = true;
    current = Math.max(0, Math.min(rows.length - 1, index));
    rows[current].setAttribute("aria-current", "step");
    frames[current].hidden = false;
    // Not scrollIntoView, which would move the whole page too.
    scroller.scrollTop = rows[current].offsetTop - (scroller.clientHeight - rows[current].offsetHeight) / 2;
  }

  function move(name) {
    show({ back: current - 1, forward: current + 1, first: 0, last: rows.length - 1, wrong: opening }[name]);
  }

  rows.forEach((row, index) => row.addEventListener("click", () => show(index)));
  for (const button of timeline.querySelectorAll("button")) {
    button.addEventListener("click", () => move(button.dataset.go));
  }
  timeline.querySelector('[data-go="wrong"]').hidden = !rows[opening].classList.contains("wrong");
  timeline.querySelector(".controls").hidden = rows.length === 1;
  timeline.classList.add("live");
  show(opening);
  return move;
}

/** Half the speed of most games, so that the eye can follow. */
const FRAME_MS = 33;

/** Wires up the replay of a played game. The slider brings its own keys. */
function projector(film) {
  const stills = [...film.querySelectorAll(".still")];
  const [button, slider] = film.querySelectorAll("input, button");
  const last = stills.length - 1;
  let timer = null;

  function show(index) {
    const { frame, keys } = stills[index].dataset;
    stills.forEach((still, at) => still.toggleAttribute("hidden", at !== index));
    slider.value = index;
    slider.setAttribute("aria-valuetext", `frame ${frame}, keys: ${keys}`);
    film.querySelector(".frame").textContent = frame;
    film.querySelector("kbd").textContent = keys;
    film.querySelector(".verdict").hidden = index !== last;
  }

  function pause() {
    window.clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  }

  function toggle() {
    if (timer !== null) return pause();
    if (slider.valueAsNumber === last) show(0);
    button.textContent = "Pause";
    timer = window.setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last) pause();
    }, FRAME_MS);
  }

  button.addEventListener("click", toggle);
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  slider.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    toggle();
  });
  film.querySelector(".controls").hidden = false;
  show(last);
}

document.querySelectorAll(".film:has(input)").forEach(projector);

// A long level opens on its first finding, or else on its start.
for (const scroller of document.querySelectorAll(".scroller")) {
  const spot = (scroller.querySelector(".pin") ?? scroller.querySelector(".mover")).getBBox();
  scroller.scrollTo(spot.x - scroller.clientWidth / 2, spot.y - scroller.clientHeight / 2);
}

function heightInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, window.innerHeight) - Math.max(top, 0);
}

const timelines = [...document.querySelectorAll(".timeline")];
const moves = new Map(timelines.map((timeline) => [timeline, stepper(timeline)]));

document.addEventListener("keydown", (event) => {
  const name = MOVE_OF_KEY[event.key];
  if (!name || event.altKey || event.ctrlKey || event.metaKey) return;
  // With nothing in focus, keys go to the timeline that shows most, but Home and End still scroll the page.
  const isFree = event.target === document.body && name !== "first" && name !== "last";
  const inView = timelines.filter((one) => heightInView(one) > 0).sort((a, b) => heightInView(b) - heightInView(a));
  const timeline = isFree ? inView[0] : event.target.closest(".timeline");
  if (!timeline) return;
  event.preventDefault();
  moves.get(timeline)(name);
});
