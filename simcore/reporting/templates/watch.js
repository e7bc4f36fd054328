const live = document.getElementById("live"), pause = (time) => new Promise((done) => setTimeout(done, time));
// A press or a selection must not have its text replaced under it.
let pressing = false;
addEventListener("pointerdown", () => { pressing = true; });
for (const kind of ["pointerup", "pointercancel", "blur"]) addEventListener(kind, () => { pressing = false; });

// Show the news, and leave the reader where they were.
function replace(html) {
  const placeOf = (node) => {
    const home = node.closest("[id]");
    return [home.id, node.tagName, all(node.tagName, home).indexOf(node)];
  };
  const at = ([id, tag, index]) => {
    const home = document.getElementById(id);
    return home && (index < 0 ? home : all(tag, home)[index]);
  };
  const open = all("[open]", live).map((each) => [placeOf(each), each.scrollTop]);
  const scrolled = all(".scroll", live).map((each) => [placeOf(each), each.scrollLeft]);
  const sorted = all("th[aria-sort]", live).map((each) => [placeOf(each), each.getAttribute("aria-sort")]);
  const focus = live.contains(document.activeElement) && placeOf(document.activeElement), top = scrollY;
  live.innerHTML = html;
  prepare();
  for (const [place, depth] of open) {
    const node = at(place);
    if (node?.matches("dialog")) node.showModal();
    if (node) Object.assign(node, { open: true, scrollTop: depth });
  }
  for (const [place, left] of scrolled) at(place)?.scrollTo(left, 0);
  for (const [place, order] of sorted) while (at(place) && at(place).getAttribute("aria-sort") !== order) sortBy(at(place));
  if (focus) at(focus)?.focus({ preventScroll: true });
  scrollTo(0, top);
}

(async () => {
  for (let lost = false; ;) {
    try {
      const shown = lost ? -1 : live.firstElementChild.dataset.version;
      const response = await fetch(`/news?after=${shown}`), html = await response.text();
      lost = !response.ok;
      while (pressing) await pause(100);
      if (!lost) replace(html);
    } catch {
      lost = true;
    }
    document.getElementById("lost").hidden = !lost;
    await pause(lost ? 2000 : 200);
  }
})();
addEventListener("click", (event) => event.target.matches(".afresh") && fetch("/afresh", { method: "POST" }));
