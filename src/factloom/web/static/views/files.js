// The start screen: drop a file, and watch its facts arrive.

import { get, send } from "../api.js";
import { check, counted, field, fill, h, heading, icon, meter, number, panel, table } from "../dom.js";
import { refreshOverview, sitting } from "../sitting.js";

const MOST_BYTES = 100e6;
const uploads = h(".stack"); // outlives the view, as the uploads do

function report(upload) {
  const { name, state, rows, rows_done: done } = upload;
  if (state === "failed") return [h("b", name), h("p.problem", { role: "alert" }, upload.error)];
  if (state !== "done") return [h("b", name), meter(["concrete", rows ? done / rows : 0]), h("p.note", rows ? `${number(done)} of ${counted(rows, "row")}` : "Reading…")];
  const counts = [
    `${counted(upload.facts_added, "new fact")} from ${counted(rows, "row")}`,
    upload.rows_known && `${number(upload.rows_known)} already known`,
    upload.rows_retired && `${number(upload.rows_retired)} retired`,
    upload.rows_skipped && `${number(upload.rows_skipped)} skipped`,
  ];
  return [
    h(".outcome", h("", h("b", name), h("p.note", counts.filter(Boolean).join(" · "))), h("a.button.primary", { href: "#/review" }, "Start reviewing")),
    upload.skipped.map((problem) => h("p.problem", `Skipped ${problem}`)),
  ];
}

async function add(file, options) {
  const line = h("section.panel.upload", report({ name: file.name }));
  uploads.prepend(line);
  try {
    if (file.size > MOST_BYTES) throw new Error("It is past the limit of 100 MB. Add it with factloom add.");
    let upload = await send("POST", "uploads", file, { name: file.name, ...options });
    while (!["done", "failed"].includes(upload.state)) {
      fill(line, report(upload));
      await new Promise((resolve) => setTimeout(resolve, 300));
      upload = await get(`uploads/${upload.id}`);
    }
    await refreshOverview();
    fill(line, report(upload));
  } catch (error) {
    fill(line, report({ name: file.name, state: "failed", error: error.message }));
  }
}

export async function files() {
  const sources = h("");
  const topic = h("input", { placeholder: "The hotel, shop or product" });
  const [hidden, replace] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];

  async function list() {
    const rows = (await get("sources")).map((one) => [one.name, number(one.rows), number(one.retired_rows), one.added.slice(0, 10)]);
    fill(sources, rows.length > 0 && panel("Sources", table(["Name", "Rows", "Retired", "Added"], rows)));
  }

  async function dropped(chosen) {
    zone.classList.remove("over");
    const options = { topic: topic.value.trim(), private: hidden.checked, replace: replace.checked };
    for (const file of [...chosen]) await add(file, options);
    picker.value = "";
    await list();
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
    h("", check("Mask contact details, as in a conversation", hidden), check("Replace an earlier file of the same name", replace)),
  );
  await list();
  const top = sitting.overview.topics
    ? heading("Add files", "Only new rows are read. Your verdicts stay.")
    : heading("Start with a file", "factloom finds the facts in it, each traced to its words. You decide which to keep.");
  return { content: [top, h(".stack", h("section.panel", options, zone), uploads, sources)], dropped };
}
