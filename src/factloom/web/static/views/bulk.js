// One grade for all the waiting facts that pass a filter, after a look at a sample.

import { get } from "../api.js";
import { button, counted, dialog, field, fill, h, latest, number, percent } from "../dom.js";
import { topicPicker } from "../facts.js";
import { GRADES, offerUndo, record } from "../sitting.js";

/** Resolves to whether any were graded. */
export function openBulk(topic) {
  const [summary, sample] = [h("h3"), h("ul.sample")];
  let previewed = null;
  let graded = false;

  const changed = () => {
    offer(null);
    load();
  };
  const bounded = (min, max, placeholder) => h("input", { type: "number", min, max, placeholder, oninput: changed });
  const picker = topicPicker(topic, () => {});
  const words = h("input", { type: "search", placeholder: "such as: thank you", oninput: changed, autofocus: true });
  const [least, most, voices] = [bounded(0, 100, "0"), bounded(0, 100, "100"), bounded(1, 1e6, "1")];
  const share = (input) => (input.value === "" ? null : input.value / 100);
  picker.addEventListener("input", changed);

  const load = latest(
    async () => {
      const texts = { topic: picker.input.value.trim() || null, words: words.value.trim() || null };
      const filter = { ...texts, min_confidence: share(least), max_confidence: share(most), min_support: +voices.value || null };
      return { filter, ...(await get("bulk", filter)) };
    },
    (found) => {
      const some = found.sample.length < found.count ? `, of which these ${found.sample.length} are a sample` : "";
      summary.textContent = found.too_many ? `More than ${number(found.count)} facts: narrow the filter` : counted(found.count, "waiting fact") + some;
      fill(sample, found.sample.map((fact) => h("li", h("span", { dir: "auto" }, fact.sentence), h("span.note", percent(fact.confidence)))));
      offer(found.count && !found.too_many ? found : null);
    },
    (error) => {
      summary.textContent = error.message;
      fill(sample);
    },
  );

  function offer(found) {
    previewed = found;
    for (const action of actions) action.disabled = !found;
  }

  async function apply(grade) {
    const { filter, seal, count } = previewed;
    const label = `${counted(count, "fact")} at once`;
    await record("bulk", { filter, seal, grade }, { label, grade }).catch((error) => {
      changed();
      throw error;
    });
    graded = true;
    offerUndo(`${GRADES[grade]}: ${label}`);
  }

  const actions = Object.entries(GRADES).map(([name, label]) =>
    button(`.grade.is-${name}`, `All ${label.toLowerCase()}`, () => box.attempt(() => apply(name))),
  );
  const filters = h(".filters", field("Words", words), field("Topic", picker), field("From %", least), field("Up to %", most), field("Voices", voices));
  const note = h("p.note", "Filter by words, topic, confidence and least support. Facts from conversations, and those whose row is gone, are left out: read those one by one.");
  const box = dialog(".wide.bulk", "Bulk verdict", [note, filters, summary, sample], actions);
  changed();
  return new Promise((resolve) => box.addEventListener("close", () => resolve(graded)));
}
