// The HTTP API's reference, drawn from its OpenAPI description.

import { h, heading, panel, table } from "../dom.js";

export async function reference() {
  const { paths, components } = await (await fetch("openapi.json")).json();
  const resolved = (schema) => (schema.$ref ? components.schemas[schema.$ref.split("/").pop()] : schema);

  function type(given) {
    const schema = resolved(given);
    if (schema.anyOf) return schema.anyOf.filter((one) => one.type !== "null").map(type).join(" or ");
    if (schema.enum) return schema.enum.join(" | ");
    if (schema.items) return `[${type(schema.items)}]`;
    return schema.properties ? `{${Object.keys(schema.properties).join(", ")}}` : (schema.type ?? "any");
  }

  function operation([path, method, { description, parameters = [], requestBody, responses }]) {
    const body = resolved(requestBody?.content["application/json"]?.schema ?? {});
    const keys = Object.entries(body.properties ?? {}).map(([name, schema]) => ({ name, schema, in: "body", required: body.required?.includes(name) }));
    const rows = [...parameters, ...keys].map((one) => [h("code", one.name), one.in + (one.required ? ", required" : ""), h("code", type(one.schema)), one.schema.description]);
    const reply = Object.values(responses)[0].content?.["application/json"]?.schema;
    return h(
      "details.fact",
      h("summary", h("code", h("b", method.toUpperCase()), path), h("span.note", description.split("`").map((text, at) => (at % 2 ? h("code", text) : text)))),
      h(".opened", rows.length > 0 && table(["Name", "In", "Type", ""], rows), reply && h("p.note", "Gives ", h("code", type(reply)))),
    );
  }

  const all = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map((entry) => [path, ...entry]));
  const groups = [...new Set(all.map(([, , one]) => one.tags[0]))];
  const panels = groups.map((tag) => panel(tag, h(".list", all.filter(([, , one]) => one.tags[0] === tag).map(operation))));
  const download = h("a.button", { href: "openapi.json" }, "openapi.json");
  return { content: [heading("HTTP API", "All that this page does, your programs can do.", download), h(".stack", panels)] };
}
