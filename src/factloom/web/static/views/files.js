// The start screen: drop a file, and watch its facts arrive.

import { get, send } from "../api.js";
import { button, check, counted, field, fill, h, heading, icon, meter, number, panel, table } from "../dom.js";
import { refreshOverview, sitting } from "../sitting.js";

const MOST_BYTES = 100e6;
const READING = { question_column: "Question column", answer_column: "Answer column", topic_column: "Topic column", encoding: "Encoding" };
const KEYWORD = /(?<=with |and |give )(?:(?:question|answer|topic)_column|encoding)/g;
const inPageTerms = (message) => message.replace(KEYWORD, (name) => `“${READING[name]}”`);
const uploads = h(".stack"); // outlives the view, as the uploads do

function report(upload, retire) {
  const { name, state, rows, rows_done: done } = upload;
  if (state === "failed") return [h("b", name), h("p.problem", { role: "alert" }, inPageTerms(upload.error))];
  if (state !== "done") return [h("b", name), meter(["concrete", rows ? done / rows : 0]), h("p.note", rows ? `${number(done)} of ${counted(rows, "row")}` : "Reading…")];
  const counts = [
    upload.topic && `Topic: ${upload.topic}`,
    `${counted(upload.facts_added, "new fact")} from ${counted(rows, "row")}`,
    upload.rows_known && `${number(upload.rows_known)} already known`,
    upload.rows_retired && `${number(upload.rows_retired)} retired`,
    upload.not_english && `${number(upload.not_english)} not in English`,
    upload.rows_skipped && `${number(upload.rows_skipped)} skipped`,
  ];
  return [
    h(".outcome", h("", h("b", name), h("p.note", counts.filter(Boolean).join(" · "))), h("a.button.primary", { href: "#/review" }, "Start reviewing")),
    upload.to_recheck > 0 && h("p", `Back to review: ${counted(upload.to_recheck, "accepted fact")} that the file no longer states.`),
    upload.rows_kept > 0 &&
      h(".outcome", h("p", `This is unlike the earlier file of its name, so ${counted(upload.rows_kept, "earlier row")} stayed.`), button("", "Retire them", retire)),
    upload.left_out.map((what) => h("p.note", `Left out: ${inPageTerms(what)}.`)),
    upload.skipped.map((problem) => h("p.problem", `Skipped ${inPageTerms(problem)}`)),
  ];
}

async function add(file, options, onAdded, line = h("section.panel.upload")) {
  uploads.prepend(fill(line, report({ name: file.name })));
  try {
    if (file.size > MOST_BYTES) throw new Error("It is past the limit of 100 MB. Add it with factloom add.");
    let upload = await send("POST", "uploads", file, { name: file.name, ...options });
    while (!["done", "failed"].includes(upload.state)) {
      fill(line, report(upload));
      await new Promise((resolve) => setTimeout(resolve, 300));
      upload = await get(`uploads/${upload.id}`);
    }
    await Promise.all([refreshOverview(), onAdded()]);
    fill(line, report(upload, () => add(file, { ...options, replace: true }, onAdded, line)));
  } catch (error) {
    fill(line, report({ name: file.name, state: "failed", error: error.message }));
  }
}

export async function files() {
  const sources = h("");
  const topic = h("input", { placeholder: "The hotel, shop or product" });
  const hidden = h("input", { type: "checkbox" });
  const reading = Object.keys(READING).map((name) => h("input", { name, placeholder: "Auto" }));

  async function list() {
    const rows = (await get("sources")).map((one) => [one.name, number(one.rows), number(one.retired_rows), one.added.slice(0, 10)]);
    fill(sources, rows.length > 0 && panel("Sources", table(["Name", "Rows", "Retired", "Added"], rows)));
  }

  async function dropped(chosen) {
    zone.classList.remove("over");
    const chosenReading = Object.fromEntries(reading.map((input) => [input.name, input.value.trim()]));
    for (const file of [...chosen]) await add(file, { topic: topic.value.trim(), private: hidden.checked, ...chosenReading }, list);
    picker.value = "";
  }

  const picker = h("input", { type: "file", multiple: true, onchange: () => dropped(picker.files) });
  const zone = h(
    "label.drop",
    { ondragover: () => zone.classList.add("over"), ondragleave: () => zone.classList.remove("over") },
    picker,
    icon("files"),
    h("b", "Drop a file here, or choose one"),
    h("span.note", "FAQs, product Q&A, support chats or plain text, as CSV, Excel, JSON, HTML or Markdown"),
  );
  const options = h(
    ".options",
    field("Topic, for rows that name none", topic),
    check("Mask contact details, as in a conversation", hidden),
  );
  const more = h("details", h("summary.note", "Columns and encoding"), h(".filters", reading.map((input) => field(READING[input.name], input))));
  await list();
  const top = sitting.overview.topics
    ? heading("Add files", "When a file changes, drop it here again. Only new rows are read, and your verdicts stay.")
    : heading("Start with a file", "factloom finds the facts in it, each traced to its words. You decide which to keep.");
  return { content: [top, h(".stack", h("section.panel", options, more, zone), uploads, sources)], dropped };
}
