"""The course's prose, code and formulas, as HTML."""

import random
import re
import unittest
from html import unescape
from xml.etree import ElementTree

from examples.pages.formulas import formula_block
from examples.pages.highlight import code_block
from examples.pages.markdown import render


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def spelled(element):
    """MathML in TeX's manner, which is shorter to read."""
    parts = [spelled(child) for child in element]
    forms = {"mfrac": "frac{{{}}}{{{}}}", "msup": "{}^{{{}}}", "msub": "{}_{{{}}}", "mspace": " "}
    if element.tag in forms:
        return forms[element.tag].format(*parts)
    return (element.text or "").replace("\N{MINUS SIGN}", "-") + "".join(parts)


def formulas(text):
    block = ElementTree.fromstring(formula_block(text).replace("<wbr>", ""))
    return [[spelled(column) for column in row] for row in block]


class Markup(unittest.TestCase):
    """peers/check_markdown.py compares far more, with markdown-it-py."""

    def test_markdown(self):
        for text, html in [
            ("## A `b`", "<h2>A <code>b</code></h2>"),
            ("a **b\nc** *d*\n\ne", "<p>a <strong>b c</strong> <em>d</em></p>\n<p>e</p>"),
            ("2 * 3 * 4, `*a* [b](c)`", "<p>2 * 3 * 4, <code>*a* [b](c)</code></p>"),
            ("- a\n  b\n- [c](d)", '<ul><li>a b</li>\n<li><a href="d">c</a></li></ul>'),
            ("1. a", "<ol><li>a</li></ol>"),
            ("```text\n# a\n\n<b>\n```", '<pre tabindex="0"><code># a\n\n&lt;b&gt;\n</code></pre>'),
            ("<script>a & b", "<p>&lt;script&gt;a &amp; b</p>"),
            ('![a"b](c)', '<p><img src="c" alt="a&quot;b"></p>'),
        ]:
            with self.subTest(text):
                self.assertEqual(render(text), html)

    def test_highlighting(self):
        code = 'def f(b1):  # if "a"\n    """<b>\n    # \\""""\n    return f\'#{b1}\', 1.5e-3\n'
        html = code_block(code)
        marked = re.findall(r'<span class="(\w+)">(.*?)</span>', html, re.DOTALL)
        self.assertEqual(words(html), code)
        self.assertEqual(
            [(kind, unescape(text)) for kind, text in marked],
            [
                ("keyword", "def"),
                ("defined", "f"),
                ("comment", '# if "a"'),
                ("string", '"""<b>\n    # \\""""'),
                ("keyword", "return"),
                ("string", "f'#{b1}'"),
                ("number", "1.5e-3"),
            ],
        )


class Formulas(unittest.TestCase):
    def test_fractions_powers_and_subscripts(self):
        for text, expected in [
            ("p = 1 / (1 + e^-z)", "p=frac{1}{1+e^{-z}}"),
            ("z = b1 * x / (b2 + x)", "z=b_{1}·frac{x}{b_{2}+x}"),
            ("s = e^-z / (1 + e^-z)²", "s=frac{e^{-z}}{(1+e^{-z})^{2}}"),
            ("∂L/∂bⱼ  =  -y/p + (1 - y)/(1 - p)", "frac{∂L}{∂b_{j}}=-frac{y}{p}+frac{1-y}{1-p}"),
            ("a = (b)(c) / (p(1 - p))", "a=frac{(b)(c)}{p(1-p)}"),
            ("z = b₀ + … + bₙxₙ", "z=b_{0}+…+b_{n}x_{n}"),
            ("L = -y log p", "L=-y log p"),
            ("log-odds of a class = l_rate * x < 2", "log-odds of a class=l_rate·x<2"),
        ]:
            with self.subTest(text):
                self.assertEqual(formulas(text), [[expected]])

    def test_columns_and_a_line_that_carries_on(self):
        text = "the score   z = x    if <b>\nloss   L  = a\n          = b"
        self.assertEqual(formulas(text), [["the score", "z=x", "if <b>"], ["loss", "L=a=b"]])

    def test_only_a_text_block_with_an_equation_is_a_formula(self):
        self.assertIn("<math", render("```text\nb ← b + 1\n```"))
        for text in "```text\n4. sigmoid  right\n```", "```py\nb = 1\n```":
            self.assertNotIn("<math", render(text))

    def test_whatever_is_typed_keeps_its_letters_and_digits(self):
        chance = random.Random(1)
        for _ in range(500):
            text = "y = " + "".join(chance.choices("ab12 ()/^-<&", k=12))
            [row] = formulas(text)
            found = "".join(row).replace("frac", "")
            self.assertEqual(re.findall("[ab12]", found), re.findall("[ab12]", text), text)
