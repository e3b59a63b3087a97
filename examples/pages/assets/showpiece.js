// The front page's slider. showpiece.py drew every setting, and this chooses which to show.

const slider = document.querySelector(".showpiece input");

slider.oninput = () => {
  for (const part of document.querySelectorAll("[data-setting]")) {
    part.classList.toggle("chosen", part.dataset.setting === slider.value);
  }
};
