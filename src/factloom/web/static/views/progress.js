// How far the review has come, how many of the facts are true, and what orders the queue.

import { get, send } from "../api.js";
import { button, counted, field, h, heading, meter, number, panel, percent, select, table, toast } from "../dom.js";
import { topicPicker } from "../facts.js";
import { ALL_GRADES, refreshOverview, sitting } from "../sitting.js";

const RANKERS = { light: "Light ranker", transe: "TransE", hole: "HolE", confidence: "Confidence alone" };

export const figure = (label, value, note) => h(".tile", h("span.note", label), h("strong", value), h("span.note", note));

function ranking() {
  const state = h("p.note", { role: "status" });
  const ranker = select(RANKERS);
  const show = () => {
    const { settings, rounds, learning_problem: problem } = sitting.overview;
    ranker.value = settings.ranker;
    state.textContent = problem ?? `It learns again after every ten verdicts: ${counted(rounds, "round")} since the server started.`;
    state.className = problem ? "problem" : "note";
  };
  const learn = async () => {
    ranker.disabled = now.disabled = true;
    state.textContent = "Learning…";
    try {
      await send("POST", "relevance", { ranker: ranker.value });
      do {
        await new Promise((resolve) => setTimeout(resolve, 500));
        await refreshOverview();
      } while (sitting.overview.learning && state.isConnected);
      if (!sitting.overview.learning && !sitting.overview.learning_problem) toast("The queue is in its new order.");
    } finally {
      ranker.disabled = now.disabled = false;
      show();
    }
  };
  const now = button("", "Learn now", learn);
  ranker.onchange = learn;
  show();
  const about = h("p", "Facts like those that you accept come first. The light ranker also learns from what you reject.");
  return panel("Order of the queue", about, h(".filters", field("Ranker", ranker), now), state);
}

export async function progress({ topic }) {
  const { waiting, grades, bands, precision } = await get("progress", { topic });
  const judged = Object.values(grades).reduce((sum, count) => sum + count);
  const all = judged + waiting;
  const tiles = h(
    ".tiles",
    figure("Reviewed", number(judged), `${all ? Math.floor((100 * judged) / all) : 0}% of ${counted(all, "fact")}`),
    figure("Accepted", number(grades.relevant + grades.concrete), `${number(grades.concrete)} of them concrete`),
    figure("Waiting", number(waiting), topic ? "in this topic" : counted(sitting.overview.conflicts, "open conflict")),
    precision
      ? figure("Estimated precision", percent(precision.value), `95% interval: ${percent(precision.low)} to ${percent(precision.high)}`)
      : figure("Estimated precision", "–", "after ten verdicts"),
  );
  const shares = Object.entries(grades).reverse();
  const legend = shares.map(([name, count]) => h(`span.key.is-${name}`, `${ALL_GRADES[name]} `, h("b", number(count))));
  const verdicts = panel("Verdicts", meter(...shares.map(([name, count]) => [name, count / all])), h(".tools", legend, h("span.key", "Waiting ", h("b", number(waiting)))));
  const rows = bands.toReversed().map((band) => [
    `${Math.round(band.low * 100)}–${percent(band.high)}`,
    number(band.unjudged),
    number(band.judged),
    band.judged ? h(".share", meter(["relevant", band.true / band.judged]), percent(band.true / band.judged)) : "–",
  ]);
  const method = "Precision is the share of extracted facts that their text does say, relevant or not. In each band, the facts read one by one stand for the rest.";
  const picker = topicPicker(topic, (name) => (location.hash = `#/progress?${new URLSearchParams(name ? { topic: name } : {})}`));
  const columns = h(".columns", panel("Precision by confidence", table(["Confidence", "Unread", "Read", "True"], rows), h("p.note", method)), ranking());
  return { content: [heading("Progress", topic ?? "All topics", picker), h(".stack", tiles, verdicts, columns)] };
}
