// What all the table's scripts share.
export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// The table's path, and the few translated texts that the scripts need.
export const table = byId("table").dataset;

export function drawing(href) {
  const [svg, use] = ["svg", "use"].map((name) =>
    document.createElementNS("http://www.w3.org/2000/svg", name),
  );
  use.setAttribute("href", href);
  svg.append(use);
  return svg;
}

// On a very small screen, the list of fleets scrolls.
export const reveal = (element) => element?.closest(".fleet")?.scrollIntoView({ block: "nearest" });

export function note(text = "", isTrouble = false) {
  byId("note").textContent = text;
  byId("note").classList.toggle("caution", isTrouble);
}

// Browsers may refuse storage. A setting then lasts as long as the page.
export function setting(name) {
  const key = `magblast-${name}`;
  let on = true;
  try {
    on = localStorage.getItem(key) !== "off";
  } catch {}
  return {
    get on() {
      return on;
    },
    set on(value) {
      on = value;
      try {
        localStorage.setItem(key, on ? "on" : "off");
      } catch {}
    },
  };
}
