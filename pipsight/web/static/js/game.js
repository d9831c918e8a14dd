// A game's page: it keeps in view whatever needs the players.

import { carryCameraOver, isFilming } from "./camera.js";
import "./commands.js";
import { dialog } from "./dialog.js";
import "./hosted.js";
import "./keypad.js";
import "./moments.js";
import { on, request, tell } from "./page.js";
import "./photos.js";
import "./sharing.js";
import "./simple.js";
import { address, onChange, state } from "./stream.js";
import "./throwing.js";
import "./voice.js";

const SETTLING = 400; // milliseconds
const NUDGE = 8; // pixels

const [card, table, felt, sheet] = ["card-dialog", "table", "felt", "sheet"].map((id) => document.getElementById(id));
let sheetTop, settling;

function showCard() {
  const due = document.getElementById("card").children.length > 0;
  if (due && !card.open) card.showModal();
  if (!due && card.open) card.close();
}

/** A wide sheet scrolls sideways with the turn, by whole players: a total that is half covered reads as another. */
function showColumn() {
  const { body } = document;
  const width = (element) => element.getBoundingClientRect().width;
  const [labels, ...players] = sheet.querySelector("tr").children;
  body.classList.remove("wide-sheet");
  const scroller = [sheet, table].find((each) => each.scrollWidth > each.clientWidth + 1);
  if (!scroller) return;
  const column = width(players[0]);
  const shown = Math.max(1, Math.floor((scroller.clientWidth - width(labels)) / column));
  body.style.setProperty("--labels", `${Math.max(width(labels), scroller.clientWidth - shown * column)}px`);
  body.classList.add("wide-sheet");
  const current = players.findIndex((player) => player.hasAttribute("aria-current"));
  scroller.scrollLeft = column * (current - Math.floor(shown / 2));
}

/** A finger that was on its way when the sheet moved would write the wrong box. */
function holdTapsIfMoved() {
  if (Math.abs(sheet.getBoundingClientRect().top - sheetTop) < NUDGE) return;
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLING);
}

function showFelt() {
  table.scrollTop = felt.scrollTop = 0;
}

function goTo(game) {
  carryCameraOver(game);
  location.assign(game);
}

on("click", "button[data-rematch]", async () => goTo((await request("POST", `${address}/rematch`)).go));
on("click", "#more", () => document.body.classList.toggle("more"));

// The card is the same on every screen, so Escape cannot hide it. It gives the answer that costs nothing, if there is one.
card.addEventListener("cancel", (event) => {
  event.preventDefault();
  card.querySelector("[data-answer=back], [data-answer=later]")?.click();
});
card.addEventListener("close", showCard);

onChange((before) => {
  const changed = (name) => state[name] && state[name] !== before[name];
  showCard();
  if (changed("seat")) showColumn();
  // A screen that only follows a camera is left on the sheet, where its player is about to choose.
  const newDice = changed("dice") && state.camera === "none";
  const cheer = changed("news") && felt.querySelector(".great");
  const propped = (isFilming() || document.body.matches(".hosted")) && changed("moves");
  if (newDice || cheer || propped || changed("question") || state.finished > before.finished) showFelt();
  if (changed("news") && state.undone && !dialog.open) tell(state.undone);
  if (changed("rematch")) goTo(`/games/${state.rematch}`);
  holdTapsIfMoved();
});
document.addEventListener("changing", () => (sheetTop = sheet.getBoundingClientRect().top));
document.addEventListener("gone", () => location.reload()); // the page itself then says why
addEventListener("resize", showColumn);
document.addEventListener("filming", showFelt);
document.addEventListener("trouble", showFelt);
showCard();
showColumn();
