// The question lives in the address, as in `#equity?game=holdem&player1=AsKs`. So reloading, Back
// and bookmarks work. It has only the fields that were changed, and a part supplies the others.

const TYPING_MILLISECONDS = 1500;
let lastTyped = { name: "", time: 0 };

export function readAddress(hash = location.hash) {
  const [part, query = ""] = hash.slice(1).split(/\?(.*)/s);
  return { part, fields: Object.fromEntries(new URLSearchParams(query)) };
}

/** Writes the address. A run of typing or sliding in the field `typedIn` is one step of history. */
export function writeAddress(part, fields, typedIn = "") {
  const hash = `#${part}?${new URLSearchParams(fields)}`;
  const now = Date.now();
  const goesOn =
    typedIn && typedIn === lastTyped.name && now - lastTyped.time < TYPING_MILLISECONDS;
  lastTyped = { name: typedIn, time: now };
  try {
    history[goesOn ? "replaceState" : "pushState"](null, "", hash);
  } catch {
    // Some browsers refuse to change the address very often. The question is still asked.
  }
  return hash;
}
