// Tapping the faces of a roll, after marking any that were kept. The last tap sends it.

import { isFilming } from "./camera.js";
import { send, whenIdle } from "./commands.js";
import { showDialog } from "./dialog.js";
import { on, tell, text } from "./page.js";
import { onChange, state } from "./stream.js";

const [keypad, draft, unfold] = ["keypad", "draft", "unfold"].map((id) => document.getElementById(id));
const slots = [...draft.children];
const blank = draft.querySelector(".face");
let tapped = [];
let kept = new Set(); // slots
let unfolded = false;

export const keptFaces = () => [...kept].map((slot) => Number(state.keepable[slot])).sort();

function drawSlot(button, face, { keepable, marked }) {
  button.replaceChildren((keypad.querySelector(`[data-face="${face}"] .face`) ?? blank).cloneNode(true));
  button.disabled = !keepable;
  button.setAttribute("aria-pressed", marked);
  button.setAttribute("aria-label", keepable ? text("keep_die", { face }) : (face ?? "–"));
}

function whatToTap(dice) {
  if (kept.size) return text("tap_rest", { dice });
  return state.keepable ? text("tap_or_keep", { dice }) : text("tap_all", { dice });
}

function draw() {
  const watched = state.camera !== "none" || isFilming();
  const computer = state.computer === "1";
  const [dice, rest] = [slots.length - kept.size, [...tapped]];
  slots.forEach((button, slot) => {
    const marked = kept.has(slot);
    const keepable = Boolean(state.keepable) && !tapped.length;
    drawSlot(button, marked || keepable ? state.keepable[slot] : rest.shift(), { keepable, marked });
  });
  unfolded &&= watched;
  unfold.hidden = !watched;
  unfold.setAttribute("aria-expanded", unfolded);
  document.body.classList.toggle("folded", watched && !unfolded && !tapped.length);
  draft.hidden = computer || (!tapped.length && !state.keepable);
  for (const key of keypad.querySelectorAll("[data-face]")) key.disabled = computer;
  keypad.classList.toggle("last-tap", tapped.length === dice - 1);
  document.getElementById("erase").disabled = !tapped.length;
  document.getElementById("typed").textContent = tapped.join(" ");
  document.getElementById("keypad-title").textContent = computer ? text("computer_plays") : whatToTap(dice);
}

function askWhoseThrow(roll) {
  const question = document.getElementById("extra-throw").content.cloneNode(true);
  question.firstElementChild.dataset.moves = state.moves;
  for (const button of question.querySelectorAll("[data-command]")) {
    button.dataset.command = JSON.stringify({ ...JSON.parse(button.dataset.command), faces: roll });
  }
  showDialog(question);
}

async function tap(face) {
  tapped.push(face);
  if (tapped.length + kept.size < slots.length) return draw();
  const [faces, marked, keep] = [tapped, kept, keptFaces()];
  [tapped, kept, unfolded] = [[], new Set(), false];
  try {
    await send({ do: "enter", faces, kept: keep.length ? keep : null });
  } catch (refusal) {
    if (refusal.code === "no_throws_left") return askWhoseThrow(faces);
    if (refusal.code === "unreachable") [tapped, kept, unfolded] = [faces.slice(0, -1), marked, true];
    throw refusal;
  } finally {
    draw();
  }
}

const onTap = (selector, act) => on("click", selector, (button) => whenIdle(() => act(button)));

onTap("[data-face]", (button) => tap(Number(button.dataset.face)));
onTap("[data-slot]", (button) => {
  const slot = Number(button.dataset.slot);
  if (!kept.delete(slot) && kept.size < slots.length - 1) kept.add(slot);
  document.dispatchEvent(new Event("kept"));
  draw();
});
onTap("#erase", () => {
  tapped.pop();
  draw();
});
onTap("#unfold", () => {
  [unfolded, tapped] = [!unfolded, []];
  draw();
});

// Taps belong to one throw of one player. Under a camera, though, they are meant to replace its reading.
onChange((before) => {
  const changed = (name) => state[name] !== before[name];
  const overtaken = state.camera !== "on" && (changed("dice") || changed("roll"));
  if (changed("turns") || changed("seat")) {
    tapped = [];
  } else if (overtaken && tapped.length) {
    tapped = [];
    if (!state.undone) tell(text("overtaken"));
  }
  if (["keepable", "roll", "turns", "seat"].some(changed)) kept.clear();
  draw();
});
document.addEventListener("filming", draw);
document.addEventListener("arrived", () => (tapped = []));
draw();
