// How a fact and its evidence look. Spans count code points and JavaScript's strings do not, so texts are spread first.

import { get } from "./api.js";
import { button, counted, fill, h, latest, percent } from "./dom.js";
import { ALL_GRADES } from "./sitting.js";

export const PARTS = ["subject", "relation", "object", "condition", "attribution"];
const FIELDS = { question: "Question", answer: "Answer", text: "Text" };
const CONTEXT = 500; // code points shown on either side of the evidence

export const chip = (kind, label) => h(`span.chip.${kind}`, label);
export const gradeChip = (grade) => chip(grade, ALL_GRADES[grade]);
export const sentence = (fact) => h("p.sentence", { dir: "auto" }, fact.sentence);

export const marks = (fact) => [
  fact.negated && chip("plain", "Negated"),
  fact.hedged && chip("plain", "Hedged"),
  fact.disputed && chip("disputed", "Disputed"),
  fact.private && chip("disputed", "From a conversation"),
  fact.retired && chip("disputed", "Its row is gone"),
];

export const standing = (fact) =>
  h("p.note", [`${percent(fact.confidence)} confidence`, counted(fact.support, "voice"), fact.latest?.slice(0, 10)].filter(Boolean).join(" · "));

export const parts = (fact) =>
  h("dl.parts", PARTS.filter((name) => fact[name]).map((name) => [h("dt", name), h("dd", h(`mark.${name}`, { dir: "auto" }, fact[name]))]));

/** A passage's fields. `draw(field, letters, from, to)` gives the nodes of a stretch; a long text is cut around `spans`. */
export function passageView(passage, spans, draw) {
  const texts = Object.entries(passage.fields).map(([name, text]) => {
    const letters = [...text];
    const own = spans.filter((span) => span.field === name);
    const body = h("p", { dir: "auto" });
    const show = (from, to) => {
      const more = () => button(".more", "… show all", () => show(0, letters.length));
      fill(body, from > 0 && more(), draw(name, letters, from, to), to < letters.length && more());
    };
    const first = own.length ? Math.min(...own.map((span) => span.start)) : 0;
    show(Math.max(0, first - CONTEXT), Math.min(letters.length, Math.max(CONTEXT, ...own.map((span) => span.end)) + CONTEXT));
    return h(`.text.${name}`, h("h3", FIELDS[name]), body);
  });
  return h(".passage", texts, h("p.note", `${passage.source}, entry ${passage.row}`, passage.date && ` · ${passage.date.slice(0, 10)}`));
}

export function highlighted({ passage, parts = {} }) {
  const spans = Object.entries(parts).flatMap(([part, own]) => own.spans.map((span) => ({ ...span, part })));
  spans.sort((one, other) => one.start - other.start);
  return passageView(passage, spans, (field, letters, from, to) => {
    const nodes = [];
    let at = from;
    const upTo = (end) => letters.slice(at, (at = Math.max(at, end))).join("");
    for (const span of spans.filter((one) => one.field === field)) {
      if (span.end > at) nodes.push(upTo(span.start), h(`mark.${span.part}`, { title: span.part }, upTo(span.end)));
    }
    return [...nodes, upTo(to)];
  });
}

/** A field that suggests topics, of which there may be far too many for a menu. */
export function topicPicker(value, onchange) {
  const names = h("datalist", { id: `topics-${Math.random()}` });
  const suggest = latest(
    () => get("topics", { containing: input.value, limit: 50 }),
    (found) => fill(names, found.map((topic) => h("option", { value: topic.name }))),
  );
  const settings = { type: "search", placeholder: "All topics", "aria-label": "Topic", list: names.id };
  const input = h("input", { ...settings, value: value ?? "", onfocus: suggest, oninput: suggest });
  input.onchange = () => onchange(input.value.trim());
  return Object.assign(h("span.picker", input, names), { input });
}
