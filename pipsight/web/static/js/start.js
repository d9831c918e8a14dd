// The start page: a new game, the saved ones, and this computer's camera.

import { showPreview, wish } from "./computer.js";
import { draftOf, dropDraft, showDraft } from "./drafts.js";
import { morph, parsed } from "./markup.js";
import { on, print, request } from "./page.js";
import { addSeat, arrange, chosenGame, players } from "./seats.js";
import { setting } from "./settings.js";
import "./teacher.js";

const CAMERA_EVERY = 700; // milliseconds between looks at how the camera is aimed

const form = document.getElementById("new-game");
const picture = document.getElementById("preview");
const query = new URLSearchParams(location.search);
const simple = setting("simple");

function houseRules() {
  const numbers = [...form.querySelectorAll("[data-number]:enabled")].filter((field) => field.value.trim());
  return [...new FormData(form).getAll("rule"), ...numbers.map((field) => `${field.name}=${field.value}`)];
}

function offerLastGame() {
  const { game, rules } = JSON.parse(form.dataset.last) ?? {};
  const options = [...form.querySelectorAll("[data-game]")].find((each) => each.dataset.game === game);
  if (!options) return;
  form.elements.game.value = game;
  for (const field of options.querySelectorAll("input")) {
    const agreed = rules.find((rule) => rule.startsWith(`${field.name}=`));
    if ("number" in field.dataset) field.value = agreed?.split("=")[1] ?? "";
    else if (rules.includes(field.value)) field.checked = true;
  }
}

async function redraw() {
  const page = parsed(await request("GET", location.href));
  for (const id of ["saved", "phones"]) if (page.getElementById(id)) morph(document.getElementById(id), page.getElementById(id));
}

async function followCamera() {
  const html = document.hidden ? null : await request("GET", "/camera").catch(() => null);
  const panel = document.getElementById("camera-panel");
  if (html) morph(panel, parsed(html).getElementById("camera-panel"));
  showPreview(picture, Boolean(html) && "shown" in panel.dataset);
  setTimeout(followCamera, CAMERA_EVERY);
}

on("submit", "#new-game", async () => {
  const button = form.querySelector(".button.main");
  const seated = players();
  const levels = (computer) => Object.fromEntries(seated.filter((each) => each.computer === computer).map((each) => [each.name, each.level]));
  button.disabled = true;
  try {
    const { go } = await request("POST", "/games", {
      game: chosenGame().value,
      rules: houseRules(),
      players: seated.map((each) => each.name),
      advice: levels(false),
      computers: levels(true),
      shuffle: form.elements.shuffle.checked,
      mark_on_throw: form.elements.mark_on_throw.checked,
      after: Number(query.get("after")) || null,
    });
    simple.set(form.elements.simple.checked ? "on" : "");
    dropDraft(form);
    location.assign(go);
  } catch (error) {
    button.disabled = false;
    throw error;
  }
});

on("click", "#print-blank", () => {
  print(`/sheet?${new URLSearchParams([["game", chosenGame().value], ...houseRules().map((rule) => ["rule", rule])])}`);
});

on("click", "a[data-resume]", async (link, event) => {
  event.preventDefault();
  await wish({ game: Number(link.dataset.resume) });
  location.assign(link.href);
});

on("click", "[data-delete]", async (button) => {
  if (!confirm(button.dataset.question)) return;
  await request("DELETE", button.dataset.delete);
  await redraw();
});

// Going back shows the page as it was left: with an old list of games, and its button spent.
addEventListener("pageshow", (event) => event.persisted && location.reload());
for (const type of ["visibilitychange", "computer"]) document.addEventListener(type, () => document.hidden || redraw().catch(() => {}));

const draft = draftOf(form);
for (const _ of draft?.name ?? [1, 2]) addSeat();
showDraft(form);
if (!draft) {
  offerLastGame();
  form.elements.simple.checked = query.has("simple") || Boolean(simple.get());
}
for (const details of form.querySelectorAll("details")) {
  details.open = [...details.querySelectorAll("input")].some((field) => ("number" in field.dataset ? field.value : field.checked));
}
arrange();
if (picture) followCamera();
