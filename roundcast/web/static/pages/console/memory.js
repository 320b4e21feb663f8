// What this browser keeps between visits. The console still works where storage is refused.

const PREFIX = "roundcast.v1.";

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export const recall = (name) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)));
export const forget = (name) => attempt(() => localStorage.removeItem(PREFIX + name));

export function remember(name, value) {
  attempt(() => localStorage.setItem(PREFIX + name, JSON.stringify(value)));
}

/** The names that start with `start`, in order. */
export function namesFrom(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const wanted = keys.filter((key) => key.startsWith(PREFIX + start));
  return wanted.map((key) => key.slice(PREFIX.length)).sort();
}
