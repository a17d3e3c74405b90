// Follows `srnc-exp report --watch`, through the scripts that dashboard/live.py writes.

import { data, load } from "data.js";
import { el } from "dom.js";

const { document } = globalThis;
const [PAUSE, SILENCE] = [1500, 8000]; // milliseconds
let heard = { beat: null, at: Date.now() };
export let watching = "";
export let hasEnded = false;

function run(name) {
  const { nonce } = document.querySelector("script[nonce]");
  return new Promise((resolve) => {
    const end = (event) => {
      event.target.remove();
      resolve(event.type === "load");
    };
    document.head.append(
      el("script", { src: `${name}?${Date.now()}`, nonce, onload: end, onerror: end }),
    );
  });
}

export async function follow() {
  const before = [data.written, watching].join();
  const newest = await run("live.js") && globalThis.liveWritten;
  if (newest && newest !== data.written && await run("live-data.js")) {
    await load(globalThis.liveData);
  }
  if (await run("live-beat.js") && globalThis.liveBeat !== heard.beat) {
    heard = { beat: globalThis.liveBeat, at: Date.now() };
  }
  hasEnded = !newest || Date.now() - heard.at > SILENCE;
  watching = hasEnded
    ? "The watch has ended, so this page is no longer current."
    : "Following --watch.";
  if ([data.written, watching].join() !== before) dispatchEvent(new Event("stale"));
  setTimeout(follow, PAUSE);
}
