// Dice on the screen: tap those to hold, and throw the rest. They take the keypad's place once a player has used them.

import { on } from "./page.js";
import { onChange, state } from "./stream.js";

const ERASING = 800; // milliseconds, in which one more tap on that spot was meant for Erase

const [begin, button] = ["screen-dice", "throw"].map((id) => document.getElementById(id));
const dice = () => [...document.querySelectorAll(".hand > button.die")];
let wanted = null; // by this device, until the turn ends
let erased = -Infinity;
let held = new Set(); // places in the hand

const isOn = () => wanted ?? state.onScreen === "1";
const mayHold = () => isOn() && state.mayThrow === "1" && Boolean(state.dice);

/** The dice are sorted anew after each throw, so those that were kept are found again by their faces. */
function holdKept() {
  held = new Set();
  for (const face of state.kept) held.add([...state.dice].findIndex((shown, place) => shown === face && !held.has(place)));
}

function draw() {
  const keep = [...held].map((place) => Number(state.dice[place]));
  document.body.classList.toggle("on-screen", isOn());
  dice().forEach((die, place) => {
    if (!mayHold()) return die.removeAttribute("aria-pressed");
    die.setAttribute("aria-pressed", held.has(place));
    die.title = button.dataset.hold;
  });
  button.dataset.command = JSON.stringify({ do: "throw", keep });
  button.disabled = !isOn() || state.mayThrow !== "1" || (held.size > 0 && held.size === state.dice.length);
  const words = !state.dice || state.computer === "1" ? "first" : button.disabled ? "box" : held.size ? "rest" : "all";
  button.querySelector("span").textContent = button.dataset[words];
  button.querySelector("small").hidden = words !== "all";
}

function flip(place) {
  if (!held.delete(place) && place < state.dice.length) held.add(place);
  draw();
}

function tumble() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const thrown = dice().filter((_, place) => !held.has(place));
  for (const die of thrown) die.firstElementChild.animate({ rotate: ["-200deg", "0deg"], scale: [0.4, 1] }, { duration: 300, easing: "ease-out" });
}

// Before the tap can open the die for correcting, and before a digit can reach the keypad.
document.addEventListener("click", (event) => {
  const place = dice().indexOf(event.target.closest(".die"));
  if (place < 0 || !isOn() || event.defaultPrevented) return;
  event.stopPropagation();
  if (mayHold()) flip(place);
}, { capture: true });
document.addEventListener("keydown", (event) => {
  if (!isOn() || !/^[1-9]$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  event.stopPropagation();
  if (mayHold()) flip(Number(event.key) - 1);
}, { capture: true });

on("click", "#erase", (_, event) => (erased = event.timeStamp));
on("click", "#screen-dice, #own-dice", (pressed, event) => {
  if (event.timeStamp - erased < ERASING) return;
  if (pressed === begin && isOn()) return button.click(); // its key serves for both
  wanted = pressed === begin;
  draw();
  if (wanted && !state.dice) button.click();
});

onChange((before) => {
  const changed = (name) => state[name] !== before[name];
  if (changed("turns") || changed("seat")) wanted = null;
  if (["dice", "roll", "turns", "seat"].some(changed)) {
    holdKept();
    if (state.onScreen === "1" && Number(state.roll) > Number(before.roll)) tumble();
  }
  draw();
});
holdKept();
draw();
