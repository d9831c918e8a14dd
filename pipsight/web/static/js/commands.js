// Taps and keys become commands to the table. Whatever has `data-command` sends it.

import { dialog, redrawDialog } from "./dialog.js";
import { dropDraft } from "./drafts.js";
import { newName, on, request, tell } from "./page.js";
import { address, onChange, show, state } from "./stream.js";

const DOUBLE_TAP = 450; // milliseconds
const FINGER = 30; // pixels

let inTurn = Promise.resolve();
let lastTap;
let unanswered = null; // a command that may or may not have arrived

/** Runs `act` once all that this device sent before has been answered and shown. */
export function whenIdle(act) {
  const done = inTurn.then(act);
  inTurn = done.catch(() => {});
  return done;
}

const hasArrived = ({ id }) => state.commands.split(" ").includes(id);

/**
 * `follows` is the number of moves that the player saw: if more have been made, the command is refused.
 * One that got no answer keeps its name when it is given again, so that it cannot count twice.
 */
export async function send(command, follows = state.moves) {
  const asked = JSON.stringify(command);
  const sent = unanswered?.asked === asked ? unanswered : { asked, id: newName() };
  unanswered = null;
  try {
    show(await request("POST", `${address}/commands`, { ...command, follows: Number(follows), id: sent.id }, 20));
  } catch (refusal) {
    if (refusal.code === "unreachable" && hasArrived(sent)) return;
    if (refusal.code === "unreachable") unanswered = sent;
    throw refusal;
  }
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  return "number" in field.dataset ? Number(field.value) || null : field.value;
}

/** A command from the dialog closes it, unless it has `data-stay`. */
async function obey(element) {
  const form = element.closest("form");
  const typed = [...(form?.querySelectorAll("[name]") ?? [])].map((field) => [field.name, valueOf(field)]);
  const command = { ...Object.fromEntries(typed), ...JSON.parse(element.dataset.command) };
  const follows = element.closest("[data-moves]")?.dataset.moves ?? state.moves;
  const closes = dialog.contains(element) && !("stay" in element.dataset);
  try {
    await whenIdle(() => send(command, follows));
  } catch (refusal) {
    if (element.matches("[name]")) form.reset();
    if (closes && refusal.code === "view_stale") dialog.close();
    throw refusal;
  }
  if (form?.dataset.draft) dropDraft(form);
  if (closes) dialog.close();
  else await redrawDialog();
}

/** The first tap changes what lies under the finger, so a second must not reach it. */
function swallowDoubleTap(event) {
  if (!event.detail) return;
  const again = lastTap && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP;
  const near = again && Math.hypot(event.screenX - lastTap.screenX, event.screenY - lastTap.screenY) < FINGER;
  if (near && (event.detail > 1 || matchMedia("(hover: none)").matches)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = event.target.closest("button[data-command], [data-open], #next-photo, .last-tap > *") ? event : null;
  }
}

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("input, select")) return;
  const activates = ["Enter", " "].includes(event.key) && event.target.matches("button, a, summary");
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const buttons = (document.querySelector("dialog[open]") ?? document).querySelectorAll("[data-key]");
  const button = [...buttons].find((each) => each.dataset.key === key && (each.closest("dialog")?.open ?? true));
  if (button && !activates) {
    event.preventDefault();
    letGo(event.target);
    button.click();
  }
}

/** Left in focus, a button would take the Space and Enter that are meant for the game. Only Tab gives it them. */
function letGo(target) {
  if (!target.closest?.("dialog")) target.closest?.("button, summary")?.blur();
}

document.addEventListener("click", swallowDoubleTap, { capture: true });
document.addEventListener("click", (event) => event.detail && letGo(event.target), { capture: true });
document.addEventListener("keydown", pressKey);
on("click", "button[data-command]", obey);
on("change", "[name][data-command]", obey);
on("submit", "form[data-command]", obey);

onChange((before) => {
  if (unanswered && hasArrived(unanswered)) {
    unanswered = null;
    tell("");
    document.dispatchEvent(new Event("arrived"));
  }
  if (before.moves === state.moves) return;
  const about = dialog.open && dialog.firstElementChild.dataset.dice;
  if (about && about !== state.dice) dialog.close();
  else redrawDialog();
});
