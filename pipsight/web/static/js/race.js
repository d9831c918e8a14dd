// The chart of winning chances takes a moment to work out, so the review does not wait for it.

import { Refusal, request } from "./page.js";

const place = document.querySelector("[data-race]");
try {
  // The server has escaped all that users wrote.
  if (place) place.innerHTML = await request("GET", place.dataset.race);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  place.textContent = error.message;
}
