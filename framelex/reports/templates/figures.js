// A saved figure has no style sheet, so each of its parts gets the style that it has on the page.
for (const figure of document.querySelectorAll("figure:has(svg)")) {
  const button = figure.appendChild(document.createElement("button"));
  button.className = "save";
  button.textContent = "Save as SVG";
  button.addEventListener("click", () => {
    const layers = [...figure.querySelectorAll("svg")];
    const box = layers[0].viewBox.baseVal;
    const add = (parent, name, attributes) => {
      const element = document.createElementNS(layers[0].namespaceURI, name);
      for (const pair of Object.entries(attributes)) element.setAttribute(...pair);
      return parent.appendChild(element);
    };
    const legend = [...figure.querySelectorAll("figcaption span")];
    const size = {width: box.width, height: box.height + (legend.length ? 28 : 0)};
    const saved = add(document.createDocumentFragment(), "svg", {...size, viewBox: [box.x, box.y, size.width, size.height]});
    saved.setAttribute("font-family", "sans-serif");
    add(saved, "rect", {x: box.x, y: box.y, ...size, fill: getComputedStyle(document.body).backgroundColor});
    for (const layer of layers) {
      const copy = layer.cloneNode(true);
      const copies = copy.querySelectorAll("*");
      layer.querySelectorAll("*").forEach((part, at) => {
        const style = getComputedStyle(part);
        for (const name of ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font-size"]) {
          copies[at].setAttribute(name, style.getPropertyValue(name));
        }
      });
      saved.append(...copy.children);
    }
    const line = add(saved, "text", {x: box.x + 60, y: box.y + box.height + 18, "font-size": 13});
    for (const entry of legend) add(line, "tspan", {dx: 12, fill: getComputedStyle(entry).color}).textContent = entry.textContent;
    const link = document.createElement("a");
    link.download = `${figure.closest("[id]")?.id ?? "figure"}.svg`;
    link.href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(saved)], {type: "image/svg+xml"}));
    link.click();
  });
}
