// The overlay for a stream. Each time that it connects, the server gives it the table's newest game.

import { connect, onChange, state } from "./stream.js";

onChange((before) => state.rematch && state.rematch !== before.rematch && connect());
document.addEventListener("gone", () => document.getElementById("overlay").replaceChildren());
