// What is wrong with the game screen as it stands. `inView` selects what must need no scrolling.
(inView) => {
  const faults = [];
  const all = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((each) =>
      each.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
    );
  const name = (element) =>
    `${element.closest("[id]")?.id} ${element.textContent.trim().slice(0, 24)}`;
  const within = (a, b, slack = 1) =>
    a.left >= b.left - slack && a.right <= b.right + slack &&
    a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  // The element and those of its ancestors whose style passes a test.
  const parentsWhere = (passes, known = new Map([[null, []]])) =>
    function find(element) {
      if (!known.has(element)) {
        const own = passes(getComputedStyle(element)) ? [element] : [];
        known.set(element, [...own, ...find(element.parentElement)]);
      }
      return known.get(element);
    };
  const scrollers = parentsWhere((style) => style.overflowY === "auto");
  const clippers = parentsWhere((style) => style.clipPath === "inset(50%)");
  const scrolledAway = (element, box) =>
    scrollers(element).some((each) => !within(box, each.getBoundingClientRect()));
  const forScreenReaders = (element) => clippers(element).length > 0;
  const floats = (element) => element.closest(".lane-heads, #unread, #offline");
  const root = document.querySelector("dialog[open]") ?? document.body;
  // These end in an ellipsis, or drop out whole, when a player's own text is too long.
  const SHORTENED = ".steps b, .blow-scene > b, .heading > bdi, .bubble, .flagship, #latest, .pictures :is(bdi, q)";

  const inks = all(SHORTENED + ", :is(.guns, .symbols, .power) .art", root).map((element) => [
    element,
    element.getBoundingClientRect(),
  ]);
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!data.trim() || element.closest(SHORTENED + ", #effects, .banner")) continue;
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    if (forScreenReaders(element)) continue;
    if (parseFloat(getComputedStyle(element).fontSize) < 12) faults.push(`small: ${name(element)}`);
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const { x, y, width, height } of range.getClientRects())
      inks.push([element, new DOMRect(x, y + height * 0.2, width, height * 0.6)]);
  }
  const shown = inks.filter(([element, box]) => box.width && !scrolledAway(element, box));
  shown.sort(([, a], [, b]) => a.top - b.top);
  shown.forEach(([element, box], place) => {
    const holder = element.closest("button, .button, .ship, .command, .fleet, .progress, .notice");
    if (holder && !within(box, holder.getBoundingClientRect())) faults.push(`spills: ${name(element)}`);
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`off screen: ${name(element)}`);
    for (const [other, next] of shown.slice(place + 1)) {
      if (next.top > box.bottom) break;
      const across = Math.min(box.right, next.right) - Math.max(box.left, next.left);
      const down = Math.min(box.bottom, next.bottom) - Math.max(box.top, next.top);
      if (across > 1.5 && down > 1.5 && !floats(element) && !floats(other))
        faults.push(`${name(element)} over ${name(other)}`);
    }
  });

  // A tap on a small ship counts for its zone, which is as high as its fleet's row.
  for (const element of all("button, .button, input, summary, .zone, .fleet", root)) {
    if (element.matches(".fleet :is(.ship, .command), [type=checkbox], [type=radio]")) continue;
    const { width, height } = element.getBoundingClientRect();
    const finger = element.matches(".zone") ? Math.max(width, height) + 3 : Math.min(width, height);
    // The smallest phones show seven opponents only in lower rows, which WCAG's 24 px still allows.
    const least = element.closest("#far") && innerHeight < 700 && innerWidth < 560 ? 27 : 43.5;
    if (finger < least && (innerWidth < 1000 || !element.closest(".fleet")) && innerWidth >= 320)
      faults.push(`hard to tap: ${name(element)}`);
  }
  for (const box of all("#far, #controls, .victory, dialog"))
    if (box.scrollWidth > box.clientWidth + 1 && !box.matches(".victory, :has(.victory)"))
      faults.push(`scrolls sideways: ${box.id}`);
  if (innerWidth >= 1000 && document.getElementById("news").offsetHeight > 80)
    faults.push("the news takes the board's room");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const element of inView && root === document.body ? all(inView) : []) {
    const box = element.getBoundingClientRect();
    if (!within(box, new DOMRect(0, 0, innerWidth, innerHeight)) || scrolledAway(element, box))
      faults.push(`out of view: ${name(element)}`);
  }
  return [...new Set(faults)];
};
