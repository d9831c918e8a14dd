// What every page needs: texts, requests, messages and the one dialog.

const texts = JSON.parse(document.body.dataset.texts);
const toast = document.getElementById("toast");
let toastTimer;

export const dialog = document.getElementById("dialog");

export function text(key, details = {}) {
  return texts[key].replace(/\{(\w+)\}/g, (_, name) => details[name]);
}

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** Sends a Blob as it is and anything else as JSON. Gives the answer's JSON or text, or throws a Refusal. */
export async function request(method, address, body, seconds = 60) {
  const raw = body === undefined || body instanceof Blob;
  let response, answer;
  try {
    response = await fetch(address, {
      method,
      body: raw ? body : JSON.stringify(body),
      headers: raw ? {} : { "Content-Type": "application/json" },
      signal: AbortSignal.timeout?.(1000 * seconds),
    });
    const isJson = response.status !== 204 && response.headers.get("Content-Type")?.includes("json");
    answer = await (isJson ? response.json() : response.text());
  } catch {
    throw new Refusal({ code: "unreachable", message: text("unreachable") });
  }
  if (!response.ok) throw new Refusal(answer.message ? answer : { code: "failed", message: text("failed") });
  return answer;
}

export function tell(message) {
  // An open dialog lies above everything that is not inside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(toast);
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 3000 + 60 * message.length);
}

/** Calls `act` with the element whenever one that matches is the target of such an event, and shows any refusal. */
export function on(type, selector, act) {
  document.addEventListener(type, async (event) => {
    const element = event.target.closest?.(selector);
    if (!element) return;
    if (type === "submit") event.preventDefault();
    try {
      await act(element, event);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const place = element.querySelector(".complaint");
      if (place) place.textContent = error.message;
      else tell(error.message);
    }
  });
}

/** The markup is the server's, which has escaped all that users wrote. */
export function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function showDialog(content) {
  toast.textContent = "";
  document.body.append(toast);
  dialog.replaceChildren(content);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
  dialog.dispatchEvent(new Event("shown"));
}

export function print(address) {
  const sheet = open(address);
  sheet?.addEventListener("load", () => sheet.print());
}

/** A setting of this device, or of this tab. A browser may refuse to keep any. */
export function setting(name, storage = "localStorage") {
  let value = null;
  try {
    value = window[storage].getItem(name);
  } catch {}
  return {
    get: () => value,
    set(next) {
      value = next;
      try {
        window[storage].setItem(name, next);
      } catch {}
    },
  };
}

on("click", "[data-open]", async (opener) => showDialog(parsed(await request("GET", opener.dataset.open))));
on("click", "[data-close]", () => dialog.close());
on("click", "[data-print]", (button) => print(button.dataset.print));
dialog.addEventListener("close", () => document.body.append(toast));
