// What the miners propose: synonyms, implications between relations, and questions that nothing answers.

import { get, send } from "../api.js";
import { button, empty, fill, h, heading, percent, select, toast } from "../dom.js";
import { chip } from "../facts.js";
import { refreshOverview, sitting } from "../sitting.js";

const PAGE = 20;
// Each kind's name, and the words for accepting it.
const KINDS = {
  entity: ["Same thing", "Merge"],
  relation: ["Same relation", "Merge"],
  subsumption: ["Implied relation", "Use in search"],
  negative: ["Inferred, not stated", "Worth answering"],
};
const VERDICTS = { unreviewed: "To review", accepted: "Accepted", rejected: "Rejected" };

export async function proposals({ kind = "", verdict = "unreviewed" }) {
  const list = h(".stack");
  const decided = [];
  let skipped = [];
  let shown = [];
  let most = PAGE;
  let busy = false;

  async function load() {
    const limit = Math.min(500, most + skipped.length);
    const found = await get("proposals", { kind, verdict, limit });
    shown = found.filter((one) => !skipped.includes(one.id));
    const more = found.length === limit && limit < 500 && button(".quiet", "Show more", () => ((most += PAGE), load()));
    const note = verdict === "unreviewed" && !found.length ? "Make some with: factloom mine synonyms|taxonomy|negatives KB --save" : "";
    fill(list, shown.length ? [shown.map(card), more] : empty("No proposals here", note));
  }

  async function decide(proposal, chosen) {
    if (busy || !proposal || proposal.verdict === chosen) return;
    busy = true;
    try {
      const now = await send("PUT", `proposals/${proposal.id}`, { reviewer: sitting.reviewer, verdict: chosen });
      if (chosen === "unreviewed") toast(`Undone: ${proposal.summary}`);
      else {
        decided.push(now);
        toast(`${VERDICTS[chosen]}: ${proposal.summary}`, { action: button(".quiet", "Undo", undoLast, "U") });
      }
      await Promise.all([load(), refreshOverview()]);
    } finally {
      busy = false;
    }
  }

  const undoLast = () => busy || (decided.length ? decide(decided.pop(), "unreviewed") : toast("There is nothing to undo."));
  const skip = (proposal) => proposal && !busy && (skipped.push(proposal.id), load());

  function card(proposal, place) {
    const [name, accepting] = KINDS[proposal.kind];
    const choices =
      proposal.verdict === "unreviewed"
        ? [
            button(".grade.is-relevant", accepting, () => decide(proposal, "accepted"), !place && "A"),
            button(".grade.is-wrong", "Reject", () => decide(proposal, "rejected"), !place && "R"),
            button(".quiet", "Skip", () => skip(proposal), !place && "S"),
          ]
        : [h("span.note", `${VERDICTS[proposal.verdict]} by ${proposal.reviewer}`), button(".quiet", "Undo", () => decide(proposal, "unreviewed"))];
    return h(
      "article.card.side",
      h(".tools", proposal.kind === "negative" ? chip("disputed", name) : h("span.topic", name), h("span.note", `${percent(proposal.confidence)} · ${proposal.reason}`)),
      h("p.sentence", proposal.summary),
      proposal.evidence.length > 0 && h("ul.passage.quoted", proposal.evidence.map((said) => h("li", said))),
      h(".tools.choices", choices),
    );
  }

  await load();
  const go = (changes) => (location.hash = `#/proposals?${new URLSearchParams({ kind, verdict, ...changes })}`);
  const names = Object.fromEntries(Object.entries(KINDS).map(([value, [name]]) => [value, name]));
  const pickers = [
    select({ "": "All kinds", ...names }, { value: kind, ariaLabel: "Kind", onchange: ({ target }) => go({ kind: target.value }) }),
    select(VERDICTS, { value: verdict, ariaLabel: "Verdict", onchange: ({ target }) => go({ verdict: target.value }) }),
  ];
  const keys = { a: () => decide(shown[0], "accepted"), r: () => decide(shown[0], "rejected"), s: () => skip(shown[0]) };
  return {
    content: [heading("Proposals", "Mined from the whole collection. None has any effect until you accept it.", ...pickers), list],
    keys: { ...(verdict === "unreviewed" ? keys : {}), u: undoLast },
  };
}
