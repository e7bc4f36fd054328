// Draws the pieces of tableau.py.
const { traits: TRAITS, plants: PLANTS, plantarium: PLANTARIUM } = GAME.legend;
const MOST_TOKENS = 24;  // more are shown as a number
const words = name => name.replaceAll("_", " ");
const food = () => el("i.food");
const room = () => el("i.food.empty");
const tokens = (count, make) => count > MOST_TOKENS ? [make(), `×${count}`] : times(count, make);
const meal = (count, most) => most > 8 ? [food(), `${count}/${most}`] : [times(count, food), times(most - count, room)];

function drawTrait(row, inherited) {
  const trait = TRAITS[row], hunts = trait.does.includes("carnivore");
  const card = el(`.trait${trait.negative ? ".negative" : ""}${hunts ? ".hunts" : ""}${inherited ? ".inherited" : ""}`,
    el("span", words(trait.name)), trait.need !== 0 && el("b", `${trait.need > 0 ? "+" : "−"}${Math.abs(trait.need)}`));
  return readable(card, trait.name + (inherited ? " (inherited)" : ""), trait.text);
}

function drawAnimal(code, need, shape) {
  const [sheltered, attacked, poisoned, dead] = [1, 2, 4, 8].map(bit => (code & bit) > 0);
  return el(dead ? ".animal.dead" : ".animal", icon(shape), el(".meal", meal(code >> 4, need)),
    sheltered && icon("shelter"), attacked && icon("claws"), poisoned && icon("poison"), dead && icon("dead"));
}

function drawSpecies(pieces, number) {
  const [name, need, traits, stored] = pieces[`s${number}`], [parasites, status, ...animals] = pieces[`a${number}`];
  const does = word => traits.some(([row]) => TRAITS[row].does.includes(word));
  const shape = does("swimming") ? (does("carnivore") ? "shark" : "swimmer") : does("carnivore") ? "hunter" : "animal";
  const extinct = animals.every(code => code & 8);
  return piece(`s${number}`, el(`.species${extinct ? ".extinct" : ""}${status && `.${status}`}`,
    el(".name", el("b", name), el("span", tokens(parasites, () => icon("parasite")))),
    el(".animals", animals.map(code => drawAnimal(code, need, shape))),
    traits.map(([row, inherited]) => drawTrait(row, inherited)),
    stored > 0 && el(".status", `${stored} stored`),
    (extinct || status !== "") && el(".status", extinct ? "extinct" : status === "numbed" ? "traits rest" : status)));
}

function drawPlant(pieces, number) {
  const [name, row, traits, host, partner] = pieces[`p${number}`];
  const [held, shelters, attacked, poisoned, dead] = pieces[`t${number}`];
  const card = PLANTS[row] ?? { does: "liana", most: held, text: "Players may move its host's food to it." };
  const shape = ["fungus", "carnivorous", "liana"].includes(card.does) ? card.does : "plant";
  return piece(`p${number}`, readable(el(dead ? ".plant.extinct" : ".plant",
    el(".name", el("b", words(name))),
    el(".crop", icon(shape), el(".meal", meal(held, card.most), tokens(shelters, () => icon("shelter")),
      attacked > 0 && icon("claws"), poisoned > 0 && icon("poison"))),
    el(".traits", traits.map(trait => drawTrait(trait))),
    host >= 0 && el(".status", `on #${host + 1}`), partner >= 0 && el(".status", `linked to #${partner + 1}`),
    dead > 0 && el(".status", "dead")), name, card.text));
}

const pile = (count, label, kind = "") => el(".pile", el(`.back${kind}${count ? "" : ".none"}`, figure(count)), label);
const heap = (count, label, make) => el(".heap", el("span", el("b", figure(count)), ` ${count === 1 ? label.replace(/s$/, "") : label}`), el(".meal", tokens(count, make)));

function drawTable(pieces) {
  const [mainDeck, plantDeck, firstPlayer, lastTurn] = pieces.decks, [foods, shelters, parasites] = pieces.bank;
  const bank = piece("bank", el(PLANTARIUM ? ".bank.small" : ".bank",
    !PLANTARIUM && [heap(foods, "food", food), heap(shelters, "shelters", () => icon("shelter"))],
    heap(parasites, "parasites", () => icon("parasite"))));
  const middle = el(".middle", pile(mainDeck, "main deck"), PLANTARIUM > 0 && pile(plantDeck, "plants", ".green"), bank,
    pieces.plants.map(number => drawPlant(pieces, number)),
    pieces.revealed != null && el(".pile.revealed", drawTrait(pieces.revealed), "revealed"),
    lastTurn > 0 && el("span.badge.won", "last turn"));
  const mats = GAME.names.map((_, seat) => {
    const [cards, discards, score, passed] = pieces[`seat${seat}`];
    const badges = [seat === firstPlayer && el("span.badge", "first player"), passed > 0 && el("span.badge", "passed")];
    const piles = el(".piles", pile(cards, "deck"), pile(discards, "discards", ".grey"));
    return mat(seat, score, badges, el(".area", piles, el(".row", pieces[`row${seat}`].map(number => drawSpecies(pieces, number)))));
  });
  return [middle, mats];
}

function drawKey() {
  const marks = [[food(), "food"], [room(), "room for food"], [icon("shelter"), "shelter"], [icon("parasite"), "parasite"],
    [icon("claws"), "has attacked"], [icon("poison"), "poisoned"], [el(".trait.negative", "trait"), "negative"],
    [el(".trait.inherited", "trait"), "inherited"]];
  return marks.map(mark => el("span", mark));
}
