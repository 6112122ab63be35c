// The frame: which view is shown, its keys, and the navigation.

import { button, empty, fill, h, icon, number, toast } from "./dom.js";
import { askName, refreshOverview, sitting, undo } from "./sitting.js";
import { conflicts } from "./views/conflicts.js";
import { files } from "./views/files.js";
import { progress } from "./views/progress.js";
import { proposals } from "./views/proposals.js";
import { queue } from "./views/queue.js";
import { reference } from "./views/reference.js";
import { reviewers } from "./views/reviewers.js";
import { sheets } from "./views/sheets.js";

// A view takes the address's parameters, and gives its `content`, perhaps with `keys` and a way to hear of an `undone`.
const VIEWS = {
  review: ["Review", queue, "waiting"],
  conflicts: ["Conflicts", conflicts, "conflicts"],
  proposals: ["Proposals", proposals, "proposals"],
  facts: ["Facts", sheets],
  progress: ["Progress", progress],
  reviewers: ["Reviewers", reviewers],
  files: ["Add files", files],
  api: ["API", reference],
};
const main = document.querySelector("main");
const me = document.getElementById("me");
let shown = {};
let current;
let visits = 0;
let undoing = false;

function drawFrame() {
  const { overview, reviewer } = sitting;
  document.getElementById("base").textContent = overview.name;
  document.title = `${VIEWS[current]?.[0] ?? "Review"} · ${overview.name} · factloom`;
  for (const [name, [, , count]] of Object.entries(VIEWS)) {
    links[name].setAttribute("aria-current", name === current ? "page" : "false");
    links[name].lastChild.textContent = overview[count] ? number(overview[count]) : "";
  }
  fill(me, h("b", [...reviewer][0]?.toUpperCase()), h("span", h("small", "Reviewing as"), reviewer)).hidden = !reviewer;
}

async function route() {
  const visit = ++visits;
  const token = location.hash.match(/^#token=(.+)/)?.[1];
  if (token) {
    sessionStorage.setItem("token", token);
    history.replaceState(null, "", location.pathname);
  }
  shown = {};
  for (const open of document.querySelectorAll("dialog")) open.close();
  try {
    await refreshOverview();
    const shared = sessionStorage.getItem("token") || sitting.overview.settings.redundancy > 1;
    sitting.reviewer = localStorage.getItem("reviewer") ?? (shared ? "" : sitting.overview.login);
    while (!sitting.reviewer && visit === visits) await askName();
    const [, name, search] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
    const chosen = Object.hasOwn(VIEWS, name) ? name : sitting.overview.topics ? "review" : "files";
    const view = await VIEWS[chosen][1](Object.fromEntries(new URLSearchParams(search)));
    if (visit !== visits) return;
    [shown, current] = [view, chosen];
    fill(main, view.content).className = `view-${chosen}`;
    drawFrame();
  } catch (error) {
    if (visit !== visits) return;
    const back = location.hash.includes("?") && h("a.button", { href: location.hash.split("?")[0] }, "Show all topics");
    fill(main, empty("This cannot be shown", error.message, back, button(".primary", "Try again", route))).className = "failed";
  }
}

async function undoOnce() {
  if (undoing) return;
  undoing = true;
  await undo().finally(() => (undoing = false));
}

const links = Object.fromEntries(
  Object.entries(VIEWS).map(([name, [label]]) => [name, h("a", { href: `#/${name}` }, icon(name), label, h("span.count"))]),
);
fill(document.querySelector("nav"), Object.values(links));
me.onclick = () => askName().then(route);
sitting.addEventListener("overview", drawFrame);
sitting.addEventListener("undone", ({ detail }) => (shown.undone ?? route)(detail));
addEventListener("hashchange", () => route().then(() => scrollTo(0, 0)));
addEventListener("unhandledrejection", ({ reason }) => toast(reason.message, { problem: true }));
addEventListener("keydown", (event) => {
  const typing = event.target.closest("dialog[open], input, select, textarea");
  // A key that is held down must not judge facts that nobody has read.
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.toLowerCase();
  const action = { u: undoOnce, ...shown.keys }[key];
  if (!action) return;
  event.preventDefault();
  action();
});
// A file that is dropped beside the target would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (current !== "files") location.hash = "#/files";
    else if (name === "drop") shown.dropped?.(event.dataTransfer.files);
  });
}
route();
