// A phone that came before the game goes to it when it starts, unless its own form is being filled in.

import { request } from "./page.js";

const EVERY = 1000; // milliseconds
const known = document.querySelector("[data-current]").dataset.current;

setInterval(async () => {
  if (document.hidden || document.querySelector("form.drafted")) return;
  const { id } = await request("GET", "/live/game").catch(() => ({}));
  if (id && String(id) !== known) location.assign(`/games/${id}`);
}, EVERY);
