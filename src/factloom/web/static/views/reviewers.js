// Several reviewers: redundancy, test questions and agreement.

import { get, send } from "../api.js";
import { button, counted, field, fill, h, heading, number, panel, percent, table, toast } from "../dom.js";
import { chip, gradeChip } from "../facts.js";
import { refreshOverview, sitting } from "../sitting.js";
import { figure } from "./progress.js";

const alpha = (value) => (value === null ? "–" : value.toFixed(2));

export async function reviewers() {
  const body = h(".stack");

  function rules() {
    const { settings } = sitting.overview;
    const redundancy = h("input", { type: "number", min: 1, max: 25, required: true, value: settings.redundancy });
    const accuracy = h("input", { type: "number", min: 0, max: 100, required: true, value: Math.round(settings.min_accuracy * 100) });
    const onsubmit = async (event) => {
      event.preventDefault();
      await send("PATCH", "settings", { redundancy: +redundancy.value, min_accuracy: accuracy.value / 100 });
      await refreshOverview().then(load);
      toast("Saved.");
    };
    const form = h("form.filters", { onsubmit }, field("Votes for each fact", redundancy), field("Least accuracy, %", accuracy), h("button", { type: "submit" }, "Save"));
    return panel("Rules", form, h("p.note", "Votes are weighted by accuracy on the test questions. Those of a reviewer below the least accuracy do not count."));
  }

  function questions(tests) {
    const drop = (fact) => send("DELETE", `tests/${fact.id}`).then(load);
    const line = (fact) => h("li", fact.grade && gradeChip(fact.grade), h("span", { dir: "auto" }, fact.sentence), button(".more", "Drop", () => drop(fact)));
    const how = h("p.note", "To add one, open a judged fact under ", h("a", { href: "#/facts" }, "Facts"), ". Each reviewer gets three at first, unmarked, and then one in ten.");
    return panel("Test questions", how, tests.length > 0 && h("details.recent", h("summary", "Show the answers"), h("ul", tests.map(line))));
  }

  async function load() {
    const { reviewers: people, agreement, tests } = await get("reviewers");
    const rows = people.map((one) => [
      one.name,
      number(one.facts),
      number(one.tests),
      one.accuracy === null ? "–" : percent(one.accuracy),
      one.weight.toFixed(2),
      one.trusted ? chip("relevant", "Counted") : chip("wrong", "Not counted"),
    ]);
    const tiles = h(
      ".tiles",
      figure("Reviewers", number(people.length), `${number(people.filter((one) => one.trusted).length)} counted`),
      figure("Judged by several", number(agreement.facts), `and ${counted(tests.length, "test question")}`),
      figure("Agreement on accepting", alpha(agreement.on_accepting), "Krippendorff’s alpha"),
      figure("Agreement on grades", alpha(agreement.on_grades), "1 is full, 0 is chance"),
    );
    const list = rows.length ? table(["Name", "Facts", "Tests", "Accuracy", "Weight", "Votes"], rows) : h("p.note", "Nobody has given a verdict yet.");
    fill(body, tiles, panel("People", list), h(".columns", rules(), questions(tests)));
  }

  await load();
  return { content: [heading("Reviewers", "Have several people judge each fact, and see how far they agree."), body] };
}
