// The start page: a new game, the saved ones, and a teacher's texts.

import { dialog, on, print, request, tell, text } from "./page.js";

const form = document.getElementById("new-game");
const seats = document.getElementById("seats");
const addButton = document.getElementById("add-seat");

const chosenGame = () => form.querySelector("[name=game]:checked");

function addSeat() {
  seats.append(document.getElementById("seat").content.cloneNode(true));
  arrange();
}

function arrange() {
  const game = chosenGame();
  for (const options of form.querySelectorAll("[data-game]")) {
    options.hidden = options.disabled = options.dataset.game !== game.value;
  }
  [...seats.children].forEach((seat, index) => {
    const [name, advice, remove] = seat.children;
    name.placeholder = text("player", { number: index + 1 });
    name.setAttribute("aria-label", name.placeholder);
    if (!advice.dataset.chosen) advice.value = game.dataset.advice;
    remove.disabled = seats.children.length === 1;
  });
  addButton.disabled = seats.children.length >= Number(game.dataset.most);
}

function houseRules() {
  const numbers = [...form.querySelectorAll("[data-rule]:enabled")].filter((field) => field.value);
  return [...new FormData(form).getAll("rule"), ...numbers.map((field) => `${field.dataset.rule}=${field.value}`)];
}

/** Rows left blank are not played, unless all are. */
function players() {
  const rows = [...seats.children].map((seat) => seat.children);
  const named = rows.filter(([name]) => name.value.trim());
  return (named.length ? named : rows).map(([name, advice]) => [name.value.trim() || name.placeholder, advice.value]);
}

on("change", "[name=game]", arrange);
on("change", "[name=advice]", (select) => (select.dataset.chosen = "yes"));

on("click", "#add-seat", () => {
  addSeat();
  seats.lastElementChild.firstElementChild.focus();
});

on("click", "[data-remove]", (button) => {
  button.closest("li").remove();
  arrange();
  addButton.focus();
});

on("submit", "#new-game", async () => {
  const button = form.querySelector(".button.main");
  const levels = players();
  button.disabled = true;
  try {
    const { go } = await request("POST", "/games", {
      game: chosenGame().value,
      rules: houseRules(),
      players: levels.map(([name]) => name),
      advice: Object.fromEntries(levels),
    });
    location.assign(go);
  } catch (error) {
    button.disabled = false;
    throw error;
  }
});

on("click", "#print-blank", () => {
  print(`/sheet?${new URLSearchParams([["game", chosenGame().value], ...houseRules().map((rule) => ["rule", rule])])}`);
});

on("click", "[data-delete]", async (button) => {
  if (!confirm(text("delete"))) return;
  await request("DELETE", button.dataset.delete);
  button.closest("li").remove();
});

on("submit", "#talk", async (editor) => {
  const texts = { story: editor.elements.story.value, traits: {}, titles: {}, prompts: {} };
  for (const field of editor.querySelectorAll("[data-group]")) texts[field.dataset.group][field.name] = field.value;
  await request("PUT", "/talk", texts);
  dialog.close();
  tell(text("saved"));
});

on("click", "[data-restore]", async () => {
  if (!confirm(text("restore"))) return;
  await request("DELETE", "/talk");
  dialog.close();
});

// Going back shows the page as it was left: with an old list of games, and its button spent.
addEventListener("pageshow", (event) => (event.persisted ? location.reload() : arrange()));
addSeat();
addSeat();
