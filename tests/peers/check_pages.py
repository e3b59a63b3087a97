"""The built course in Chromium, from file:// and with no network, as a student meets it."""

import re

from playwright.sync_api import expect

from examples.pages.syllabus import read_syllabus
from tests.lessons.running import LESSONS
from tests.peers.browser import BrowserCase
from tests.peers.handout import handout

IN_ORDER = [f"{entry.lesson.stem}.html" for group in read_syllabus() for entry in group.entries]
NAMES = [
    "index.html",
    *IN_ORDER,
    "exercises.html",
    "your_data.html",
    "guide.html",
    "reference.html",
]
SMALL_PHONE = {"width": 320, "height": 640}
PHONE = {"width": 390, "height": 664}
PHONE_ON_ITS_SIDE = {"width": 750, "height": 342}
LAPTOP = {"width": 1366, "height": 650}

# What each picture has in view. A slider's own knob and label are not part of it.
DRAWN = """() => [...document.querySelectorAll('.picture')].map(picture =>
    [...picture.querySelectorAll('svg *')]
        .filter(part => !part.children.length && part.getClientRects().length)
        .filter(part => part.checkVisibility({visibilityProperty: true}))
        .filter(part => !part.closest('svg').querySelector('animate'))
        .map(part => part.outerHTML).join(''))"""

# Each pair of a text's colour and the colour behind it.
COLOURS = """() => [...new Set([...document.querySelectorAll('body *')]
    .filter(part => !part.matches('svg *, textarea, style, script'))
    .filter(part => [...part.childNodes].some(n => n.nodeType == Node.TEXT_NODE && n.data.trim()))
    .map(part => {
        let behind = part;
        while (getComputedStyle(behind).backgroundColor == 'rgba(0, 0, 0, 0)')
            behind = behind.parentElement;
        return getComputedStyle(part).color + ' on ' + getComputedStyle(behind).backgroundColor;
    }))]"""


def luminance(colour):
    """From 0 for black to 1 for white, as the Web Content Accessibility Guidelines define it."""
    shares = [int(number) / 255 for number in re.findall(r"\d+", colour)[:3]]
    r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


