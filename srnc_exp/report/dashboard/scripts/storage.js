// A browser may refuse storage to a page opened from disk. A choice then lasts until a reload.

export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
