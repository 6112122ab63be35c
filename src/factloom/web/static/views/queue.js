// The queue: one fact at a time, beside the words that it came from.

import { get } from "../api.js";
import { button, counted, empty, fill, h, heading, number } from "../dom.js";
import { editFact, openEditor } from "../editor.js";
import { chip, gradeChip, highlighted, marks, parts, sentence, standing, topicPicker } from "../facts.js";
import { GRADES, sitting, undo, vote } from "../sitting.js";
import { openBulk } from "./bulk.js";

const MEANINGS = {
  wrong: "The text does not say this",
  irrelevant: "True, but not worth keeping",
  relevant: "True, and worth keeping",
  concrete: "Relevant, and specific",
};
const RECENT = 5;
const MOST_SKIPPED = 500;
const isDoubted = (fact) => fact.retired || fact.disputed;

export async function queue({ topic }) {
  const [stage, left, recent] = [h(".stage"), h("span"), h("section.recent")];
  let skipped = [];
  let fact = null;
  let passage = 0;
  let busy = false;
  let counting = null;
  let shows = 0;

  /** Keys that come while the next fact is loading are dropped: nobody has read it yet. */
  const once = (action) => async () => {
    if (busy || !fact) return;
    busy = true;
    stage.ariaBusy = "true";
    try {
      await action();
    } finally {
      busy = false;
      stage.ariaBusy = "false";
    }
  };

  async function count() {
    const waiting = await get("queue/count", { reviewer: sitting.reviewer, topic });
    left.textContent = `${counted(waiting, "fact")} to go`;
  }

  async function next() {
    const asked = shows;
    const [found] = await get("queue", { reviewer: sitting.reviewer, topic, skip: skipped });
    if (asked === shows) show(found); // or else an undo has brought a fact back meanwhile
  }

  function show(found) {
    [fact, passage, shows] = [found, 0, shows + 1];
    counting ??= setTimeout(() => count().catch(() => {}).finally(() => (counting = null)), 400);
    draw();
  }

  const grade = (name) => once(() => vote(fact, name).then(next));
  const overrule = once(() => isDoubted(fact) && vote(fact, "overruled").then(next));
  const edit = (flip) => once(async () => (await editFact(fact, fact.evidence[passage], flip)) && next());
  const add = once(() => openEditor({ topic: fact.topic, passage: fact.evidence[passage].passage }).then(draw));
  const skip = once(() => {
    skipped = [...skipped, fact.id].slice(-MOST_SKIPPED);
    return next();
  });
  const turn = (step) =>
    once(() => {
      passage = (passage + step + fact.evidence.length) % fact.evidence.length;
      draw();
    });
  const bulk = async () => (await openBulk(topic)) && next();

  function card() {
    const pager = fact.evidence.length > 1 && [
      h("span.note", `Passage ${passage + 1} of ${fact.evidence.length}`),
      h("button.quiet", { onclick: turn(-1), "aria-label": "Previous passage" }, "←"),
      h("button.quiet", { onclick: turn(1), "aria-label": "Next passage" }, "→"),
    ];
    const own = new URLSearchParams({ topic: fact.topic });
    const topicLink = h("a.topic", { href: `#/facts?${own}` }, fact.topic);
    const publishes = fact.private && h("p.note", "Accepting it lets it into exports. Check that it holds nothing personal.");
    const doubt = fact.retired
      ? [h("span", "This was accepted, but its file no longer says it. Accept it again only if it still holds."), button("", "Out of date", overrule, "5")]
      : [h("a", { href: `#/conflicts?${own}` }, "Another fact contradicts this one."), button("", "It does not hold", overrule, "5")];
    const grades = Object.entries(GRADES).map(([name, label], at) =>
      button(`.grade.is-${name}`, h("span", h("b", label), h("small", MEANINGS[name])), grade(name), `${at + 1}`),
    );
    return h(
      "article.card",
      { "data-fact": fact.id },
      h(
        ".halves",
        h(".claim", h(".tools", topicLink, marks(fact)), sentence(fact), parts(fact), standing(fact), publishes),
        h(".evidence", highlighted(fact.evidence[passage]), pager && h(".tools.pager", pager)),
      ),
      h(
        "footer",
        isDoubted(fact) && h(".tools.doubt", doubt),
        h(".grades", grades),
        h(
          ".tools",
          button(".quiet", "Edit", edit(false), "E"),
          button(".quiet", "Flip yes/no", edit(true), "F"),
          button(".quiet", "Add a missed fact", add, "A"),
          button(".quiet", "Skip", skip, "S"),
          button(".quiet", "Undo", () => undo(), "U"),
        ),
      ),
    );
  }

  function finished() {
    const { conflicts, topics } = sitting.overview;
    const again = () => {
      skipped = [];
      return next();
    };
    return empty(
      topics ? "Nothing is left for you to review" : "There are no facts yet",
      skipped.length ? `You skipped ${counted(skipped.length, "fact")}.` : "New facts appear here when files are added.",
      skipped.length > 0 && button(".primary", "Show the skipped", again),
      conflicts > 0 && h("a.button", { href: "#/conflicts" }, `Settle ${counted(conflicts, "conflict")}`),
      h("a.button", { href: "#/progress" }, "See progress"),
      h("a.button", { href: "#/files" }, "Add files"),
    );
  }

  function draw() {
    const line = (stroke) =>
      h("li", gradeChip(stroke.grade), h("span", { dir: "auto" }, stroke.label), stroke.kind && chip("plain", stroke.kind), button(".more", "Undo", () => undo(stroke)));
    const { strokes } = sitting;
    const distrusted = sitting.overview.distrusted.includes(sitting.reviewer);
    const warning = h("p.problem", "You have missed too many test questions, so for now your verdicts are saved but do not count.");
    fill(stage, distrusted && warning, fact ? card() : finished());
    requestAnimationFrame(() => {
      const [pane, last] = [stage.querySelector(".evidence"), [...stage.querySelectorAll(".evidence mark")].at(-1)];
      if (last) pane.scrollTop += last.getBoundingClientRect().bottom - pane.getBoundingClientRect().bottom + 40; // in a long answer
    });
    fill(recent, strokes.length > 0 && [h("h3", `This sitting · ${number(strokes.length)}`), h("ul", strokes.slice(-RECENT).reverse().map(line))]);
  }

  await Promise.all([next(), count()]);
  const picker = topicPicker(topic, (name) => (location.hash = `#/review?${new URLSearchParams(name ? { topic: name } : {})}`));
  const grading = Object.keys(GRADES).map((name, at) => [at + 1, grade(name)]);
  return {
    content: [heading("Review", left, picker, button("", "Bulk verdict", bulk, "B")), stage, recent],
    keys: { ...Object.fromEntries(grading), 5: overrule, e: edit(false), f: edit(true), a: add, s: skip, b: bulk, arrowleft: turn(-1), arrowright: turn(1) },
    undone: ({ stroke, fact: back }) => (stroke.kind === "added" ? draw() : back && stroke.facts.length === 1 ? show(back) : next()),
  };
}
