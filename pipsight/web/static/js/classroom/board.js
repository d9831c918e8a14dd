// The teacher's board, which asks for itself again every second.

import "../computer.js";
import { dialog } from "../dialog.js";
import { morph, parsed } from "../markup.js";
import { on, request } from "../page.js";

const EVERY = 1000; // milliseconds
let asked = 0;

async function redraw() {
  const mine = (asked += 1);
  try {
    const html = await request("GET", location.href, undefined, 10);
    if (mine === asked) morph(document.getElementById("board"), parsed(html).getElementById("board"));
  } catch (refusal) {
    if (["lesson_missing", "key_needed"].includes(refusal.code)) location.reload(); // the page itself then says why
    document.getElementById("offline").hidden = false;
  }
}

async function follow() {
  if (!document.hidden) await redraw();
  setTimeout(follow, EVERY);
}

on("click", "[data-hold]", async (button) => {
  await request("POST", location.pathname, { held: button.dataset.hold || null });
  await redraw();
});

on("submit", "#attendance", async (form) => {
  const absent = [...form.querySelectorAll("input:not(:checked)")].map((pupil) => JSON.parse(pupil.value));
  await request("POST", location.pathname, { held: null, absent });
  dialog.close();
  await redraw();
});

document.addEventListener("computer", redraw);
setTimeout(follow, EVERY);
