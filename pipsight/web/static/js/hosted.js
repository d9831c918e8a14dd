// A game's page on the computer whose own camera is at the table: the moving picture, in type to read from afar.

import { showPreview, wish } from "./computer.js";
import { on } from "./page.js";
import { address, onChange, state } from "./stream.js";

const picture = document.getElementById("preview");
let inContact = false;

function show() {
  const here = Boolean(picture) && state.hosted === "1";
  document.body.classList.toggle("hosted", here);
  if (picture) showPreview(picture, here && inContact);
  document.getElementById("own-camera")?.setAttribute("aria-pressed", here);
}

on("click", "#own-camera", (button) => {
  return wish(button.getAttribute("aria-pressed") === "true" ? { filming: false } : { game: Number(address.split("/").at(-1)), filming: true });
});
on("click", "#full-screen", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
onChange(show);
document.addEventListener("visibilitychange", show);
document.addEventListener("contact", ({ detail }) => {
  inContact = detail;
  show();
});
show();
