// For a game that brings no drawing of its own: each seat's score, as a bar.
const TOP = STEPS.reduce((top, each) => Math.max(top, ...Object.values(each.changes)), 1);

function drawTable(pieces) {
  return GAME.names.map((_, seat) => {
    const score = pieces[`seat${seat}`], bar = el(".bar");
    bar.style.width = `${100 * Math.max(score, 0) / TOP}%`;
    return mat(seat, score, null, bar);
  });
}
