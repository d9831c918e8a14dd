// The page's one dialog, which the server draws.

import { showDraft } from "./drafts.js";
import { morph, parsed } from "./markup.js";
import { on, request, tell } from "./page.js";

export const dialog = document.getElementById("dialog");
let source = null; // the address of what it shows
let asked = 0;

/** Forms that match go back to what the server drew, or to their drafts. */
function shown(forms) {
  dialog.querySelectorAll(forms).forEach(showDraft);
  dialog.dispatchEvent(new Event("shown"));
}

export function showDialog(content, from = null) {
  source = from;
  asked += 1;
  dialog.replaceChildren(content);
  if (!dialog.open) dialog.showModal();
  tell("");
  dialog.querySelector("h2").focus();
  shown("form");
}

export async function openDialog(address) {
  showDialog(parsed(await request("GET", address)), address);
}

/** Brings it up to date in place, with what is typed in it. */
export async function redrawDialog() {
  if (!dialog.open || !source) return;
  const mine = (asked += 1);
  const html = await request("GET", source).catch(() => null);
  if (!html || mine !== asked) return;
  morph(dialog.firstElementChild, parsed(html).firstElementChild);
  shown("form[data-draft], form:has([data-stay])");
}

on("click", "[data-open]", (opener) => openDialog(opener.dataset.open));
on("click", "[data-close]", () => dialog.close());
dialog.addEventListener("close", () => dialog.contains(document.getElementById("toast")) && tell(document.getElementById("toast").textContent));
