for (const table of document.querySelectorAll("table.rows")) {
  const body = table.tBodies[0];
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => header.addEventListener("click", () => {
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    const compare = header.classList.contains("number") ? (a, b) => a - b : new Intl.Collator().compare;
    const rows = [...body.rows].map(row => [row.cells[column].textContent, row]);
    // A missing value comes last in either order.
    rows.sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b));
    body.append(...rows.map(([, row]) => row));
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
  }));
  const plain = text => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("_", " ").toLowerCase();
  table.parentNode.previousElementSibling?.closest("input")?.addEventListener("input", event => {
    const words = plain(event.target.value).split(/\s+/);
    for (const row of body.rows) {
      const text = plain([...row.cells].map(cell => cell.textContent).join(" "));
      row.hidden = !words.every(word => text.includes(word));
    }
  });
}
