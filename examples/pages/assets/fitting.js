// Small helps for small screens. The pages can be read without them.

// Say so when text or a table carries on past the right edge.
const WIDE = "main :is(pre, table, .plain, .cm-scroller)";
const widths = new ResizeObserver((entries) => {
  // Measure each without its hint. The hint changes the width, and so would blink on and off.
  const parts = entries.map(({ target }) => target);
  for (const part of parts) part.classList.remove("cut");
  const tooWide = parts.filter((part) => part.scrollWidth > part.clientWidth);
  for (const part of tooWide) part.classList.add("cut");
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