class Pages(BrowserCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.folder = handout(packed=False)
        cls.every_name = [page.name for page in cls.folder.glob("*.html")]

    def setUp(self):
        context = self.enterContext(self.browser.new_context(offline=True, viewport=LAPTOP))
        self.page = context.new_page()
        self.requests, self.complaints = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("console", lambda message: self.complaints.append(message.text))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))

    def tearDown(self):
        """Whatever a test did, the browser had nothing to say, and did not load Python."""
        self.assertEqual(self.complaints, [])
        asked = {url.partition("#")[0] for url in self.requests if not url.startswith("data:")}
        ours = {path.as_uri() for path in self.folder.rglob("*") if path.name != "runtime.js"}
        self.assertLessEqual(asked, ours)

    def address(self, name):
        return (self.folder / name).as_uri()

    def visit(self, name):
        self.page.goto(self.address(name))

    def tab_to(self, target):
        """Press Tab until the target has the focus, which must be plain to see."""
        for _ in range(200):
            self.page.keyboard.press("Tab")
            if target.evaluate("part => part == document.activeElement"):
                expect(target).to_have_css("outline-style", "solid")
                return
        self.fail(f"Tab never reaches {target}")

    def test_nothing_sticks_out_sideways_and_every_picture_loads(self):
        for name in self.every_name:
            self.visit(name)
            self.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            for size in SMALL_PHONE, LAPTOP:
                with self.subTest(name, **size):
                    self.page.set_viewport_size(size)
                    width = self.page.evaluate("document.documentElement.scrollWidth")
                    self.assertLessEqual(width, size["width"])
                    cut = "all => all.filter(part => part.scrollWidth > part.clientWidth).length"
                    self.assertEqual(self.page.locator(".picture").evaluate_all(cut), 0)
            broken = "[...document.images].filter(i => !i.naturalWidth).length"
            self.assertEqual(self.page.evaluate(broken), 0, name)

    def test_a_page_holds_still_at_any_width(self):
        heights = """async () => {
            const seen = [];
            for (let k = 0; k < 8; k++) {
                await new Promise(requestAnimationFrame);
                seen.push(document.documentElement.scrollHeight);
            }
            return new Set(seen.slice(4)).size;
        }"""
        for name in "exercises.html", "guide.html":
            self.visit(name)
            for width in 390, 768, 1100, 1200, 1220:
                with self.subTest(name, width=width):
                    self.page.set_viewport_size({"width": width, "height": 900})
                    self.assertEqual(self.page.evaluate(heights), 1)

    def test_next_and_previous_lead_through_the_course(self):
        self.visit(NAMES[0])
        self.page.click(".start a")
        for selector, names in [
            ("#turns [rel=next]", NAMES[2:]),
            ("header [rel=prev]", NAMES[-2::-1]),
        ]:
            for name in names:
                self.page.click(selector)
                self.page.wait_for_url(self.address(name))
                current = self.page.locator("[aria-current=page]")
                self.assertEqual(current.get_attribute("href"), name)
                self.assertTrue(self.page.title().startswith(current.text_content()))
                expect(self.page.locator("header")).to_be_in_viewport(ratio=1)
            self.assertEqual(self.page.locator(selector).count(), 0)

    def test_every_link_finds_its_page_and_its_place(self):
        links, places = set(), set()
        for name in self.every_name:
            self.visit(name)
            links.update(self.page.evaluate("[...document.links].map(a => a.href)"))
            ids = self.page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
            self.assertEqual(len(ids), len(set(ids)), name)
            places.update([self.page.url, *(f"{self.page.url}#{place}" for place in ids)])
        self.assertGreater(len(links), len(NAMES))
        places.update(path.as_uri() for path in self.folder.rglob("*"))
        self.assertEqual({link for link in links - places if link.startswith("file:")}, set())

    def test_answers_are_folded_until_clicked(self):
        for lesson in LESSONS:
            with self.subTest(lesson.name):
                self.visit(f"{lesson.stem}.html")
                answers = self.page.locator("details:not(.chore)").all()
                self.assertTrue(answers)
                for answer in answers:
                    self.assertEqual(answer.inner_text().strip(), "Answer")
                    answer.locator("summary").click()
                    expect(answer.locator("summary + *")).to_be_visible()

    def test_a_lesson_by_keyboard_alone(self):
        self.page.set_viewport_size(PHONE)
        self.visit(NAMES[1])
        answer = self.page.locator(".try + details").first
        self.tab_to(answer.locator("summary"))
        self.page.keyboard.press("Enter")
        expect(answer.locator("summary + *")).to_be_visible()
        self.tab_to(self.page.locator("#turns [rel=next]"))
        self.page.keyboard.press("Enter")
        self.page.wait_for_url(self.address(NAMES[2]))

    def test_the_contents_list_by_keyboard_at_both_widths(self):
        for size in PHONE, LAPTOP:
            self.page.set_viewport_size(size)
            self.visit("index.html")
            for key in "Tab", "Enter", "Tab", "Tab":  # To the list, and past its first entry.
                self.page.keyboard.press(key)
            expect(self.page.locator("#contents :focus")).to_be_in_viewport()
            self.tab_to(self.page.locator("#contents [href='guide.html']"))
            self.page.keyboard.press("Enter")
            self.page.wait_for_url(self.address("guide.html"))

    def test_a_section_of_the_guide_is_seen_together_with_its_module(self):
        self.visit("guide.html")
        self.page.click("main [href='#sgd.py']")
        section = self.page.locator("[id='sgd.py']")
        for part in section.locator("h3"), section.locator("> div > p").last:
            part.scroll_into_view_if_needed()
            expect(section.locator(".module")).to_be_in_viewport(ratio=0.6)

    def test_the_front_page_has_it_all_in_its_first_screen(self):
        for size in PHONE, LAPTOP:
            self.page.set_viewport_size(size)
            self.visit("index.html")
            for part in "h1", "h1 + p", ".showpiece", ".start":
                expect(self.page.locator(part)).to_be_in_viewport(ratio=1)
        for key, words in ("Home", "under 1%"), ("End", "over 99%"):
            self.page.press(".showpiece input", key)
            self.assertIn(words, self.page.inner_text(".showpiece output"))

    def test_on_a_phone_output_fits_or_says_that_there_is_more(self):
        self.page.set_viewport_size(PHONE)
        unmarked = """[...document.querySelectorAll('.output, main table')].filter(part =>
            part.scrollWidth > part.clientWidth
            && !getComputedStyle(part, '::before').content.includes('Scroll')).length"""
        for name in NAMES:
            self.visit(name)
            self.page.wait_for_function(f"{unmarked} == 0")

    def test_at_1280_pixels_no_code_of_the_guide_is_cut_off_and_no_formula_is_broken(self):
        self.page.set_viewport_size({"width": 1280, "height": 720})
        self.visit("guide.html")
        cut = "all => all.filter(part => part.scrollWidth > part.clientWidth).length"
        self.assertEqual(self.page.locator(".plain, .module pre").evaluate_all(cut), 0)
        rule = self.page.locator("[id='sgd.py'] .formulas span").first
        self.assertLess(rule.bounding_box()["height"], 60)  # One line.

    def test_on_a_phone_a_summarys_names_stay_in_view_as_it_scrolls(self):
        self.page.set_viewport_size(PHONE)
        self.visit("09_reading_a_summary.html")
        summary = self.page.locator(".output", has_text="std error").first
        summary.evaluate("part => { part.scrollIntoView(); part.scrollLeft = 1000 }")
        self.assertGreater(summary.evaluate("part => part.scrollLeft"), 50)
        expect(summary.get_by_text("Intercept")).to_be_in_viewport(ratio=1)

    def test_on_paper_no_line_of_output_is_broken_or_cut_off(self):
        self.page.set_viewport_size({"width": 700, "height": 1000})  # A4, less its margins.
        self.page.emulate_media(media="print")
        spoilt = """all => all.filter(part => {
            const height = parseFloat(getComputedStyle(part).lineHeight);
            const lines = part.firstChild.getBoundingClientRect().height / height;
            const isBroken = lines > part.textContent.split('\\n').length + 0.5;
            return isBroken || part.scrollWidth > part.clientWidth;
        }).map(part => part.textContent)"""
        for name in NAMES:
            self.visit(name)
            outputs = self.page.locator(".output:not(.notice):visible")
            self.assertEqual(outputs.evaluate_all(spoilt), [], name)

    def test_a_focused_slider_and_its_whole_picture_fit_the_screen(self):
        for size in PHONE, PHONE_ON_ITS_SIDE, LAPTOP:
            self.page.set_viewport_size(size)
            for name in IN_ORDER:
                self.visit(name)
                for picture in self.page.locator(".picture:has(input)").all():
                    with self.subTest(name, **size):
                        picture.locator("input").first.press("ArrowRight")
                        expect(picture).to_be_in_viewport(ratio=0.99)
                        bar = self.page.locator("header").bounding_box()
                        self.assertLessEqual(bar["y"] + bar["height"], picture.bounding_box()["y"])

    def test_all_text_stands_out_in_the_light_and_in_the_dark(self):
        for name in NAMES:
            self.visit(name)
            for scheme in "light", "dark":
                with self.subTest(name, scheme=scheme):
                    self.page.emulate_media(color_scheme=scheme)
                    paper = self.page.evaluate("getComputedStyle(document.body).backgroundColor")
                    self.assertEqual(luminance(paper) < 0.1, scheme == "dark")
                    for pair in self.page.evaluate(COLOURS):
                        low, high = sorted(map(luminance, pair.split(" on ")))
                        self.assertGreaterEqual((high + 0.05) / (low + 0.05), 4.5, pair)

    def test_every_slider_changes_its_own_picture_and_no_other(self):
        for lesson in LESSONS:
            self.visit(f"{lesson.stem}.html")
            sliders = self.page.locator(".picture input[type=range]").all()
            self.assertEqual(bool(sliders), "plot_sliders(" in lesson.read_text("utf-8"), lesson)
            for number, slider in enumerate(sliders):
                with self.subTest(lesson.name, slider=number):
                    self.page.reload()
                    own = slider.evaluate(
                        "s => [...document.querySelectorAll('.picture')]"
                        ".indexOf(s.closest('.picture'))"
                    )
                    slider.press("Home")
                    before = self.page.evaluate(DRAWN)
                    slider.press("End")
                    after = self.page.evaluate(DRAWN)
                    changed = [k for k in range(len(before)) if before[k] != after[k]]
                    self.assertEqual(changed, [own])
                    self.assertTrue(before[own] and after[own])
