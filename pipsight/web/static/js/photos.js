// Photos wait in a queue. A turn's first is taken unasked; only the players know whether it has another throw.

import { whenIdle } from "./commands.js";
import { keptFaces } from "./keypad.js";
import { newName, on, request, text } from "./page.js";
import { onPhotos } from "./picking.js";
import { address, onChange, show, state } from "./stream.js";

const LARGEST = 64_000_000; // bytes: past the server's limit, an upload is cut off with no reason given
const COMES_LATER = ["no_throws_left", "story_due"];
const UNANSWERED = ["unreachable", "failed"];

const [queue, trouble, queued, next, drop] = ["queue", "photo-trouble", "queued", "next-photo", "drop-photos"].map((id) =>
  document.getElementById(id),
);
let waiting = []; // a refused photo stays first, with its `refusal`, until the players have dealt with it
let reading = false;
let turnsTaken = 0; // how many turns had been played when the last photo was read

const isRefused = (photo) => Boolean(photo?.refusal) && !COMES_LATER.includes(photo.refusal.code);
// The same file would fail again, unless it never arrived, or dice have been marked as kept since.
const needsRetake = () => isRefused(waiting[0]) && !UNANSWERED.includes(waiting[0].refusal.code) && (waiting[0].query?.get("kept") ?? "") === keptFaces().join("");

function showQueue() {
  const refusal = reading ? null : waiting[0]?.refusal;
  const refused = isRefused(waiting[0]);
  const count = waiting.length - refused;
  queue.hidden = !waiting.length;
  trouble.textContent = !refusal ? "" : refusal.code === "no_throws_left" ? text("box_first") : `${waiting[0].file.name}: ${refusal.message}`;
  queued.textContent = reading ? text("reading") : count ? text("waiting", { count }) : "";
  next.textContent = !refused ? text("next_photo") : needsRetake() ? text("retake") : text("try_again");
  if (needsRetake()) next.dataset.photo = "take";
  else delete next.dataset.photo;
  drop.textContent = refused ? text("drop_photo", { file: waiting[0].file.name }) : text("drop_photos");
  next.parentElement.hidden = reading;
  document.body.classList.toggle("photo-refused", refused);
  if (refusal) document.dispatchEvent(new Event("trouble"));
}

async function upload(photo) {
  const { file } = photo;
  if (file.size > LARGEST) throw { code: "too_large", message: text("too_large") };
  // If no answer came, it may have counted. The same question again cannot count twice, even after a restart.
  if (!UNANSWERED.includes(photo.refusal?.code)) {
    photo.query = new URLSearchParams({ photo: photo.name, follows: state.moves, kept: keptFaces().join("") });
  }
  show(await request("POST", `${address}/photos?${photo.query}`, file));
}

async function readNext() {
  const [photo] = waiting;
  if (reading || !photo) return;
  reading = true;
  turnsTaken = Number(state.turns);
  showQueue();
  try {
    await whenIdle(() => upload(photo));
    waiting.shift();
  } catch (refusal) {
    photo.refusal = refusal;
  }
  reading = false;
  showQueue();
}

onPhotos((files) => {
  const photos = files.map((file) => ({ file, name: newName() }));
  const retaken = !reading && isRefused(waiting[0]);
  if (retaken) waiting.splice(0, 1, ...photos);
  else waiting.push(...photos);
  showQueue();
  if (waiting[0] === photos[0]) readNext();
});
on("click", "#next-photo:not([data-photo])", readNext);
document.addEventListener("kept", showQueue);
on("click", "#drop-photos", () => {
  waiting = isRefused(waiting[0]) ? waiting.slice(1) : [];
  showQueue();
});
onChange((before) => {
  const moved = ["dice", "roll", "turns"].some((name) => state[name] !== before[name]);
  if (moved && !reading && isRefused(waiting[0]) && waiting[0].refusal.code === "photo_short") {
    waiting.shift(); // its throw was given in another way, and it must not pass to the next one
    showQueue();
  }
  if (state.wantsDice === "1" && Number(state.turns) > turnsTaken && !isRefused(waiting[0])) readNext();
});
addEventListener("beforeunload", (event) => waiting.some((photo) => !isRefused(photo)) && event.preventDefault());
