// Small helps for small screens. The pages can be read without them.

// Say so when text or a table carries on past the right edge.
const WIDE = "main :is(pre, table, .plain, .cm-scroller)";
const widths = new ResizeObserver((entries) => {
  for (const { target } of entries)
    target.classList.toggle("cut", target.scrollWidth > target.clientWidth);
});

function watchWidths() {
  widths.disconnect(); // So that each is measured again, even if only its text has changed.
  for (const element of document.querySelectorAll(WIDE)) widths.observe(element);
}

new MutationObserver(watchWidths).observe(document.querySelector("main"), {
  childList: true,
  subtree: true,
});
watchWidths();

// Bring a slider's whole picture into view, but never from under a finger that is dragging it.
function showWholePicture({ type, target }) {
  if (target.type !== "range" || (type === "focusin" && !target.matches(":focus-visible"))) return;
  target.closest("figure").scrollIntoView({ block: "nearest" });
}

addEventListener("focusin", showWholePicture);
addEventListener("change", showWholePicture);

// The contents list opens at this page, and closes when a section is chosen.
const contents = document.querySelector("#contents");
contents.ontoggle = () =>
  contents.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
contents.onclick = ({ target }) => target.closest("a") && contents.hidePopover();
