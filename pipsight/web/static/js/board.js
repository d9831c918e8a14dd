// The board's values follow each change. Its address holds the position, so a reload or a link shows the same.

import { morph, parsed } from "./markup.js";
import { on, request } from "./page.js";

let newest;

on("change", "#board", async (board) => {
  const address = (newest = `${board.getAttribute("action")}?${new URLSearchParams(new FormData(board))}`);
  const html = await request("GET", address);
  if (address !== newest) return;
  morph(board, parsed(html).querySelector("#board"));
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("a[lang]")) link.href = `${address}&lang=${link.lang}`;
});

on("change", "[data-reloads]", (form) => form.submit());

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.altKey || event.ctrlKey || event.metaKey) return;
  document.querySelector(`a[data-key="${CSS.escape(event.key)}"]`)?.click();
});
