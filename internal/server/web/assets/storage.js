// What a page keeps in the browser. Storage may be turned off or full, and the pages work without it.

function trying(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const place = (storage) => ({
  get: (name) => trying(() => JSON.parse(storage().getItem(name))),
  // set returns whether the value was kept.
  set: (name, value) => trying(() => (storage().setItem(name, JSON.stringify(value)), true)) ?? false,
  remove: (name) => trying(() => storage().removeItem(name)),
  names: () => trying(() => Object.keys(storage())) ?? [],
});

export const inTab = place(() => sessionStorage);
export const inBrowser = place(() => localStorage);

// Each tab has its own work. A new tab starts from the latest work of any, so closing one loses nothing.
export const recall = (name) => inTab.get(name) ?? inBrowser.get(name);

export function remember(name, value) {
  inTab.set(name, value);
  return inBrowser.set(name, value);
}
