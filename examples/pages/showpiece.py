"""The front page's picture: a curve that the library fits to the penguins, and a slider along it.

Each of the slider's settings is drawn here. The script only chooses which one to show.
"""

from collections import Counter
from collections.abc import Callable

MASSES = range(2600, 6401, 100)  # In grams.
START = 4700
WIDTH, HEIGHT = 480, 292
LEFT, RIGHT, TOP, BOTTOM = 50, 468, 26, 246
DOT = 6  # From one dot of a pile to the next.


def showpiece() -> str:
    import logreg_scratch as lr  # Only now is the copy that is handed out on the path.

    penguins = lr.load_penguins(features=["body_mass_g"])
    weighed = [(mass, species) for mass, species in penguins if mass is not None]
    masses = [[mass] for mass, _ in weighed]
    labels = [1 if species == "Gentoo" else 0 for _, species in weighed]
    model = lr.LogisticRegression().fit(masses, labels)

    def probability(mass: float) -> float:
        return model.predict_proba([[mass]])[0][1]

    gentoos = [mass for mass, species in weighed if species == "Gentoo"]
    others = [mass for mass, species in weighed if species != "Gentoo"]
    parts = [axes(), piles(gentoos, "yes", TOP, DOT), piles(others, "no", BOTTOM, -DOT)]
    parts.append(curve(probability))
    parts += [marker(mass, probability(mass)) for mass in MASSES]
    answers = "".join(answer(mass, probability(mass)) for mass in MASSES)
    return f"""<figure class="showpiece">
<figcaption><b>Is this penguin a Gentoo?</b> <output>{answers}</output></figcaption>
<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img"
 aria-label="The heavier a penguin, the likelier it is a Gentoo, along an S-shaped curve.">
{"".join(parts)}</svg>
<label>Drag to change its weight
<input type="range" min="{MASSES[0]}" max="{MASSES[-1]}" step="{MASSES.step}" value="{START}"
 autocomplete="off"></label>
</figure>"""


def across(mass: float) -> float:
    return round(LEFT + (RIGHT - LEFT) * (mass - MASSES[0]) / (MASSES[-1] - MASSES[0]), 1)


def down(probability: float) -> float:
    return round(BOTTOM + (TOP - BOTTOM) * probability, 1)


def axes() -> str:
    parts = []
    for level in 0, 0.5, 1:
        parts.append(f'<path class="grid" d="M{LEFT} {down(level)}H{RIGHT}"/>')
        parts.append(label(LEFT - 8, down(level) + 5, f"{level:.0%}", "end"))
    for kilograms in 3, 4, 5, 6:
        parts.append(label(across(1000 * kilograms), BOTTOM + 22, f"{kilograms} kg", "middle"))
    parts.append(label(RIGHT, TOP - 10, "Each dot is a Gentoo", "end", "yes"))
    parts.append(
        label(LEFT, BOTTOM + 42, "Each dot is a penguin of another species", "start", "no")
    )
    return "".join(parts)


def label(x: float, y: float, words: str, anchor: str, kind: str = "tick") -> str:
    return f'<text class="{kind}" x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'


def piles(masses: list[float], kind: str, base: int, step: int) -> str:
    """A dot for each penguin. Those of about the same mass are piled up from the base."""
    dots = ""
    for mass, count in Counter(round(mass, -2) for mass in masses).items():
        for place in range(count):
            dots += f"M{across(mass)} {base + step * (place + 0.75)}h0"
    return f'<path class="dots {kind}" d="{dots}"/>'


def curve(probability: Callable[[float], float]) -> str:
    masses = range(MASSES[0], MASSES[-1] + 1, 25)
    points = " ".join(f"{across(mass)},{down(probability(mass))}" for mass in masses)
    return f'<polyline class="curve" points="{points}"/>'


def setting(mass: int) -> str:
    return f'data-setting="{mass}" class="{"chosen" if mass == START else ""}"'


def marker(mass: int, probability: float) -> str:
    x, y = across(mass), down(probability)
    lines = f'<path class="pointer" d="M{x} {BOTTOM}V{y}H{LEFT}"/>'
    return f'<g {setting(mass)}>{lines}<circle cx="{x}" cy="{y}" r="8"/></g>'


def answer(mass: int, probability: float) -> str:
    percent = f"{probability:.0%}"
    words = {"0%": "under 1%", "100%": "over 99%"}.get(percent, percent)
    return (
        f"<span {setting(mass)}>At {mass / 1000:.1f} kg, the probability is <b>{words}</b></span>"
    )
