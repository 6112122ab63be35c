// One reviewer's sitting: their name, and the strokes that they can still undo.

import { get, send } from "./api.js";
import { button, dialog, field, h, toast } from "./dom.js";

export const GRADES = { wrong: "Wrong", irrelevant: "Not relevant", relevant: "Relevant", concrete: "Concrete" };
export const ALL_GRADES = { ...GRADES, overruled: "Overruled" };
export const sitting = Object.assign(new EventTarget(), { reviewer: "", overview: null, strokes: [] });

export async function refreshOverview() {
  sitting.overview = await get("overview");
  sitting.dispatchEvent(new Event("overview"));
}

let counting;
function countSoon() {
  counting ??= setTimeout(() => refreshOverview().catch(() => {}).finally(() => (counting = null)), 1000);
}

let saving;
/** Sends a verdict, and remembers it once the server has it on disk. */
export const record = (path, body, stroke) => (saving = save(path, body, stroke));

async function save(path, body, stroke) {
  const receipt = await send("POST", path, { reviewer: sitting.reviewer, ...body });
  if (receipt.verdict) sitting.strokes.push({ ...stroke, ...receipt, reviewer: sitting.reviewer });
  countSoon();
  return receipt;
}

export const vote = (fact, grade) => record("verdicts", { votes: [{ fact: fact.id, grade }] }, { label: fact.sentence, grade });

/** Views hear of it by the event "undone", which holds the stroke and the fact as it now stands. */
export async function undo(stroke) {
  await Promise.allSettled([saving]); // the last verdict may still be on its way
  stroke ??= sitting.strokes.at(-1);
  if (!sitting.strokes.includes(stroke)) return toast("There is nothing to undo.");
  const forget = () => (sitting.strokes = sitting.strokes.filter((one) => one !== stroke));
  const [fact] = await send("POST", `verdicts/${stroke.verdict}/undo`, { reviewer: stroke.reviewer }).catch((error) => {
    if (error.status === 409) forget(); // it was undone elsewhere
    throw error;
  });
  forget();
  countSoon();
  toast(`Undone: ${stroke.label}`);
  sitting.dispatchEvent(new CustomEvent("undone", { detail: { stroke, fact } }));
}

export function offerUndo(message) {
  const stroke = sitting.strokes.at(-1);
  toast(message, { action: button(".quiet", "Undo", () => undo(stroke), "U") });
}

export function askName() {
  const name = h("input", { value: sitting.reviewer, required: true, maxLength: 80, pattern: ".*\\S.*", autofocus: true });
  const content = [h("p.note", "Every verdict is logged under your name."), field("Name", name)];
  const box = dialog("", "Who is reviewing?", content, h("button.primary", { type: "submit" }, "Continue"), () => {
    sitting.reviewer = name.value.trim();
    localStorage.setItem("reviewer", sitting.reviewer);
  });
  return new Promise((resolve) => box.addEventListener("close", resolve));
}
