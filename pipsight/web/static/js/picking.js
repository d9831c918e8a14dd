// Photos that are taken, chosen or dropped on the page.

import { on } from "./page.js";

export function onPhotos(take) {
  const input = document.getElementById("photos");
  const byName = new Intl.Collator(undefined, { numeric: true });
  const hand = (files) => {
    const photos = [...files].filter((file) => !file.name.startsWith("."));
    if (photos.length) take(photos.sort((one, other) => byName.compare(one.name, other.name)));
  };
  on("click", "#take-photo", () => input.click());
  input.addEventListener("change", () => {
    hand(input.files);
    input.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") hand(event.dataTransfer.files);
    });
  }
}
