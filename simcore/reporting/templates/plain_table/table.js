// For a game that brings no drawing of its own: each seat's score as a bar, and the narrator's piles.
const TOP = STEPS.reduce((top, each) => Math.max(top, ...GAME.names.map((_, seat) => each.changes[`seat${seat}`] ?? 0)), 1);

function drawPiles(pieces, seat) {
  const start = `pile${seat}:`;
  return Object.keys(pieces).filter(key => key.startsWith(start) && pieces[key]?.length).map(key =>
    el(".pile", el("h3", key.slice(start.length)), pieces[key].map(([item, count]) => {
      const [name, text] = GAME.legend.items[item];
      return piece(`${key}:${item}`, readable(el(".item", el("b", figure(count)), " ", name), name, text));
    })));
}

function drawTable(pieces) {
  return [drawPiles(pieces, -1), GAME.names.map((_, seat) => {
    const score = pieces[`seat${seat}`], bar = el(".bar");
    bar.style.width = `${100 * Math.max(score, 0) / TOP}%`;
    return mat(seat, score, null, bar, drawPiles(pieces, seat));
  })];
}
