"""The command's flags, and the library's settings spelled as flags."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from ..errors import DataError, Setting
from ..tables.cells import Cell
from ..tables.numbers import read_number
from ..tables.table import columns_named
from ..tables.terms import parse_product

ABOUT = "Cross-validate logistic regression on a table and show the exact fit, or predict new rows."
# These flags shape a fit, and so mean nothing beside --model.
FOR_FITTING = ["label", "features", "terms", "categorical", "positive", "missing", "class_weight"]
FOR_FITTING += ["l2", "l1", "firth", "folds", "seed", "save", "reference"]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DataError(f"{message} (see --help)")


def parse(argv: list[str] | None) -> argparse.Namespace:
    layout = partial(argparse.HelpFormatter, width=80)  # Asking the terminal costs a slow import.
    parser = Parser(prog="logreg-scratch", description=ABOUT, formatter_class=layout)
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table (default: the Pima data)")

    add = parser.add_argument_group("reading the file").add_argument
    names = partial(add, action="append", metavar="A,B")
    add("--label", metavar="NAME", help="the column to predict (default: the last)")
    names("--features", help="the columns to use (default: all but identifiers)")
    names("--text", help="columns to take as the file spells them, with no gap words or numbers")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row is names")
    add("--delimiter", metavar="SIGN", help="what separates the cells, such as ';' or tab")
    add("--decimal", choices=".,", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="such as cp1252 (default: UTF-8)")

    add = parser.add_argument_group("the model").add_argument
    names = partial(add, action="append", metavar="A,B")
    names("--terms", help="columns, products, powers and logs: 'Sex,Age,Sex:Age,Age^2,log(Fare)'")
    names("--categorical", help="columns of numbers that stand for categories")
    add("--reference", action="append", metavar="NAME=LEVEL,...", help="categories to measure from")
    add("--positive", metavar="CLASS", help="the positive class (default: the later one, sorted)")
    add("--missing", choices=["auto", "drop", "fill"], default="auto", help="for rows with gaps")
    add("--class-weight", metavar="W", help="balanced, or weights such as no=1,yes=5")
    add("--l2", type=float, default=0.0, metavar="X", help="ridge penalty (default: none)")
    add("--l1", type=float, default=0.0, metavar="X", help="lasso penalty (default: none)")
    add("--firth", action="store_true", help="Firth's fit, for a rare outcome")

    add = parser.add_argument_group("cross-validation").add_argument
    add("--folds", type=int, default=5, metavar="N", help="number of folds (default: 5)")
    add("--seed", type=int, default=1, metavar="N", help="seed of the split (default: 1)")

    add = parser.add_argument_group("saving and predicting").add_argument
    add("--threshold", type=float, metavar="P", help="call a row positive from P up (default: 0.5)")
    add("--save", metavar="PATH", help="write the fitted model to this JSON file")
    add("--model", metavar="PATH", help="predict FILE's rows with a saved model, and print CSV")
    add("--identifiers", action="append", metavar="A,B", help="columns to copy in front of those")
    add("--no-escape", action="store_true", help="write text as it is, even if like a formula")

    args = parser.parse_args(argv)
    if args.delimiter in ("tab", "\\t"):
        args.delimiter = "\t"
    if args.model is not None:
        if args.file is None:
            parser.error("--model needs a FILE of rows to predict")
        for name in FOR_FITTING:
            if getattr(args, name) != parser.get_default(name):
                parser.error(f"{as_flag(Setting(name))} is for fitting, and --model is fitted")
    elif args.identifiers or args.no_escape:
        parser.error("--identifiers and --no-escape are for predicting, and need --model")
    return args


def as_flag(setting: Setting) -> str:
    """A setting as it is typed on a command line.

    >>> as_flag(Setting("text", ["site id"])), as_flag(Setting("header", False))
    ("--text 'site id'", '--no-header')
    """
    from shlex import quote

    flag = "folds" if setting.name == "n_folds" else setting.name.replace("_", "-")
    value = setting.value
    if value is None or isinstance(value, bool):
        return f"--no-{flag}" if value is False else f"--{flag}"
    text = ",".join(value) if isinstance(value, list) else str(value)
    return f"--{flag}{'=' if text.startswith('-') else ' '}{quote(text)}"


def split_list(texts: list[str] | None, is_known: Callable[[str], object]) -> list[str]:
    """Split at commas, but for those inside a name that is known.

    >>> split_list(["age,Busy, mostly?"], {"Busy, mostly?"}.__contains__)
    ['age', 'Busy, mostly?']
    """
    names = []
    for text in texts or []:
        pieces = text.split(",")
        while pieces:
            ends = range(min(len(pieces), 20), 1, -1)
            end = next((end for end in ends if is_known(",".join(pieces[:end]).strip())), 1)
            names.append(",".join(pieces[:end]).strip())
            pieces = pieces[end:]
    return names


def column_list(texts: list[str] | None, columns: list[str]) -> list[str]:
    return split_list(texts, partial(columns_named, columns))


def term_list(texts: list[str] | None, columns: list[str]) -> list[str]:
    return split_list(texts, lambda text: parse_product(text, columns))


def references(texts: list[str] | None, columns: list[str]) -> dict[str, Cell] | None:
    """What --reference means.

    >>> references(["rank=4,town=Oslo, Norway"], ["rank", "town"])
    {'rank': '4', 'town': 'Oslo, Norway'}
    """
    pairs = split_list(texts, lambda text: columns_named(columns, text.rpartition("=")[0]))
    if not all("=" in pair for pair in pairs):
        raise DataError(Setting("reference"), " takes columns with their levels, such as rank=4.")
    return {name: level for name, _, level in (pair.partition("=") for pair in pairs)} or None


def class_weights(text: str | None) -> dict[Cell, float] | str | None:
    """What --class-weight means.

    >>> class_weights("<=50K=1,>50K=3")
    {'<=50K': 1.0, '>50K': 3.0}
    """
    if text is None or text == "balanced":
        return text
    weights: dict[Cell, float] = {}
    for piece in text.split(","):
        label, _, figure = piece.rpartition("=")
        if not label or (weight := read_number(figure)) is None:
            problem = f" takes balanced, or weights such as no=1,yes=5, not {text!r}."
            raise DataError(Setting("class_weight"), problem)
        weights[label] = weight
    return weights
