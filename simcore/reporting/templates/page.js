// Sort a table by the column whose heading is pressed. Missing figures go last either way.
for (const heading of document.querySelectorAll("thead th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  button.addEventListener("click", () => {
    const numeric = heading.classList.contains("n");
    const before = heading.getAttribute("aria-sort");
    const rising = before ? before === "descending" : !numeric;
    for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
    const body = heading.closest("table").tBodies[0];
    const key = (row) => {
      const cell = row.cells[heading.cellIndex];
      return numeric ? cell.dataset.v : cell.textContent.trim();
    };
    const rows = [...body.rows].sort((first, second) => {
      const [one, other] = [key(first), key(second)];
      if (one === "" || other === "") return (one === "") - (other === "");
      const order = numeric ? one - other : one.localeCompare(other, undefined, { numeric: true });
      return rising ? order : -order;
    });
    body.append(...rows);
  });
}

// A phone shows no scroll bar, so say when a table has more to its right.
const watcher = new ResizeObserver((changes) => {
  for (const { target } of changes) target.classList.toggle("wide", target.scrollWidth > target.clientWidth + 4);
});
for (const box of document.querySelectorAll(".scroll")) watcher.observe(box);

// Paper can't be unfolded, so print the methods open. Long tables stay as the reader left them.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open], .rows)")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
