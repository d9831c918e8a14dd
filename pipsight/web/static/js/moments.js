// After a box, who got what takes the picture's place for some seconds. A Yatzy and a bonus get longer.

import { onChange, state } from "./stream.js";

const [USUAL, GREAT] = [3000, 5000]; // milliseconds

const [stage, moments] = ["stage", "moments"].map((id) => document.getElementById(id));
let timer;

function showFrom(index) {
  clearTimeout(timer);
  const moment = moments.children[index];
  stage.dataset.moment = moment ? index + 1 : "";
  if (moment) timer = setTimeout(() => showFrom(index + 1), moment.matches(".great") ? GREAT : USUAL);
}

onChange((before) => state.news !== before.news && showFrom(0));
for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, () => showFrom(Infinity));
