// Shows what Pipsight makes of the sample photo, or of the visitor's own.

import { parsed } from "./markup.js";
import { request, text } from "./page.js";
import { onPhotos } from "./picking.js";

const result = document.getElementById("tried");
let newest;

async function show(photo) {
  newest = photo;
  result.textContent = text("reading");
  const answer = await request("POST", "/try", photo).then(parsed, (refusal) => refusal.message);
  if (photo === newest) result.replaceChildren(answer);
}

onPhotos(([photo]) => show(photo));
const sample = await (await fetch("/static/sample.jpg")).blob();
if (!newest) show(sample);
