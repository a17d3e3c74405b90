// Follows `srnc-exp report --watch`, through the two scripts that dashboard/live.py writes.

import { data, load } from "data.js";
import { el } from "dom.js";

const { document } = globalThis;
const PAUSE = 1500; // milliseconds
export let watching = "";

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
  watching = newest ? "Following --watch." : "The watch has ended. Reload for the latest.";
  if ([data.written, watching].join() !== before) dispatchEvent(new Event("stale"));
  setTimeout(follow, PAUSE);
}
