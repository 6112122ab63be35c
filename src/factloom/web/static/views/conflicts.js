// Facts that cannot all be true, side by side.

import { get } from "../api.js";
import { button, counted, empty, fill, h, heading } from "../dom.js";
import { editFact } from "../editor.js";
import { chip, gradeChip, highlighted, sentence, standing, topicPicker } from "../facts.js";
import { offerUndo, record, sitting, vote } from "../sitting.js";

const PAGE = 10;
const KINDS = { denial: "Yes or no?", value: "Which value?" };

export async function conflicts({ topic }) {
  const list = h(".stack");
  let passed = []; // skipped, or waiting for other reviewers' votes
  let shown = [];
  let busy = false;
  const name = (conflict) => conflict.sides.map((side) => side.id).sort().join();

  async function load() {
    const found = await get("conflicts", { topic, limit: Math.min(500, PAGE + passed.length) });
    shown = found.filter((conflict) => !passed.includes(name(conflict))).slice(0, PAGE);
    const note = found.length ? `You have passed ${counted(found.length, "conflict")}, which stay open.` : "No two facts contradict each other.";
    fill(list, shown.length ? shown.map(card) : empty("No conflicts to settle", note, h("a.button", { href: "#/review" }, "Go to the queue")));
  }

  async function act(conflict, action) {
    if (busy || !conflict) return;
    busy = true;
    try {
      if ((await action()) === false) return;
      passed.push(name(conflict));
      await load();
    } finally {
      busy = false;
    }
  }

  // The other sides may or may not be misread, and are as relevant as this one, so nothing is learnt from them.
  const keep = (conflict, kept) =>
    act(kept && conflict, async () => {
      const own = kept.grade ?? "relevant";
      const votes = conflict.sides.map((side) => ({ fact: side.id, grade: side === kept ? own : "overruled" }));
      await record("verdicts", { votes }, { label: kept.sentence, grade: own, kind: "conflict" });
      offerUndo(`Kept: ${kept.sentence}`);
    });
  const misread = (conflict, side) => act(conflict, () => vote(side, "wrong").then(() => offerUndo(`Wrong: ${side.sentence}`)));
  const skip = (conflict) => act(conflict, () => {});

  function card(conflict, place) {
    const sides = conflict.sides.map((side, at) =>
      h(
        ".side",
        sentence(side),
        h(".tools", standing(side), side.grade && gradeChip(side.grade), side.private && chip("disputed", "From a conversation")),
        side.evidence.slice(0, 2).map(highlighted),
        h(
          ".tools.choices",
          button(".grade.is-relevant", "Keep this one", () => keep(conflict, side), !place && at < 9 && `${at + 1}`),
          button(".quiet", "Misread", () => misread(conflict, side)),
          button(".quiet", "Edit", () => act(conflict, () => editFact(side))),
        ),
      ),
    );
    const top = h("header.tools", h("span.topic", conflict.topic), chip("disputed", KINDS[conflict.kind]), button(".quiet", "Skip", () => skip(conflict), !place && "S"));
    return h("article.card.conflict", top, h(".sides", sides));
  }

  await load();
  const picker = topicPicker(topic, (chosen) => (location.hash = `#/conflicts?${new URLSearchParams(chosen ? { topic: chosen } : {})}`));
  const keeping = Array.from({ length: 9 }, (_, at) => [at + 1, () => keep(shown[0], shown[0]?.sides[at])]);
  const several = sitting.overview.settings.redundancy > 1 ? " Your choice is one vote." : "";
  return {
    content: [heading("Conflicts", `Keep the side that holds, or mark one that its text does not say as misread.${several}`, picker), list],
    keys: { ...Object.fromEntries(keeping), s: () => skip(shown[0]) },
    undone: ({ fact }) => {
      passed = passed.filter((ids) => !ids.split(",").includes(`${fact?.id}`));
      return load();
    },
  };
}
