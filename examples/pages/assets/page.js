// What the other scripts share. Browsers refuse modules in a page that was opened from a folder,
// so these are plain scripts, and each sees the names of those before it.

const pageSource = document.body.dataset.source; // The file that this page was made from.

document.querySelector("#no-scripts").remove();

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The texts that the browser keeps for us. Its storage may be full, or switched off.
const browserStore = {
  get(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },

  // null removes the text. Gives false if the browser did not keep it.
  set(key, text) {
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return true;
    } catch {
      return text === null;
    }
  },

  keys() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  },
};
