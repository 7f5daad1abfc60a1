// What all the table's scripts share.
export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// The table's path, and the few translated texts that the scripts need.
export const table = byId("table").dataset;

// The part of the window in which fleets can be seen. On a phone, the hand covers its foot.
export function clearSky() {
  const covered = getComputedStyle(byId("controls")).position === "sticky";
  const bottom = covered ? byId("controls").getBoundingClientRect().top : innerHeight;
  return { top: all("header")[0].getBoundingClientRect().bottom, bottom };
}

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
