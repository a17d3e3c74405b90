// What the reader has decided about one run's rows and groups. It is kept in the browser.

import { stored } from "storage.js";

const MOST_UNDONE = 200;
const KINDS = ["names", "merged", "moved", "labels"];
const opened = new Map();

// `names` and `merged` are by group, and `moved` and `labels` by row. A row that is moved to ""
// is in no group, and one with the label "" was passed over.
export function decisionsOf(run) {
  if (!opened.has(run.id)) opened.set(run.id, new Decisions(`srnc-exp decisions ${run.id}`));
  return opened.get(run.id);
}

// Another tab has decided something.
addEventListener("storage", () => {
  opened.clear();
  dispatchEvent(new Event("stale"));
});

class Decisions {
  constructor(key) {
    const saved = stored((storage) => JSON.parse(storage.getItem(key))) ?? {};
    for (const kind of KINDS) this[kind] = new Map(saved[kind]);
    Object.assign(this, { key, history: saved.history ?? [], isKept: true });
  }

  // One step of undo, from [kind, key, value] entries. A value of null takes a decision back.
  decide(entries, { joinsLast = false } = {}) {
    const before = entries.map(([kind, key]) => [kind, key, this[kind].get(key) ?? null]);
    const same = (step) =>
      step?.length === 1 && `${step[0].slice(0, 2)}` === `${before[0].slice(0, 2)}`;
    if (!(joinsLast && same(this.history.at(-1)))) this.history.push(before);
    this.history = this.history.slice(-MOST_UNDONE);
    this.#apply(entries);
  }

  undo() {
    this.#apply(this.history.pop()?.toReversed() ?? []);
  }

  #apply(entries) {
    for (const [kind, key, value] of entries) {
      if (value === null) this[kind].delete(key);
      else this[kind].set(key, value);
    }
    const saved = Object.fromEntries(KINDS.map((kind) => [kind, [...this[kind]]]));
    const text = JSON.stringify({ ...saved, history: this.history });
    this.isKept = Boolean(stored((storage) => (storage.setItem(this.key, text), true)));
    dispatchEvent(new Event("stale"));
  }

  leader(group) {
    return this.merged.has(group) ? this.leader(this.merged.get(group)) : group;
  }

  groupOf(row) {
    return this.leader(this.moved.get(row.node) ?? row.cluster ?? "");
  }

  nameOf(group) {
    return this.names.get(this.leader(group))?.trim() ?? "";
  }

  // Rows that a person split off all get their group's name. Of the others, the run chose some.
  takesName(row) {
    const isOpen = !this.labels.get(row.node) && this.groupOf(row);
    return Boolean(isOpen && (this.moved.has(row.node) || row.gets_name));
  }

  labelOf(row) {
    return this.labels.get(row.node) || (this.takesName(row) ? this.nameOf(this.groupOf(row)) : "");
  }

  isByHand(row) {
    return Boolean(this.labels.get(row.node)) || this.moved.has(row.node);
  }
}
