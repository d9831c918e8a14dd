// The start form's players: a row for each, filled in as people type names.

import { keepDraft } from "./drafts.js";
import { on, text } from "./page.js";

const form = document.getElementById("new-game");
const seats = document.getElementById("seats");
let usualAdvice; // of the game that is chosen: a player who has it gets the next game's

export const chosenGame = () => form.querySelector("[name=game]:checked");
const nameFields = () => [...seats.querySelectorAll("[name=name]")];
const seatOf = (name) => nameFields().find((field) => field.value.trim().toLowerCase() === name.toLowerCase());
const isComputer = (level) => Boolean(level.selectedOptions[0]?.closest("[data-computer]"));
const isFull = () => seats.children.length >= Number(chosenGame().dataset.most);

export function addSeat() {
  seats.append(document.getElementById("seat").content.cloneNode(true));
  seats.lastElementChild.querySelector("[name=advice]").value = chosenGame().dataset.advice;
  return nameFields().at(-1);
}

export function arrange() {
  const game = chosenGame();
  for (const options of form.querySelectorAll("[data-game]")) {
    options.hidden = options.disabled = options.dataset.game !== game.value;
  }
  [...seats.children].forEach((seat, index) => {
    const [name, advice, remove] = seat.children;
    name.placeholder = isComputer(advice) ? `${text("computer")} ${index + 1}` : text("player", { number: index + 1 });
    name.setAttribute("aria-label", name.placeholder);
    if (advice.value === usualAdvice) advice.value = game.dataset.advice;
    remove.disabled = seats.children.length === 1;
  });
  for (const button of form.querySelectorAll("[data-recent]")) {
    button.setAttribute("aria-pressed", Boolean(seatOf(button.dataset.recent)));
  }
  for (const button of form.querySelectorAll("[data-add]")) button.disabled = isFull();
  usualAdvice = game.dataset.advice;
}

function changed() {
  arrange();
  keepDraft(form);
}

/** "Åse, Ola and Emma". Without a comma, "Rock and Roll" is one name. */
function namesIn(typed) {
  const parts = typed.split(/[,;\n\t，、]/);
  if (parts.length > 1) parts.push(...parts.pop().split(new RegExp(`(?:^|\\s)(?:&|${form.dataset.and})\\s`, "i")));
  return parts.map((name) => name.trim()).filter(Boolean);
}

/** Gives each name in a field its own row, and returns the last. Too many are left for the server to refuse. */
function spread(field, typed = field.value) {
  let last = field;
  namesIn(typed).forEach((name, index) => {
    if (index) last = nameFields().find((each) => !each.value.trim() && !isComputer(each.nextElementSibling)) ?? addSeat();
    last.value = name;
  });
  changed();
  return last;
}

/** People's rows that are left blank are not played, unless all are. */
export function players() {
  const rows = [...seats.children].map((seat) => seat.children);
  const anyNamed = rows.some(([name, level]) => namesIn(name.value).length && !isComputer(level));
  return rows.flatMap(([name, level]) => {
    const [names, computer] = [namesIn(name.value), isComputer(level)];
    if (!names.length && (computer || !anyNamed)) names.push(name.placeholder);
    return names.map((each) => ({ name: each, level: level.value, computer }));
  });
}

on("input", "#new-game", changed);

on("keydown", "#seats [name=name]", (field, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const start = form.querySelector(".button.main");
  if (!field.value.trim()) return start.focus();
  const last = spread(field);
  (nameFields()[nameFields().indexOf(last) + 1] ?? (isFull() ? start : addSeat())).focus();
  changed();
});

// A field would run the lines of a pasted list together.
on("paste", "#seats [name=name]", (field, event) => {
  const pasted = event.clipboardData.getData("text");
  if (field.value.trim() || namesIn(pasted).length < 2) return;
  event.preventDefault();
  spread(field, pasted).focus();
});

on("click", "#add-seat", () => {
  nameFields().forEach((field) => spread(field));
  addSeat().focus();
  changed();
});

on("click", "#add-computer", () => {
  const last = nameFields().at(-1);
  const field = seats.children.length > 1 && !last.value.trim() && !isComputer(last.nextElementSibling) ? last : addSeat();
  field.value = seatOf(text("computer")) ? "" : text("computer");
  field.nextElementSibling.value = "good";
  changed();
});

on("click", "[data-recent]", ({ dataset: { recent, level } }) => {
  const field = seatOf(recent) ?? seatOf("") ?? (isFull() ? null : addSeat());
  if (field) field.value = field.value.trim() ? "" : recent;
  if (field?.value && level) field.nextElementSibling.value = level;
  changed();
});

on("click", "[data-remove]", (button) => {
  button.closest("li").remove();
  changed();
  document.getElementById("add-seat").focus();
});
