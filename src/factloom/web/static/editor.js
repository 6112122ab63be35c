// Write a fact by selecting words in its passage, or by typing.

import { get, send } from "./api.js";
import { button, check, dialog, h, latest } from "./dom.js";
import { PARTS, passageView } from "./facts.js";
import { offerUndo, record, vote } from "./sitting.js";

const WORD = /[\p{L}\p{N}\p{M}]+(?:(?<=\d)[.,:/](?=\d)[\p{L}\p{N}]+)*|\s+|\S[\u{fe0f}\p{Emoji_Modifier}]?(?:\u200d\S\ufe0f?)*/gu;
const HINTS = { object: "may be empty", condition: "such as: on Sundays", attribution: "who says so" };

/** Corrects `fact`, or without one adds a fact to the passage. Resolves to whether anything was saved. */
export function openEditor({ topic, passage, fact, evidence, flip = false }) {
  const spans = Object.fromEntries(PARTS.map((name) => [name, evidence?.parts[name].spans ?? []]));
  const touched = new Set();
  const words = [];
  let active = "subject";
  let fresh = true; // the first selection replaces a part's words, and later ones add to them
  let drag = null;
  let saved = false;

  const covers = (span, word) => span.field === word.field && span.start < word.end && word.start < span.end;
  const slice = (span) => [...passage.fields[span.field]].slice(span.start, span.end).join("");
  const order = (word) => Object.keys(passage.fields).indexOf(word.field);

  function draw(field, letters, from, to) {
    let start = from;
    words.splice(0, words.length, ...words.filter((word) => word.field !== field));
    const nodes = [...letters.slice(from, to).join("").matchAll(WORD)].map(([text]) => {
      const word = { field, start, end: (start += [...text].length) };
      if (!text.trim()) return text;
      words.push(word);
      return (word.node = h("span.word", { onpointerdown: (event) => begin(word, event), onpointerenter: () => extend(word) }, text));
    });
    words.sort((one, other) => order(one) - order(other) || one.start - other.start);
    queueMicrotask(paint);
    return nodes;
  }

  function begin(word, event) {
    if (event.button) return;
    event.preventDefault();
    const kept = fresh ? [] : words.filter((one) => spans[active].some((span) => covers(span, one)));
    drag = { anchor: words.indexOf(word), kept: new Set(kept), removing: kept.includes(word) };
    fresh = false;
    addEventListener("pointerup", () => (drag = null), { once: true });
    extend(word);
  }

  function extend(word) {
    if (!drag) return;
    const [low, high] = [drag.anchor, words.indexOf(word)].sort((one, other) => one - other);
    const runs = [];
    let open = null;
    words.forEach((one, at) => {
      if (!(at >= low && at <= high ? !drag.removing : drag.kept.has(one))) open = null;
      else if (open?.field === one.field) open.end = one.end;
      else runs.push((open = { field: one.field, start: one.start, end: one.end }));
    });
    set(active, runs.map(slice).join(" "), runs);
  }

  function set(name, text, chosen) {
    if (inputs[name].value !== text) inputs[name].value = text;
    spans[name] = chosen;
    touched.add(name);
    paint();
    preview();
  }

  function paint() {
    for (const word of words) {
      const part = [active, ...PARTS].find((name) => spans[name].some((span) => covers(span, word)));
      word.node.className = `word ${part ?? ""}`;
    }
    for (const name of PARTS) inputs[name].parentNode.classList.toggle("active", name === active);
  }

  const typed = (name) => {
    const text = inputs[name].value;
    set(name, text, spans[name].every((span) => text.toLowerCase().includes(slice(span).toLowerCase())) ? spans[name] : []);
  };
  const activate = (name) => {
    [active, fresh] = [name, true];
    paint();
  };
  const inputs = Object.fromEntries(
    PARTS.map((name) => {
      const settings = { name, value: fact?.[name] ?? "", placeholder: HINTS[name] ?? "", autocomplete: "off", dir: "auto" };
      return [name, h("input", { ...settings, onfocus: () => activate(name), onclick: () => activate(name), oninput: () => typed(name) })];
    }),
  );
  const flag = (name, checked) => h("input", { type: "checkbox", name, checked, onchange: () => preview() });
  const flags = { negated: flag("negated", Boolean(fact?.negated) !== flip), hedged: flag("hedged", Boolean(fact?.hedged)) };

  function wording(all) {
    const names = PARTS.filter((name) => all || touched.has(name));
    const changed = Object.entries(flags).filter(([name, box]) => all || box.checked !== fact[name]);
    return Object.fromEntries([
      ...names.map((name) => [name, { text: inputs[name].value, spans: spans[name] }]),
      ...changed.map(([name, box]) => [name, box.checked]),
    ]);
  }

  const reads = h("p.sentence", { dir: "auto", "aria-live": "polite" });
  const worded = async () => {
    const subject = inputs.subject.value.trim();
    if (!subject || !inputs.relation.value.trim()) return "";
    const own = subject === fact?.subject ? fact.about_topic : subject.toLowerCase() === topic.toLowerCase();
    return send("POST", "sentence", { ...wording(true), about_topic: own });
  };
  const preview = latest(worded, (text) => (reads.textContent = text), () => {});

  async function save(grade) {
    const changes = wording(!fact);
    const label = await worded();
    if (!fact) await record(`passages/${passage.id}/facts`, { wording: changes, grade }, { label, grade, kind: "added" });
    else if (!Object.keys(changes).length) await vote(fact, grade);
    else await record(`facts/${fact.id}/corrections`, { wording: changes, grade, passage: passage.id }, { label, grade, kind: "edited" });
    saved = true;
    offerUndo(`${fact ? "Saved" : "Added"}: ${label}`);
  }

  const useTopic = button(".more", "Use the topic as subject", () => {
    set("subject", topic, []);
    inputs.relation.focus();
  });
  const rows = PARTS.map((name) => h(`label.part.is-${name}`, h("span", name), inputs[name]));
  const known = h("p.note");
  if (!fact) {
    get(`passages/${passage.id}/facts`).then((found) => {
      known.textContent = found.length ? `Already found here: ${found.join("; ")}.` : "";
    });
  }
  const content = h(
    ".halves",
    h("", reads, rows, h(".tools", check("Negated", flags.negated), check("Hedged", flags.hedged), useTopic), known),
    h("", passageView(passage, Object.values(spans).flat(), draw), h("p.note", "Choose a part, then click or drag over its words. Click a word again to drop it.")),
  );
  const actions = [
    button("", "Not relevant", () => box.attempt(() => save("irrelevant"))),
    button("", "Concrete", () => box.attempt(() => save("concrete")), "⇧↵"),
    h("button.primary", { type: "submit" }, h("kbd", "↵"), "Save as relevant"),
  ];
  const box = dialog(".wide.editor", fact ? "Correct this fact" : "Add a missed fact", content, actions, () => save("relevant"));
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    box.attempt(() => save("concrete"));
  };
  (flip ? flags.negated : inputs.subject).focus();
  preview();
  return new Promise((resolve) => box.addEventListener("close", () => resolve(saved)));
}

export const editFact = (fact, evidence = fact.evidence[0], flip = false) =>
  openEditor({ topic: fact.topic, passage: evidence.passage, fact, evidence, flip });
