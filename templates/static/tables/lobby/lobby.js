// The lobby's refusals and options. Posts only say yes or no; every change arrives by the poll.
import "../chat/chat.js";
import "../../site/copy.js";
import { on, refusalOf } from "../../connection.js";
import { all, byId, dataOf } from "../../dom.js";
import { renewKey } from "../../site/forms.js";
import { countUnread } from "./unread.js";

const TIME_TO_READ_MS = 3000;
/** The options that were changed here since the form last had no post on its way. */
const unsaved = new Set();
/** @type {{cursor?: string, at: number}} */
let refused = { cursor: dataOf("lobby").cursor, at: 0 };

function clearRefusals() {
  for (const each of all("#refusal-next, #refusal-seats, #refusal-options")) each.replaceChildren();
}

// A refusal was about the table as it stood, so it goes when something has happened there.
function dropOldRefusals() {
  const then = refused;
  if (then.cursor === dataOf("lobby").cursor) return;
  setTimeout(
    () => refused === then && clearRefusals(),
    then.at + TIME_TO_READ_MS - performance.now(),
  );
}

// A control that has been used no longer follows its markup, which a preset or another tab changes.
function showStoredOptions() {
  if (!document.querySelector("#settings.htmx-request")) unsaved.clear();
  for (const radio of /** @type {HTMLInputElement[]} */ (all("#settings [type=radio]")))
    if (!unsaved.has(radio.name)) radio.checked = radio.defaultChecked;
  for (const menu of /** @type {HTMLSelectElement[]} */ (all("#settings select")))
    if (!unsaved.has(menu.name))
      menu.selectedIndex = [...menu.options].findIndex((each) => each.defaultSelected);
}

on("after:swap", "#poll", ({ text }) => {
  if (text) showStoredOptions();
  countUnread();
  dropOldRefusals();
});

on("finally:request", "form:not(#say)", (ctx) => {
  const form = /** @type {HTMLFormElement} */ (ctx.sourceElement);
  // It was dropped, because another page is on its way.
  if (ctx.request.signal.reason?.name === "AbortError") return;
  if (ctx.response) renewKey(form);
  if (ctx.response?.status === 204) return clearRefusals();
  refused = { cursor: ctx.response && dataOf("lobby").cursor, at: performance.now() };
  form
    .closest("section")
    ?.querySelector(".refusal")
    ?.replaceChildren(refusalOf(ctx) ?? dataOf("lobby").unsent);
  if (form.id === "settings") form.reset();
});

/**
 * A menu that is set back before the page has heard of its last change must still be saved.
 * @param {Event} event
 */
function markEdited(event) {
  const { form, name } = /** @type {HTMLInputElement} */ (event.target);
  if (form?.id !== "settings") return;
  form[`was_${name}`].value = "?";
  unsaved.add(name);
}

byId("main").addEventListener("change", markEdited, { capture: true });
