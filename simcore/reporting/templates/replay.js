const byId = id => document.getElementById(id);
const LAST = STEPS.length - 1, PACE = 1100;
const turnName = turn => turn ? `${GAME.turnWord} ${turn}` : "Set-up";
const entries = [], turnStarts = [];
let current = 0, player = null, linker = null;

function piecesAt(last) {
  const pieces = {};
  for (let number = 0; number <= last; number++) Object.assign(pieces, STEPS[number].changes);
  return pieces;
}

// The scores that the table itself shows as each turn ends.
function scoreTable() {
  const rows = STEPS.flatMap((each, number) => {
    if (!each.turn || each.turn === STEPS[number + 1]?.turn) return [];
    step = each;
    const shown = el("", drawTable(piecesAt(number), piecesAt(number))).querySelectorAll(".score");
    return [[turnName(each.turn), [...shown].map(score => Number(score.dataset.score))]];
  });
  const top = Math.max(1, ...rows.flatMap(([, scores]) => scores));
  const cell = (score, seat, scores) => {
    const node = el(`td.seat${seat}`, score === Math.max(...scores) ? el("b", figure(score)) : figure(score));
    node.style.setProperty("--share", `${100 * Math.max(score, 0) / top}%`);
    return node;
  };
  return el("table", el("caption", `Score by ${GAME.turnWord.toLowerCase()}`),
    el("thead", el("tr", el("th"), GAME.names.map(name => el("th", name)))),
    el("tbody", rows.map(([turn, scores]) => el("tr", el("th", turn), scores.map(cell)))));
}

function show(number) {
  entries[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(LAST, number));
  step = STEPS[current];
  byId("table").replaceChildren(...drawTable(piecesAt(current), piecesAt(Math.max(current - 1, 0))).flat().filter(Boolean));
  byId("caption").replaceChildren(el("b", [turnName(step.turn), step.phase].filter(Boolean).join(" · ")), step.text);
  byId("slider").value = current;
  byId("turn").value = turnStarts.findLast(start => start <= current);
  byId("link").textContent = `Step ${current} of ${LAST}`;
  byId("link").href = `#step-${current}`;
  byId("detail").hidden = true;
  byId("ending").hidden = current < LAST;
  const entry = entries[current], log = byId("log");
  entry.setAttribute("aria-current", "step");
  log.scrollTop = entry.offsetTop - (log.clientHeight - entry.offsetHeight) / 2;
}

// On a small screen, follow the play, unless the reader has scrolled on to the log.
function follow() {
  if (current === LAST) return scrollTo(0, 0);
  const focus = ["#table .target", "#table .acts", "#table .acting"].map(each => document.querySelector(each)).find(Boolean);
  if (!focus || byId("felt").getBoundingClientRect().bottom < innerHeight / 2) return;
  const { top, bottom } = focus.getBoundingClientRect(), ceiling = document.querySelector("header").offsetHeight + 40;
  scrollBy(0, Math.min(top - ceiling, Math.max(bottom + 12 - innerHeight, 0)));
}

function go(number) {
  show(number);
  follow();
  // Browsers ration changes of address, and a notebook's frame has none.
  clearTimeout(linker);
  if (window === window.top) linker = setTimeout(() => history.replaceState(null, "", `#step-${current}`), 150);
}

function play(playing) {
  clearInterval(player);
  if (playing && current === LAST) go(0);
  player = playing ? setInterval(() => { go(current + 1); if (current === LAST) play(false); }, PACE) : null;
  byId("play").replaceChildren(icon(playing ? "pause" : "play"));
  byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
}

function jump(number) {
  play(false);
  go(number);
}

function followLink() {
  clearTimeout(linker);
  show(Number(/^#step-(\d+)$/.exec(location.hash)?.[1] ?? GAME.start));
  if (current !== GAME.start) follow();
}

STEPS.forEach((each, number) => {
  const before = STEPS[number - 1], newTurn = each.turn !== before?.turn;
  if (newTurn) {
    turnStarts.push(number);
    byId("turn").add(new Option(turnName(each.turn), number));
    byId("log").append(el("h2", turnName(each.turn)));
  }
  if (each.phase && (newTurn || each.phase !== before.phase)) byId("log").append(el("h3", each.phase));
  entries.push(byId("log").appendChild(el(`p.seat${each.seat}`, el("span", String(number)), each.text)));
  entries[number].onclick = () => jump(number);
});

const moves = {
  ArrowLeft: () => current - 1,
  ArrowRight: () => current + 1,
  ArrowUp: () => turnStarts.findLast(start => start < current) ?? 0,
  ArrowDown: () => turnStarts.find(start => start > current) ?? LAST,
  Home: () => 0,
  End: () => LAST,
};
for (const [id, key] of [["first", "Home"], ["back", "ArrowLeft"], ["next", "ArrowRight"], ["last", "End"]]) {
  byId(id).onclick = () => jump(moves[key]());
}
byId("play").onclick = () => play(!player);
byId("slider").max = LAST;
byId("slider").oninput = byId("turn").onchange = event => jump(Number(event.target.value));
byId("link").onclick = event => { event.preventDefault(); go(current); };
byId("felt").onclick = byId("detail").onclick = event => {
  const text = event.target.closest("[data-readable]")?.title;
  Object.assign(byId("detail"), { hidden: !text, textContent: text ?? "" });
};
addEventListener("keydown", event => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (moves[event.key]) jump(moves[event.key]());
  else if (event.key === "Enter" && event.target.matches("[data-readable]")) event.target.click();
  else if (event.key === "Escape") byId("detail").hidden = true;
  else if (event.key === " " && !event.target.closest("button, select, summary")) play(!player);
  else return;
  event.preventDefault();
});
addEventListener("hashchange", followLink);
if (typeof drawKey === "function") byId("key").append(...drawKey());
byId("ending").append(scoreTable());
// A game may serve several panels, so each says in its link where to come back to.
const cameFrom = new URLSearchParams(location.search).get("from");
if (cameFrom && byId("home")) byId("home").hash = cameFrom;
followLink();
