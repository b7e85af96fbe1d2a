// Sorts long tables by any column. Links to games need `soccer replay` to answer them, so a file has none.

const orderOf = (cell) => cell.dataset.order ?? cell.textContent;

function compare(one, other) {
  const difference = parseFloat(one) - parseFloat(other);
  return Number.isNaN(difference) ? one.localeCompare(other) : difference;
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const key = (row) => orderOf(row.cells[heading.cellIndex]);
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  body.append(...[...body.rows].sort((one, other) => direction * compare(key(one), key(other))));
}

for (const heading of document.querySelectorAll(".listing th")) {
  const button = Object.assign(document.createElement("button"), { onclick: () => sortBy(heading) });
  button.append(...heading.childNodes);
  heading.append(button);
}

if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("td a")) link.removeAttribute("href");
}
