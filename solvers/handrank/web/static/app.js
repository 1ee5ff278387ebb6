// Where the page starts. Read `page.js` next, and then one of the files in `parts/`.

import { element } from "./dom.js";
import { Page } from "./page.js";
import { casino } from "./parts/casino.js";
import { equity } from "./parts/equity.js";
import { pushfold } from "./parts/pushfold.js";
import { puzzle } from "./parts/puzzle.js";
import { review } from "./parts/review.js";
import { get } from "./server.js";

const MILLISECONDS_BETWEEN_LOOKS = 700; // How often the plugins' files are looked at.

const parts = { equity, pushfold, review, puzzle, casino };
const form = document.querySelector("#question");
const page = new Page(parts, form, document.querySelector("#panes"));

const tabs = Object.entries(parts).map(([name, part]) => {
  const goBack = (event) => (event.target.href = sessionStorage.getItem(name) ?? `#${name}`);
  return element("a", { href: `#${name}`, "data-part": name, onclick: goBack }, part.title);
});
document.querySelector("nav").append(...tabs);

function markTab() {
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.part === page.partName ? "page" : null;
}

function takeDroppedFiles() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  // By default the browser would leave the page to show the file.
  window.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  window.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    page.onFiles?.([...event.dataTransfer.files]);
  });
}

async function followPlugins(knownVersions) {
  let versions = knownVersions;
  try {
    versions = await get("plugin-versions");
    if (`${versions}` !== `${knownVersions}`) page.setGames(await get("games"));
  } catch {
    // The server has ended. The next question will say so.
  }
  setTimeout(followPlugins, MILLISECONDS_BETWEEN_LOOKS, versions);
}

try {
  localStorage.setItem("path", location.pathname); // An older bookmark is led here: see guards.py.
} catch {
  // The browser may forbid storage.
}
form.addEventListener("submit", (event) => event.preventDefault());
takeDroppedFiles();
const versions = await get("plugin-versions");
page.setGames(await get("games"));
markTab();
window.addEventListener("popstate", () => {
  page.followAddress();
  markTab();
});
if (versions.length) followPlugins(versions);
