// Small pieces that several views share.

import { address, choose } from "address.js";
import { el } from "dom.js";

const PAGE_SIZE = 100;

export const fixed = (value) => Number.isFinite(value) ? value.toFixed(1).replace("-", "−") : "";
// Two metrics are no percentages, and need more digits.
export const score = (value, metric) =>
  ["nll", "brier"].includes(metric) && Number.isFinite(value) ? value.toFixed(3) : fixed(value);
export const brief = (value) =>
  typeof value === "number" ? String(Number(value.toPrecision(4))) : String(value ?? "");
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const heading = (...children) => el("h1", { tabindex: -1 }, children);
export const lead = (...children) => el("p", { class: "lead" }, children);
export const legend = (...children) => el("p", { class: "legend" }, children);
export const controls = (...children) => el("div", { class: "controls" }, children);
export const badge = (status) => el("span", { class: `badge ${status}` }, status);
export const alerts = (texts, kind) =>
  el("div", {}, texts.filter(Boolean).map((text) => el("p", { class: `alert ${kind}` }, text)));

// Not `disabled`, which would drop the keyboard's focus from the button that was just pressed.
export const button = (text, act, enabled = true) =>
  el("button", { onclick: enabled ? act : null, "aria-disabled": !enabled && "true" }, text);

export const card = (title, ...children) =>
  el("section", { key: title }, el("h2", {}, title), el("div", { class: "card" }, children));

export const pairs = (entries) =>
  el("dl", {}, entries.map(([name, text]) => [el("dt", {}, name), el("dd", {}, text)]));

export const scrolling = (...children) => el("div", { class: "scroll", tabindex: 0 }, children);

// A heading is its content, or a th of the caller's own. So is a row, with a tr.
export function grid(header, rows, kind = "") {
  const head = header.map((own) => own.nodeName === "TH" ? own : el("th", {}, own));
  const body = rows.map((cells) => Array.isArray(cells) ? row(cells) : cells);
  const parts = [el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)];
  return scrolling(el("table", { class: `sheet ${kind}` }, parts));
}

export const row = (cells, key) => el("tr", { key }, cells.map((cell) => el("td", {}, cell)));

// A choice among [value, text] pairs, kept in the address under `name`. The first is the default.
export function menu(label, name, options) {
  const chosen = address().state[name];
  const value = options.some(([own]) => own === chosen) ? chosen : options[0][0];
  const onchange = (event) => choose({ [name]: event.target.value, page: "" });
  const items = options.map(([value, text]) => el("option", { value }, text));
  return el("select", { "aria-label": label, value, onchange }, items);
}

export function field(label, name, placeholder, type = "search") {
  const oninput = (event) => choose({ [name]: event.target.value, page: "" });
  const value = address().state[name] ?? "";
  return el("input", { type, value, placeholder, "aria-label": label, oninput });
}

// The page of `items` that the address names, and the controls that turn it.
export function paged(items) {
  const last = Math.max(0, Math.ceil(items.length / PAGE_SIZE) - 1);
  const page = Math.min(last, Math.max(0, parseInt(address().state.page) || 0));
  const start = page * PAGE_SIZE;
  const shown = items.slice(start, start + PAGE_SIZE);
  const range = items.length ? `${start + 1}–${start + shown.length} of ${items.length}` : "None";
  return [shown, [
    el("span", { class: "range", role: "status" }, range),
    last > 0 && button("Previous", () => choose({ page: page - 1 }), page > 0),
    last > 0 && button("Next", () => choose({ page: page + 1 }), page < last),
  ]];
}

export const missing = (what, name) => [
  heading(`No such ${what}`),
  lead(
    el("code", {}, name),
    " is not in this report. ",
    el("a", { href: "#runs" }, "List the runs"),
  ),
];
