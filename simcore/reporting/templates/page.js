const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const nameOf = (panel) => panel.querySelector("h3").textContent;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Sort a table by a column. Missing figures go last either way.
function sortBy(heading) {
  const numeric = heading.classList.contains("n"), before = heading.getAttribute("aria-sort");
  const rising = before ? before === "descending" : !numeric;
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const key = (row) => numeric ? row.cells[heading.cellIndex].dataset.v ?? "" : row.cells[heading.cellIndex].textContent.trim();
  body.append(...[...body.rows].sort((first, second) => {
    const [one, other] = [key(first), key(second)];
    if (one === "" || other === "") return (one === "") - (other === "");
    const order = numeric ? one - other : one.localeCompare(other, undefined, { numeric: true });
    return rising ? order : -order;
  }));
}

// Make each mention of a card, in its own game's parts of the page, a link to its panel.
function linkMentions(part) {
  const panels = new Map(all(`[data-game="${part.dataset.game}"] .panel`).reverse().map((each) => [nameOf(each), each]));
  if (!panels.size) return;
  const names = [...panels.keys()].sort((one, other) => other.length - one.length);
  const escaped = names.map((name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${escaped.join("|")})(?![\\p{L}\\p{N}])`, "u");
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!pattern.test(text.data) || text.parentNode.closest("a, code, svg, summary, th, h2, h3, .badge")) continue;
    const own = text.parentNode.closest(".panel");
    text.replaceWith(...text.data.split(pattern).map((piece, place) => place % 2 && panels.get(piece) !== own
      ? make("a", { className: "mention", href: `#${panels.get(piece).id}`, textContent: piece }) : piece));
  }
}

// A phone shows no scroll bar, so say when a table has more to its right.
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) target.classList.toggle("wide", target.scrollWidth > target.clientWidth + 4);
});

function prepare() {
  for (const heading of all("thead th:not(.end)")) heading.tabIndex = 0;
  widths.disconnect();
  for (const box of all(".scroll")) widths.observe(box);
  all("[data-game]").forEach(linkMentions);
}

// A notebook's frame has no address of its own.
const setAddress = (id) => window === top && history.replaceState(null, "", id ? `#${id}` : location.pathname + location.search);

function reveal(id) {
  const target = document.getElementById(id);
  if (!target) return;
  for (const panel of all(".panel[open]")) panel.close();
  for (let each = target; each; each = each.parentElement) if (each.matches("details")) each.open = true;
  if (target.matches(".panel")) target.showModal();
  else target.scrollIntoView();
  setAddress(id);
}

const search = document.getElementById("search"), found = document.getElementById("found");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase().trim();

// By name first, and then by what a card says or by its verdict.
function find() {
  const wanted = folded(search.value);
  const tests = [
    (panel) => folded(nameOf(panel)).startsWith(wanted),
    (panel) => folded(nameOf(panel)).includes(wanted),
    (panel) => all(".text, .verdicts", panel).some((each) => folded(each.textContent).includes(wanted)),
  ];
  const links = [...new Set(tests.flatMap((test) => all(".panel").filter(test)))].map((panel) => {
    const link = make("a", { href: `#${panel.id}`, textContent: nameOf(panel) });
    link.append(make("small", { textContent: panel.querySelector(".badge")?.textContent ?? "" }));
    return link;
  });
  if (!links.length) links.push(make("span", { textContent: "Nothing has that name or text." }));
  found.replaceChildren(...links.map((link) => { const item = make("li"); item.append(link); return item; }));
  found.hidden = !wanted;
}

search?.addEventListener("input", find);
search?.addEventListener("focus", find);
search?.parentNode.addEventListener("keydown", (event) => {
  const stops = [search, ...all("a", found)], step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === search && !found.hidden) stops[1]?.click();
  else return;
  event.preventDefault();
});
addEventListener("click", (event) => {
  const { target } = event, link = target.closest("a[href^='#']");
  if (found && target !== search) found.hidden = true;
  if (link && !(event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    if (found?.contains(link)) search.value = "";
    reveal(link.getAttribute("href").slice(1));
  } else if (target.matches("th[tabindex]")) sortBy(target);
  else if (target.matches(".panel")) {
    const box = target.getBoundingClientRect();
    if (event.x < box.left || event.x > box.right || event.y < box.top || event.y > box.bottom) target.close();
  }
});
addEventListener("keydown", (event) => {
  if (event.target.matches("th[tabindex]") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    sortBy(event.target);
  }
});
addEventListener("close", (event) => location.hash === `#${event.target.id}` && setAddress(""), true);
addEventListener("hashchange", () => reveal(location.hash.slice(1)));

// Paper can't be unfolded, so print it all open. Long tables stay as the reader left them.
let shut = [];
addEventListener("beforeprint", () => {
  shut = all("details:not([open], .rows)");
  for (const details of shut) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of shut) details.open = false;
});

prepare();
reveal(location.hash.slice(1));
