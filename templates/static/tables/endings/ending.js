// The dialog of an ending: the game's result, or the player's own defeat before it.
import { on } from "../../connection.js";
import { all, byId, closest, dataOf, maybe } from "../../dom.js";
import { keep, kept } from "../../kept.js";
import { told } from "../play/news.js";
import { table } from "../play/page.js";
import { playScenes, stopScenes, stylesOf } from "./scenes.js";

const SEEN = `defeat ${table.path}`;
const styled = stylesOf("ending");
const { classList } = document.body;
/** The dialog that has had its turn. @type {HTMLDialogElement | undefined} */
let handled;

/** @returns {HTMLDialogElement | undefined} */
const ending = () => /** @type {HTMLDialogElement[]} */ (all(".victory"))[0];

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  classList.remove("looking-back");
  dialog.showModal();
  all("h2", dialog)[0].focus();
}

async function check() {
  const dialog = ending();
  const defeat = all(".downfall")[0]?.dataset.cursor;
  // A defeat waits for its story. After a concession there is none.
  if (!dialog || dialog === handled || (dialog.id === "defeat" && !defeat)) return;
  handled = dialog;
  classList.remove("looking-back");
  await Promise.all([styled, told()]);
  if (!dialog.isConnected) return;
  const blow = all(".downfall")[0]?.dataset.cursor;
  const isNews = blow && blow !== kept(SEEN);
  // It must not cover a question, nor take the keys from someone who is writing.
  const isBusy = dataOf("question").decision || maybe("say")?.matches(":focus-within");
  if (dialog.id === "defeat" && (!isNews || isBusy)) return classList.add("looking-back");
  open(dialog);
  if (!isNews) return;
  keep(SEEN, blow);
  playScenes([byId("own-defeat")]);
}

/** @param {HTMLElement} button */
async function share(button) {
  const url = location.origin + button.dataset.shares;
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  await navigator.clipboard.writeText(url);
  all("[aria-live]", button)[0].textContent = button.dataset.done ?? "";
}

// The event does not bubble.
addEventListener(
  "close",
  ({ target }) => {
    const dialog = ending();
    if (!dialog || target !== dialog) return;
    stopScenes();
    classList.add("looking-back");
    const way = all("#bring-back, [data-scene]", dialog).find((each) => each.offsetParent);
    if (!dataOf("question").decision) way?.focus();
  },
  true,
);
addEventListener("click", ({ target }) => {
  const [dialog, button] = [ending(), closest(target, ".victory button")];
  if (!dialog || !button) return;
  if (button.matches("#put-away, [data-puts-away]")) dialog.close();
  if (button.matches("#bring-back")) open(dialog);
  if (button.dataset.shares) share(button);
});
on("after:swap", "*", check);
// The reason for a refusal stands beside the board.
on(
  "finally:request",
  ".victory [hx-post]",
  ({ response }) => response?.raw.ok || ending()?.close(),
);
// A page that is not served over HTTPS can neither share nor copy.
classList.toggle("cannot-share", !(navigator.share || navigator.clipboard));
check();
