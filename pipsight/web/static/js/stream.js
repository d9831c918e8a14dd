// The table as the server draws it, kept up to date on this page.

import { morph, parsed } from "./markup.js";

const SILENCE = 12_000; // milliseconds; the server speaks three times in this
const RETRY = 1000;
const LONG_AWAY = 10; // retries, after which the page says what else may have happened

export const address = location.pathname.match(/.*\/games\/[^/]+/)[0];
export const state = document.getElementById("state").dataset;

const listeners = [];
let stream, watchdog;
let [newest, failures] = [0, 0];

/** Calls `listen` after each change, with the state before it. */
export function onChange(listen) {
  listeners.push(listen);
}

export function show({ serial, html }) {
  if (!html || serial <= newest) return;
  newest = serial;
  const before = { ...state };
  document.dispatchEvent(new Event("changing"));
  for (const region of [...parsed(html).children]) morph(document.getElementById(region.id), region);
  for (const listen of listeners) listen(before);
}

/** A script cannot tell a new certificate or address from a computer that is off, so a long silence names both. */
function showOffline() {
  document.getElementById("offline")?.toggleAttribute("hidden", !failures);
  document.getElementById("scan-again")?.toggleAttribute("hidden", failures < LONG_AWAY);
  document.dispatchEvent(new CustomEvent("contact", { detail: !failures }));
}

function reconnectIn(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, milliseconds);
}

/** A phone may kill a stream without a word, so silence counts as an error. A hidden tab gives its connection back. */
export function connect() {
  stream?.close();
  if (document.hidden) return;
  const events = `${location.pathname}/events?lang=${document.documentElement.lang}`;
  stream = new EventSource(events);
  stream.onopen = () => (newest = 0);
  stream.onmessage = (event) => {
    failures = 0;
    showOffline();
    reconnectIn(SILENCE);
    show(JSON.parse(event.data));
  };
  stream.onerror = async () => {
    stream.close();
    failures += 1;
    showOffline();
    reconnectIn(RETRY);
    const answer = await fetch(events).catch(() => null);
    answer?.body?.cancel();
    if ([401, 404].includes(answer?.status)) document.dispatchEvent(new Event("gone"));
  };
  reconnectIn(SILENCE);
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", () => stream?.close());
connect();
