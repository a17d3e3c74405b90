// Shows the view that the address names: #table/NAME, #runs[/FILTER], #run/ID or #compare/ID/ID.

async function route() {
  const hash = location.hash;
  const [kind, ...parts] = hash.slice(1).split("/").map(decodeURIComponent);
  const known = (count) => parts.length === count && parts.every((id) => RUNS.has(id));
  const sections = [...document.querySelectorAll("section")];
  const view = document.getElementById("view");
  let content = null;
  if (kind === "run" && known(1)) content = await runPage(...parts);
  else if (kind === "compare" && known(2)) content = await comparePage(...parts);
  else if (kind === "runs" || sections.length === 1) content = runList(...parts);
  if (hash !== location.hash) return; // the reader has moved on meanwhile

  view.replaceChildren(el("div", {}, content));
  const named = sections.find((section) => section.dataset.route === [kind, ...parts].join("/"));
  const shown = content ? view : (named ?? sections[0]);
  for (const section of sections) section.hidden = section !== shown;
  for (const item of document.querySelectorAll("nav a")) {
    item.classList.toggle("current", item.getAttribute("href") === `#${shown.dataset.route ?? "runs"}`);
  }
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
