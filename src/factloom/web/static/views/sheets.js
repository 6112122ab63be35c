// The topics, a search of all facts, and one topic's fact sheet with its graph.

import { get, send } from "../api.js";
import { button, counted, fill, h, heading, latest, meter, number, panel, select, toast } from "../dom.js";
import { editFact, openEditor } from "../editor.js";
import { chip, gradeChip, highlighted, marks, standing } from "../facts.js";
import { ALL_GRADES, offerUndo, sitting, vote } from "../sitting.js";
import { openExport } from "./export.js";

const PAGE = 100;
const TOPICS = 60;
const VERDICTS = { "": "Not rejected", accepted: "Accepted", unreviewed: "Waiting", rejected: "Rejected", recheck: "To recheck" };
const link = (view, topic) => `#/${view}?${new URLSearchParams({ topic })}`;

export const sheets = ({ topic }) => (topic ? sheet(topic) : index());

function row(fact, reload, withTopic) {
  const grade = (name) => vote(fact, name).then(() => reload(offerUndo(`${ALL_GRADES[name]}: ${fact.sentence}`)));
  const test = () => send("PUT", `tests/${fact.id}`, { reviewer: sitting.reviewer }).then(() => toast("It is now a test question."));
  const body = h(".opened");
  const open = () =>
    fill(
      body,
      fact.evidence.map(highlighted),
      standing(fact),
      h(
        ".tools",
        Object.entries(ALL_GRADES).map(([name, label]) => button(`.grade.is-${name}`, label, () => grade(name))),
        button(".quiet", "Edit", async () => (await editFact(fact)) && reload()),
        fact.grade && button(".quiet", "Use as a test question", test),
      ),
    );
  const labels = [withTopic && h("a.topic", { href: link("facts", fact.topic) }, fact.topic), marks(fact), fact.grade && gradeChip(fact.grade)];
  const summary = h("summary", h("span", { dir: "auto" }, fact.sentence), h("span.tools", labels, fact.support > 1 && chip("plain", `×${number(fact.support)}`)));
  return h("details.fact", { id: `f${fact.id}`, ontoggle: open }, summary, body);
}

/** A list of facts that follows a search field and a filter. */
function finder(topic, placeholder, reload) {
  const list = h(".list");
  const page = (offset) => get("search", { topic, text: text.value, verdict: verdict.value, limit: PAGE, offset });
  const rows = (facts, offset) => {
    const more = button(".quiet", "Show more", async () => more.replaceWith(...rows(await page(offset + PAGE), offset + PAGE)));
    return [...facts.map((fact) => row(fact, reload, !topic)), ...(facts.length === PAGE ? [more] : [])];
  };
  const show = (facts) => fill(list, facts.length ? rows(facts, 0) : h("p.note", "No facts found."));
  const search = latest(() => page(0), show);
  const text = h("input", { type: "search", placeholder, "aria-label": "Search", oninput: search });
  const verdict = select(VERDICTS, { onchange: search, ariaLabel: "Verdict" });
  return { text, verdict, list, bar: h(".search", text, verdict), load: () => page(0).then(show) };
}

async function index() {
  const reload = () => found.load();
  const found = finder(undefined, "Search topics and facts, or ask a question", reload);
  const results = panel("Facts", found.list);
  const topics = h(".topics");
  const tile = ({ name, accepted, waiting }) =>
    h("a.tile", { href: link("facts", name) }, h("b", name), h("span.note", `${number(accepted)} accepted · ${number(waiting)} waiting`), meter(["relevant", accepted / (accepted + waiting)]));
  const load = () => get("topics", { containing: found.text.value, limit: TOPICS });
  const show = (some) => {
    fill(topics, some.map(tile), some.length === TOPICS && h("p.note", "Search to find the other topics."));
    results.hidden = !found.text.value.trim() && !found.verdict.value;
  };
  show(await load());
  found.bar.addEventListener("input", latest(load, show));
  const top = heading("Facts", counted(sitting.overview.topics, "topic"), button("", "Export", () => openExport()));
  return { content: [top, found.bar, h(".stack", topics, results)], undone: reload };
}

async function sheet(topic) {
  const [graph, barren] = [h(".graph"), h("")];
  const found = finder(topic, "Search, or ask a question", reload);

  async function reload() {
    const [{ figure }, passages] = await Promise.all([get("graph", { topic }), get("passages", { topic, limit: 50 }), found.load()]);
    // The only markup that is parsed. It is the exports' drawing, in which the server has escaped all text.
    fill(graph, new DOMParser().parseFromString(figure, "text/html").body.firstChild);
    const unused = (passage) => [highlighted({ passage }), button(".more", "Add a missed fact", async () => (await openEditor({ topic, passage })) && reload())];
    fill(barren, passages.length > 0 && panel("Passages that gave no fact", passages.map((one) => h(".opened", unused(one)))));
  }

  graph.onclick = (event) => {
    event.preventDefault();
    const fact = document.getElementById(event.target.closest("a")?.getAttribute("href").slice(1));
    if (fact) Object.assign(fact, { open: true }).scrollIntoView({ block: "center", behavior: "smooth" });
  };
  await reload();
  const tools = [h("a.button", { href: link("review", topic) }, "Review this topic"), button("", "Export", () => openExport(topic))];
  const columns = h(".columns", h(".stack", panel("Fact sheet", found.bar, found.list), barren), panel("Graph", graph));
  return { content: [heading(topic, h("a", { href: "#/facts" }, "← All topics"), tools), columns], undone: reload };
}
