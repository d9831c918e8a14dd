// The simple view of this device: large dice and the move, with no costs or percentages.

import { menuSwitch } from "./switches.js";

const simple = menuSwitch("simple", (on) => document.body.classList.toggle("simple", on));

document.addEventListener("keydown", (event) => {
  const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select"));
  if (plain && event.key.toLowerCase() === "s") simple.flip();
});
if (new URLSearchParams(location.search).has("simple") && !simple.isOn()) simple.flip();
document.body.classList.toggle("simple", simple.isOn());
