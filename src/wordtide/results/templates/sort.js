// Sorts any table.sortable by a clicked heading; a cell's data-sort stands in for its text.
document.addEventListener("click", (event) => {
  const heading = event.target.closest("table.sortable th[scope=col]");
  if (!heading) return;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const keyed = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return [cell.dataset.sort ?? cell.textContent.trim(), row];
  });
  keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * (isNaN(a - b) ? a.localeCompare(b) : a - b));
  for (const [, row] of keyed) body.append(row);
});
