// An open page counts as looking, so the server sends no push. While hidden, it notifies by itself.
import { byId, table } from "./page.js";

let lastTurn;

export async function notifyIfHidden() {
  const turn = `${byId("turn").querySelector("b")?.textContent} ${byId("now").dataset.active}`;
  if (turn === lastTurn || localStorage.getItem("magblast-notify") !== "on") return;
  lastTurn = turn;
  const registration = await navigator.serviceWorker.getRegistration();
  const options = { body: table.yourMove, tag: table.path, renotify: true, data: "from the page" };
  await registration?.showNotification("Mag Blast", options);
}
