const form = document.querySelector("form");
const [chosen, filter] = form.elements;
const sections = [...document.querySelectorAll("section")];
const title = (section) => section.querySelector("h2").textContent;

function show() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  sections.forEach((section, number) => {
    const wanted = chosen.value === "" || chosen.value === String(number);
    for (const fact of section.querySelectorAll("details")) {
      const text = `${title(section)} ${fact.querySelector(".words").textContent}`.toLowerCase();
      fact.hidden = !wanted || !words.every((word) => text.includes(word));
    }
    for (const group of [...section.querySelectorAll(".sheet > div"), section]) {
      group.hidden = !group.querySelector("details:not([hidden])");
    }
    section.querySelector("figure").hidden = words.length > 0;
  });
  document.getElementById("nothing").hidden = sections.some((section) => !section.hidden);
}

sections.forEach((section, number) => chosen.add(new Option(title(section), number)));
chosen.hidden = sections.length < 2;
form.hidden = false;
form.addEventListener("input", show);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => document.querySelector("details:target")?.setAttribute("open", ""));
