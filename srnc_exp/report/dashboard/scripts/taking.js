// Taking things away: files to save and commands to copy.

import { el } from "dom.js";
import { button } from "parts.js";

const { document, getSelection } = globalThis;

// `content` is called only on a click, since a table of every run takes a moment to write.
export function download(text, name, content, enabled = true) {
  const save = async () => {
    const href = URL.createObjectURL(new Blob([await content()]));
    el("a", { href, download: typeof name === "function" ? name() : name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button(text, save, enabled);
}

// A leading apostrophe keeps a spreadsheet from running a text, as in predictions.csv.
function csvField(value) {
  const text = String(value ?? "");
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) && !Number.isFinite(Number(text))
    ? `'${text}`
    : text;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export const csv = (rows) => rows.map((row) => `${row.map(csvField).join(",")}\r\n`).join("");

export const shellWord = (word) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;

export function command(text, enabled = true) {
  const copy = async (event) => {
    getSelection().selectAllChildren(event.target.previousSibling);
    try {
      await navigator.clipboard.writeText(text);
      say("Copied.");
    } catch { // a page served over plain HTTP has no clipboard
      say("Selected. Press Ctrl+C or ⌘C to copy it.");
    }
  };
  return el("div", { class: "command" }, el("pre", {}, text), button("Copy", copy, enabled));
}

function say(message) {
  const line = document.getElementById("said");
  line.textContent = message;
  setTimeout(() => line.textContent = "", 3000);
}
