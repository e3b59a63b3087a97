"""A chart whose frames take turns, by SVG's own <animate>. Only its Pause button is a script."""

from .chart import HALO, LEFT, RIGHT, TOP, Chart
from .picture import box, plain, text

SECONDS = 10
LAST_SHARE = 0.2  # The last frame's share of the time.
# An SVG that is shown as an image runs no script, so there the button is not shown.
STYLE = """<style>.logreg-pause { cursor: pointer }
@media (scripting: none), (prefers-reduced-motion: reduce) { .logreg-pause { display: none } }
@media (prefers-reduced-motion: reduce) {
.logreg-frame { visibility: hidden !important }
.logreg-frame[visibility=visible] { visibility: visible !important } }</style>"""
TOGGLE = """const svg = this.ownerSVGElement;
if (svg.animationsPaused()) svg.unpauseAnimations(); else svg.pauseAnimations();
this.lastChild.textContent = svg.animationsPaused() ? 'Play' : 'Pause';"""
PRESS = """if (event.key === ' ' || event.key === 'Enter') {
  event.preventDefault();
  this.onclick();
}"""
BUTTON = (
    '<g class="logreg-pause" role="button" tabindex="0" data-lm-suppress-shortcuts="true" '
    f'onclick="{plain(TOGGLE)}" onkeydown="{plain(PRESS)}">'
    + box(LEFT + 6, TOP + 4, width=66, height=30, style='rx="5" fill="white" stroke="#222"')
    + text(LEFT + 39, TOP + 24, "Pause")
    + "</g>"
)


class Animation(Chart):
    """The last frame shows first, so a viewer that cannot animate shows how it all ends."""

    def open_frame(self, turn: int, n_frames: int) -> None:
        """What is drawn from now until close_frame shows only during this turn."""
        if turn == n_frames - 1:
            still = "visible"
            start = 0.0
            end = LAST_SHARE if n_frames > 1 else 1.0
        else:
            each = (1 - LAST_SHARE) / (n_frames - 1)
            still = "hidden"
            start = LAST_SHARE + turn * each
            end = LAST_SHARE + (turn + 1) * each
        self.parts.append(
            f'<g class="logreg-frame" visibility="{still}"><animate attributeName="visibility" '
            'calcMode="discrete" values="hidden;visible;hidden" '
            f'keyTimes="0;{start:.4f};{end:.4f}" dur="{SECONDS}s" repeatCount="indefinite"/>'
        )

    def close_frame(self, caption: str) -> None:
        self.parts += [text(RIGHT - 6, TOP + 24, caption, "end", HALO), "</g>"]

    def add_pause(self) -> None:
        """Add the button, and hold still for a reader who has asked for less motion."""
        self.parts += [STYLE, BUTTON]

    def _repr_html_(self) -> str:
        """Jupyter shows plain SVG as an image, in which the button could not work."""
        return self._if_trusted(self._repr_svg_())
