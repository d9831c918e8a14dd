// Puts the server's markup on the page.

import { Idiomorph } from "../vendor/idiomorph/idiomorph.esm.js";

/** The server has escaped all that users wrote. */
export function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** Changes an element into another in place, so that focus, scrolling, typing and opened details stay. */
export function morph(shown, wanted) {
  const callbacks = { beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh), beforeAttributeUpdated: (name) => name !== "open" };
  Idiomorph.morph(shown, wanted, { ignoreActiveValue: true, callbacks });
}
