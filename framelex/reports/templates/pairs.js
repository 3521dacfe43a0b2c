// Everything from the lexicon goes into the page as text nodes.
const pairs = JSON.parse(document.getElementById("pair-data").textContent);
const chooser = document.getElementById("pair-chooser");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function example(annotation, colours) {
  // Offsets count characters, and a string's index counts UTF-16 units.
  const characters = [...annotation.text];
  const covers = (spans, at) => spans.starts.some((start, i) => start <= at && at < spans.ends[i]);
  const edges = new Set([0, characters.length]);
  for (const spans of [annotation, ...annotation.roles]) [...spans.starts, ...spans.ends].forEach(at => edges.add(at));
  const offsets = [...edges].sort((a, b) => a - b);
  return element("li", "", ...offsets.slice(1).map((end, i) => {
    const text = characters.slice(offsets[i], end).join("");
    const words = covers(annotation, offsets[i]) ? element("mark", "", text) : text;
    const role = annotation.roles.find(spans => covers(spans, offsets[i]));
    if (!role) return words;
    return element("span", `role ${colours.get(role.id) ?? ""}`, words, role.ends.includes(end) ? element("sub", "", role.name) : "");
  }));
}

function column(side, colours) {
  const fes = side.fes.map(fe => element("li", "",
    element("span", `role ${colours.get(fe.id) ?? ""}`, fe.core ? element("b", "", fe.name) : fe.name),
    fe.share === null ? "" : ` ${Math.round(100 * fe.share)}%`));
  return element("div", "",
    element("h3", "", side.key),
    element("p", "", side.definition ?? "It has no definition of its own."),
    element("h4", "", "FEs (core in bold, with how often each is overt)"), element("ul", "inline", ...fes),
    element("h4", "", "LUs"), element("p", "", side.lus.join(", ") || "None."),
    element("h4", "", "Examples"), element("ul", "", ...side.examples.map(annotation => example(annotation, colours))));
}

function showPair() {
  const pair = pairs[chooser.selectedIndex];
  // Linked FEs share a colour. The colours go to the FEs that the examples show first.
  const shown = new Set(pair.sides.flatMap(side => side.examples.flatMap(annotation => annotation.roles.map(role => role.id))));
  const colours = new Map();
  let used = 0;
  for (const fe of pair.sides.flatMap(side => side.fes)) {
    if (shown.has(fe.id) && !colours.has(fe.id)) {
      for (const id of [fe.id, ...fe.linked]) colours.set(id, `c${used % 10}`);
      used += 1;
    }
  }
  const scores = Object.entries(pair.scores).filter(([, value]) => value !== null).sort()
    .map(([name, value]) => element("li", "", `${name} `, element("b", "", String(Number.isInteger(value) ? value : value.toFixed(2)))));
  document.getElementById("pair").replaceChildren(
    element("ul", "inline", element("li", pair.kind, `● ${pair.kind}`), ...scores),
    element("div", "sides", ...pair.sides.map(side => column(side, colours))));
}

chooser.append(...pairs.map(pair => new Option(`${pair.frame} and ${pair.counterpart}`)));
chooser.addEventListener("change", showPair);
document.addEventListener("click", event => {
  const source = event.target.closest("[data-frame]");
  if (!source) return;
  const { frame, counterpart } = source.dataset;
  const at = pairs.findIndex(pair => pair.frame === frame && (!counterpart || pair.counterpart === counterpart));
  if (at < 0) return;
  chooser.selectedIndex = at;
  showPair();
  document.getElementById("side_by_side").scrollIntoView();
});
showPair();
