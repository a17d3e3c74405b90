"use strict";
// Building blocks. Text only ever enters the page as text nodes, never as markup.

const DATA = JSON.parse(document.getElementById("data").textContent);
const RUNS = new Map(DATA.runs.map((run) => [run.id, run]));

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const link = (...parts) => "#" + parts.map(encodeURIComponent).join("/");
const fixed = (value) => (value === null ? "" : value.toFixed(1));
const badge = (status) => el("span", { class: `badge ${status}` }, status);

function card(title, ...children) {
  return [el("h2", {}, title), el("div", { class: "card" }, children)];
}

function grid(header, rows, kind = "") {
  const head = el("tr", {}, header.map((text) => el("th", {}, text)));
  const body = rows.map((row) => el("tr", {}, row.map((value) => el("td", {}, value))));
  const table = el("table", { class: `sheet ${kind}` }, el("thead", {}, head), el("tbody", {}, body));
  return el("div", { class: "scroll" }, table);
}

// Undoes page_data._pack.
async function unpack(text) {
  if (!text) return {};
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}
