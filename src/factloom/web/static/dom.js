// Build the page from nodes. Strings only ever become text, never markup.

export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  if (tag === "button") node.type = "button";
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name === "style") Object.assign(node.style, value);
      else if (name.includes("-") || name === "list") node.setAttribute(name, value);
      else node[name] = value;
    }
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) content.append(child);
  node.replaceChildren(content);
  return node;
}

const ICONS = {
  review: "M4 5h16v14H4zM8.500 12l2.500 2.500 4.500-5",
  conflicts: "M4 8h14M15 5l3 3-3 3M20 16H6M9 13l-3 3 3 3",
  proposals: "M4 6h4l8 6h4M4 18h4l8-6M17 9l3 3-3 3",
  facts: "M9 6h11M9 12h11M9 18h11M4.500 6h.01M4.500 12h.01M4.500 18h.01",
  progress: "M5 20v-7M12 20V5M19 20V10",
  reviewers: "M9 11a3.200 3.200 0 1 0 0-6.400A3.200 3.200 0 0 0 9 11zM3 19.500c0-7 12-7 12 0M16 5a3 3 0 0 1 0 6M18 14.600q3 1.200 3 4.900",
  files: "M12 15V4M8 8l4-4 4 4M4 15v5h16v-5",
  api: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  done: "M5 12.500l4.500 4.500L19 7.500",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", ICONS[name]);
  for (const [key, value] of Object.entries({ viewBox: "0 0 24 24", class: "icon", "aria-hidden": true })) {
    svg.setAttribute(key, value);
  }
  svg.append(path);
  return svg;
}

export const number = (value) => value.toLocaleString("en");
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(share * 100)}%`;

/** The second half of a double click is ignored: it would land on a fact that nobody has read. */
export const button = (selector, label, action, key) =>
  h(`button${selector}`, { onclick: (event) => void (event.detail < 2 && action()) }, key && h("kbd", key), label);
export const field = (label, input) => h("label.field", h("span", label), input);
export const check = (label, input) => h("label.check", input, label);
export const select = (options, settings = {}) =>
  Object.assign(h("select", Object.entries(options).map(([value, label]) => h("option", { value }, label))), settings);

export const heading = (title, note, ...tools) => h("header.heading", h("", h("h1", title), h("p", note)), h(".tools", tools));
export const panel = (title, ...content) => h("section.panel", h("h2", title), content);
export const empty = (title, note, ...actions) => h(".empty", icon("done"), h("h2", title), h("p", note), h(".tools", actions));
export const meter = (...pieces) =>
  h(".meter", pieces.filter(([, share]) => share > 0).map(([kind, share]) => h(`i.${kind}`, { style: { width: `${share * 100}%` } })));
export const table = (names, rows) =>
  h(".scroll", h("table", h("thead", h("tr", names.map((name) => h("th", name)))), h("tbody", rows.map((row) => h("tr", row.map((cell) => h("td", [cell])))))));

/** `submit` runs on Enter. What it throws is shown, and the dialog stays open. */
export function dialog(selector, title, content, actions, submit) {
  const problem = h("p.problem", { role: "alert" });
  const footer = h("footer", button(".quiet", "Cancel", () => box.close(), "Esc"), actions);
  const form = h("form", h("h2", title), content, problem, footer);
  const box = h(`dialog${selector}`, { onclose: () => box.remove(), "aria-label": title }, form);
  let busy = false;
  box.attempt = async (action) => {
    if (busy) return;
    busy = true;
    try {
      await action();
      box.close();
    } catch (error) {
      problem.textContent = error.message;
    }
    busy = false;
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (submit) box.attempt(submit);
  };
  document.body.append(box);
  box.showModal();
  return box;
}

let fading;
export function toast(message, { problem = false, action } = {}) {
  const place = document.getElementById("toast");
  fill(place, h(problem ? ".bad" : "", h("span", message), action));
  clearTimeout(fading);
  fading = setTimeout(() => fill(place), problem ? 10000 : 5000);
}

/** Runs `load` once typing pauses, and `show`s only the newest result. */
export function latest(load, show, fail = (error) => toast(error.message, { problem: true })) {
  let timer;
  let turn = 0;
  return () => {
    const mine = ++turn;
    clearTimeout(timer);
    timer = setTimeout(() => load().then((found) => mine === turn && show(found), (error) => mine === turn && fail(error)), 120);
  };
}
