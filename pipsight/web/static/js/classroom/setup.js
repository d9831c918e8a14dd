// Setting up a lesson. The server reads the list and seats the class; the teacher then moves pupils by tapping.

import { dropDraft, showDraft } from "../drafts.js";
import { parsed } from "../markup.js";
import { on, request } from "../page.js";
import "../teacher.js";

const TYPING = 250; // milliseconds

const form = document.getElementById("lesson");
const fields = form.elements;
const chosen = () => form.querySelector(".pupil[aria-pressed=true]");
let seated = Promise.resolve();
let asked = 0;

/** Only the newest wish is shown, and a lesson is not started before it is. */
function seat({ shuffle = false, after = 0 } = {}) {
  const mine = (asked += 1);
  seated = (async () => {
    await new Promise((done) => setTimeout(done, after));
    if (mine !== asked) return;
    const html = await request("POST", "/lessons/seating", { pupils: fields.pupils.value, size: Number(fields.size.value), shuffle });
    if (mine === asked) document.getElementById("seating").replaceWith(parsed(html));
  })();
  return seated;
}

function showGame() {
  const { talks, columns } = fields.game.selectedOptions[0].dataset;
  document.getElementById("texts").hidden = talks === "0";
  document.getElementById("forced").hidden = fields.forced.disabled = columns === "1";
}

function moved(pupil) {
  pupil.setAttribute("aria-pressed", "false");
  pupil.focus();
  form.querySelector(".complaint").replaceChildren();
}

on("input", "[name=pupils]", () => seat({ after: TYPING }));
on("change", "[name=size]", () => seat());
on("change", "[name=game]", showGame);
on("click", "#shuffle", () => seat({ shuffle: true }));

on("click", ".pupil", (pupil) => {
  const first = chosen();
  if (!first) return pupil.setAttribute("aria-pressed", "true");
  const place = document.createComment("");
  first.after(place);
  if (first !== pupil) pupil.replaceWith(first);
  place.replaceWith(pupil);
  moved(first);
});

on("click", ".place", (place) => {
  const pupil = chosen();
  if (!pupil) return;
  place.parentElement.lastElementChild.before(pupil);
  moved(pupil);
});

on("submit", "#lesson", async () => {
  const button = form.querySelector(".button.big");
  button.disabled = true;
  try {
    await seated;
    const { go } = await request("POST", "/lessons", {
      title: fields.title.value.trim() || fields.title.placeholder,
      game: fields.game.value,
      forced: fields.forced.checked && !fields.forced.disabled,
      tables: [...form.querySelectorAll(".table")].map((table) => [...table.querySelectorAll(".pupil")].map((pupil) => pupil.textContent)),
    });
    dropDraft(form);
    location.assign(go);
  } catch (error) {
    button.disabled = false;
    throw error;
  }
});

on("click", "[data-delete]", async (button) => {
  if (!confirm(button.dataset.question)) return;
  await request("DELETE", button.dataset.delete);
  location.reload();
});

addEventListener("pageshow", (event) => event.persisted && location.reload());
showDraft(form);
showGame();
seat().catch(() => {});
