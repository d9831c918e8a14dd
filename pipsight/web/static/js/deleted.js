// The page of deleted games.

import { on, request } from "./page.js";

on("click", "[data-bin]", async (button) => {
  if (button.dataset.question && !confirm(button.dataset.question)) return;
  await request("POST", `/deleted/${button.dataset.bin}`, { ids: JSON.parse(button.closest("li").dataset.ids) });
  location.reload();
});
