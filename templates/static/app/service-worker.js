// Shows notifications, and opens their table. It caches nothing and sees no requests.
const SAME_NEWS_MS = 600_000;
// Any hash serves the current file.
const ICON = "/static/any/app/icon-192.png";

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { text, path } = event.data.json();
  event.waitUntil(notify(text, path));
});

// A table's new notification takes the place of its last. It sounds, unless the table's own page
// has just given the same news.
async function notify(body, path) {
  const [last] = await registration.getNotifications({ tag: path });
  const renotify = !(last?.data === "from the page" && Date.now() - last.timestamp < SAME_NEWS_MS);
  await registration.showNotification("Mag Blast", { body, tag: path, renotify, icon: ICON });
}

async function open(path) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find(({ url }) => new URL(url).pathname === path);
  await (there ? there.focus() : clients.openWindow(path));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag));
});
