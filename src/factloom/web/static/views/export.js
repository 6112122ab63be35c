// Download what `factloom export` writes.

import { request } from "../api.js";
import { check, counted, dialog, field, h, select, toast } from "../dom.js";

const FORMATS = {
  xlsx: "Excel",
  html: "Fact sheet (web page)",
  csv: "CSV",
  jsonl: "JSON Lines",
  parquet: "Parquet",
  ttl: "RDF (Turtle)",
  graphml: "GraphML",
  neo4j: "Neo4j (ZIP)",
};

export function openExport(topic) {
  const format = select(FORMATS);
  const verdict = select({ "": "Accepted and waiting", accepted: "Accepted only" });
  const withText = h("input", { type: "checkbox" });
  const note = h("p.note", "Conversations are never exported, and their facts only once they are accepted.");
  const content = [field("Format", format), field("Facts", verdict), check("Quote the passages", withText), note];
  dialog("", `Export ${topic ?? "all topics"}`, content, h("button.primary", { type: "submit" }, "Download"), async () => {
    const query = { topic, format: format.value, verdict: verdict.value, with_text: withText.checked };
    const response = await request("GET", "export", { query });
    const [facts, withheld] = ["X-Facts", "X-Withheld"].map((name) => +response.headers.get(name));
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: response.headers.get("Content-Disposition").split('"')[1] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    toast(`${counted(facts, "fact")} exported${withheld ? `; ${withheld} from conversations withheld` : ""}.`);
  });
}
