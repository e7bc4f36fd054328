// Draws the pieces of boards.py.
const { abilities: ABILITIES, events: EVENTS, rounds: ROUNDS } = GAME.legend;
const ORDERS = ["producers", "first order", "second order", "third order"];
const MARINE = ["algae", "fish", "turtles", "sawfish"];
const MOST_TOKENS = 24;  // of one order; its number says the rest

function drawCard(place, face, row, lastRound = 0, acting = 1) {
  const event = place === "event";
  const time = lastRound ? `to round ${lastRound}` : face.rounds && `${face.rounds} round${face.rounds > 1 ? "s" : ""}`;
  const terms = [time, !acting && "not acting"].filter(Boolean).join(", ");
  const card = el(`.card${event ? ".event" : ""}${acting ? "" : ".idle"}`,
    el(".title", el("b", face.name), event ? icon("event") : el("span.cost", figure(face.cost))),
    el("p", face.text), terms !== "" && el(".terms", terms));
  return piece(`${place}:${row}`, readable(card, face.name, face.text));
}

// Those that have just come are ringed, and those that have just gone are faint.
function drawTokens(now, before, shape) {
  const most = Math.max(now, before), kind = index => index >= now ? ".gone" : index >= before ? ".new" : "";
  return [times(Math.min(most, MOST_TOKENS), index => el(`span.token${kind(index)}`, icon(shape))), now > MOST_TOKENS && el("small", `+${figure(now - MOST_TOKENS)}`)];
}

function drawOrder(seat, order, life, before) {
  const change = life[order] - before[order];
  return piece(`life${seat}:${order}`, el(`.order.order${order}`,
    el(".count", el("b", figure(life[order])), change !== 0 && el("span.change", `${change > 0 ? "+" : "−"}${figure(Math.abs(change))}`),
      el("small", seat === 0 ? `${ORDERS[order]} · ${MARINE[order]}` : ORDERS[order])),
    el(".tokens", drawTokens(life[order], before[order], `${seat === 0 ? "sea" : "land"}${order}`),
      el("span.invaders", drawTokens(life[order + 4], before[order + 4], "invader")))));
}

function drawCards(label, cards, always) {
  return (always || cards.length > 0) && el(`.cards.${always ? "active" : "loose"}`, el("h3", label), cards.length ? cards : el(".slot"));
}

function drawTable(pieces, before) {
  const track = el(".track", times(ROUNDS, round => el(round + 1 === step.turn ? "span.now" : round < step.turn ? "span.past" : "span", String(round + 1))));
  const events = pieces.events.map(([row, ...terms]) => drawCard("event", EVENTS[row], row, ...terms));
  const boards = GAME.names.map((_, seat) => {
    const loose = place => pieces[place + seat].map(row => drawCard(place + seat, ABILITIES[row], row));
    const active = pieces[`active${seat}`].map(([row, ...terms]) => drawCard(`active${seat}`, ABILITIES[row], row, ...terms));
    const gain = pieces[`score${seat}`] - before[`score${seat}`];
    return mat(seat, pieces[`score${seat}`], gain !== 0 && el("span.change", `${gain > 0 ? "+" : "−"}${figure(Math.abs(gain))}`),
      el(".board", [3, 2, 1, 0].map(order => drawOrder(seat, order, pieces[`life${seat}`], before[`life${seat}`]))),
      drawCards("Active", active, true), drawCards("Hand", loose("hand")), drawCards("On offer", loose("offer")));
  });
  return [el(".middle", el("", el("h3", "Round"), track), events), el(".boards", boards)];
}

function drawKey() {
  const token = kind => el(`span.token${kind}`, icon("land0"));
  return [el("span", token(".new"), "just gained"), el("span", token(".gone"), "just lost"),
    el("span", el("span.invaders", el("span.token", icon("invader"))), "invader"), el("span", el("span.cost", "3"), "printed cost")];
}
