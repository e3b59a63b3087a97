// The status bar. It lies over the top bar, and so covers nothing that the reader is looking at.

const statusBar = document.querySelector("#status");
const statusButton = statusBar.querySelector("button");

// The state is "busy", "done" (which fades away), "trouble", or "" to hide the bar.
function say(state, words) {
  statusBar.className = state;
  for (const fading of statusBar.getAnimations()) fading.currentTime = 0;
  statusBar.querySelector("p").textContent = words;
  statusButton.textContent = state === "busy" ? "Stop" : "Close";
  showSeconds("");
}

// They stand apart from the words, so that a screen reader does not read out each one.
function showSeconds(text) {
  statusBar.querySelector("span").textContent = text;
}
