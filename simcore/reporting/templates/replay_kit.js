// What a game's table.js draws with. It defines drawTable(pieces, before), and may define drawKey().
const GAME = JSON.parse(document.getElementById("game").textContent);
const STEPS = GAME.steps.map(([turn, phase, seat, text, marks, changes]) => ({ turn, phase, seat, text, marks, changes }));
let step = STEPS[0];

// el("div.card.wide", ...children). Strings become text, never markup; false and null are left out.
function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag || "div");
  node.className = classes.join(" ");
  node.append(...children.flat(9).filter(child => child !== false && child != null));
  return node;
}

function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("class", `icon i-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(space, "use")).setAttribute("href", `#i-${name}`);
  return svg;
}

const times = (count, make) => Array.from({ length: Math.max(count, 0) }, (_, index) => make(index));
const figure = count => count.toLocaleString("en");

// Outlines the piece if this step points it out.
function piece(name, node) {
  node.dataset.piece = name;
  if (step.marks[name]) node.classList.add(step.marks[name]);
  return node;
}

function readable(node, name, text) {
  node.title = `${name.replaceAll("_", " ")}: ${text}`;
  node.tabIndex = 0;
  node.dataset.readable = "";
  return node;
}

// A player's part of the table, under their name and score.
function mat(seat, score, badges, ...contents) {
  const won = step.phase === "The end" && GAME.winners.includes(seat);
  const points = el("span.score", el("b", figure(score)), " points");
  points.dataset.score = score;
  const heading = el(".heading",
    el("h2", GAME.names[seat]), el("span.player", `seat ${seat} · ${GAME.players[seat]}`),
    won && el("span.badge.won", icon("crown"), "wins"), badges, points);
  return el(`section.mat.seat${seat}${step.seat === seat ? ".acting" : ""}`, heading, contents);
}
