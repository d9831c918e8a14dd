// Photos wait in a queue. A turn's first is taken unasked; only the players know whether it has another throw.

import { on, request, tell, text } from "./page.js";
import { onPhotos } from "./picking.js";
import { address, onChange, show, state, whenIdle } from "./table.js";

const LARGEST = 64_000_000; // bytes: past the server's limit, an upload is cut off with no reason given
const COMES_LATER = ["no_throws_left", "story_due", "unreachable", "too_busy", "too_fast"];

let waiting = [];
let reading = false;
let turnsTaken = 0; // how many turns had been played when the last photo was read

function showQueue() {
  document.getElementById("queue").hidden = !reading && !waiting.length;
  document.getElementById("queued").textContent = reading ? text("reading") : text("waiting", { count: waiting.length });
  document.getElementById("next-photo").parentElement.hidden = reading;
}

async function upload(photo) {
  if (photo.size > LARGEST) return tell(text("too_large", { name: photo.name }));
  try {
    show(await request("POST", `${address}/photos?follows=${state.moves}`, photo));
  } catch (refusal) {
    if (COMES_LATER.includes(refusal.code)) waiting.unshift(photo);
    tell(refusal.code === "no_throws_left" ? text("box_first") : `${photo.name}: ${refusal.message}`);
  }
}

async function readNext() {
  if (reading || !waiting.length) return;
  const photo = waiting.shift();
  reading = true;
  turnsTaken = Number(state.turns);
  showQueue();
  await whenIdle(() => upload(photo));
  reading = false;
  showQueue();
}

onPhotos((photos) => {
  const isFirst = !waiting.length;
  waiting.push(...photos);
  showQueue();
  if (isFirst) readNext();
});
on("click", "#next-photo", readNext);
on("click", "#drop-photos", () => {
  waiting = [];
  showQueue();
});
onChange(() => {
  if (state.wantsDice === "1" && Number(state.turns) > turnsTaken) readNext();
});
addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
