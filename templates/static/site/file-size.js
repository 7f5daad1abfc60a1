// The server cuts off an upload that is too large before it can answer with a page.
document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  target.setCustomValidity(target.files[0]?.size > target.dataset.most ? target.dataset.tooLarge : "");
  target.reportValidity();
});
