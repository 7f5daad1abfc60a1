// What all the table's scripts share.
import { all, byId, dataOf } from "../../dom.js";

// The table's path, and the few translated texts that the scripts need.
export const table = dataOf("table");
export const sheet = () => byId("sheet", HTMLDialogElement);

/** @param {string} href */
export function drawing(href) {
  const [svg, use] = ["svg", "use"].map((name) =>
    document.createElementNS("http://www.w3.org/2000/svg", name),
  );
  use.setAttribute("href", href);
  svg.append(use);
  return svg;
}

/** Resolves when the style sheet has come. @param {URL} url */
export function loadStyles({ href }) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

/** On a very small screen, the list of fleets scrolls. @param {Element} [element] */
export const reveal = (element) => element?.closest(".fleet")?.scrollIntoView({ block: "nearest" });

// Whose turn it is, and at which ships the waiting cards are aimed.
export function markBoard() {
  const active = `f${dataOf("now").active}`;
  for (const fleet of all(".fleet")) fleet.classList.toggle("active", fleet.id === active);
  const aimedAt = all("[data-aim]").map((card) => card.dataset.aim);
  for (const ship of all(".ship, .command"))
    ship.classList.toggle("aimed-at", aimedAt.includes(ship.id));
}

/** Marks what was tapped until the server has answered. @type {<T>(element: Element | null | undefined, reply: Promise<T>) => Promise<T>} */
export const pending = (element, reply) => {
  element?.classList.add("pending");
  return reply.finally(() => element?.classList.remove("pending"));
};

export function note(text = "", isTrouble = false) {
  byId("note").textContent = text;
  byId("note").classList.toggle("caution", isTrouble);
}

/** Browsers may refuse storage. A setting then lasts as long as the page. @param {string} name */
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
