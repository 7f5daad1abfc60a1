// Keeps each [data-refresh] element as that address has it, while the page is in view.
const USUAL_SECONDS = 5;
const when = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
let dismissed = [];
try {
  dismissed = JSON.parse(sessionStorage.dismissed ?? "[]");
} catch {}

function prepare(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = when.format(new Date(time.dateTime));
  for (const item of root.querySelectorAll("[data-news]")) if (dismissed.includes(item.dataset.news)) item.remove();
}

function show(element, html) {
  const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
  prepare(fresh);
  if (fresh.textContent.trim() === element.textContent.trim()) return;
  const focused = element.contains(document.activeElement) && document.activeElement.getAttribute("href");
  element.replaceChildren(...fresh.childNodes);
  if (focused) element.querySelector(`[href="${focused}"]`)?.focus();
}

for (const element of document.querySelectorAll("[data-refresh]")) {
  let timer;
  const refresh = async () => {
    if (document.hidden) return;
    let seconds;
    try {
      const reply = await fetch(element.dataset.refresh, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10_000) });
      seconds = +reply.headers.get("retry-after");
      if (reply.ok) show(element, await reply.text());
    } catch {}
    clearTimeout(timer);
    timer = setTimeout(refresh, 1000 * (seconds || USUAL_SECONDS));
  };
  prepare(element);
  timer = setTimeout(refresh, element.id === "my-news" ? 0 : 1000 * USUAL_SECONDS);
  document.addEventListener("visibilitychange", refresh);
}

document.getElementById("my-news")?.addEventListener("click", ({ target }) => {
  const item = target.closest("[data-dismisses]")?.parentElement;
  if (!item) return;
  dismissed.push(item.dataset.news);
  item.remove();
  try {
    sessionStorage.dismissed = JSON.stringify(dismissed);
  } catch {}
});
