// What only the person at the computer has: its camera's picture and choices, letting phones join, and quitting.

import { dialog, redrawDialog } from "./dialog.js";
import { on, request, text } from "./page.js";

const SMALLEST_PART = 0.1; // of the picture's side; a shorter drag is an unsteady click

export const wish = (camera) => request("POST", "/camera", camera);

const changed = () => document.dispatchEvent(new Event("computer"));

/** A picture that nobody sees gives its connection back, and in the end lets the camera go. */
export function showPreview(picture, wanted) {
  const shown = wanted && !document.hidden;
  if (shown && !picture.hasAttribute("src")) picture.src = `/camera/preview?at=${Date.now()}`;
  if (!shown) picture.removeAttribute("src");
  picture.hidden = !wanted;
}

/** Where a pointer is on the picture itself, which lies in the middle of its box, as shares of its sides. */
function shareAt(picture, { clientX, clientY }) {
  const box = picture.getBoundingClientRect();
  const scale = Math.min(box.width / picture.naturalWidth, box.height / picture.naturalHeight);
  const across = 0.5 + (clientX - box.left - box.width / 2) / (scale * picture.naturalWidth);
  const down = 0.5 + (clientY - box.top - box.height / 2) / (scale * picture.naturalHeight);
  return [across, down].map((share) => Math.min(1, Math.max(0, share)));
}

on("pointerdown", "#preview", async (picture, down) => {
  down.preventDefault();
  const frame = picture.parentElement.appendChild(Object.assign(document.createElement("div"), { className: "dragged" }));
  const follow = ({ clientX, clientY }) => {
    const { left, top } = picture.parentElement.getBoundingClientRect();
    const [x, y] = [Math.min(clientX, down.clientX) - left, Math.min(clientY, down.clientY) - top];
    const [width, height] = [Math.abs(clientX - down.clientX), Math.abs(clientY - down.clientY)];
    Object.assign(frame.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  };
  addEventListener("pointermove", follow);
  const up = await new Promise((done) => ["pointerup", "pointercancel"].forEach((type) => addEventListener(type, done, { once: true })));
  removeEventListener("pointermove", follow);
  frame.remove();
  const [from, to] = [shareAt(picture, down), shareAt(picture, up)];
  const dragged = up.type === "pointerup" && from.every((share, side) => Math.abs(share - to[side]) >= SMALLEST_PART);
  if (dragged) await wish({ area: [...from, ...to] });
  changed();
});

on("click", "button[data-camera]", async (button) => {
  await wish(JSON.parse(button.dataset.camera));
  changed();
});
on("change", "select[data-camera]", async ({ value }) => {
  await wish({ number: Number(value), filming: true });
  changed();
});
on("click", "[data-phones]", async (button) => {
  await request("POST", "/phones", { on: button.getAttribute("aria-pressed") !== "true" });
  changed();
});
on("click", "[data-shut-out]", async ({ dataset }) => {
  if (!confirm(dataset.question)) return;
  await request("POST", `/games/${dataset.shutOut}/shut-out`);
  changed();
});
on("click", "[data-demo]", async () => location.assign((await request("POST", "/demo")).go));
on("click", "[data-quit]", async () => {
  await request("POST", "/quit");
  dialog.close();
  const farewell = Object.assign(document.createElement("h1"), { className: "farewell", textContent: text("quit") });
  for (const part of document.body.children) part.hidden = true;
  document.body.append(farewell);
});
document.addEventListener("computer", redrawDialog);
