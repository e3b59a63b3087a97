"""The command's flags, and the library's settings spelled as flags."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from ..encoding.terms import parse_product
from ..errors import DataError, Setting
from ..tables.cells import Cell, spell
from ..tables.numerals import read_number
from ..tables.table import columns_named

ABOUT = "Cross-validate logistic regression on a table and show the exact fit, or predict new rows."
HELP_WIDTH = 80  # Asking the terminal for its width would cost a slow import.
MOST_PIECES_OF_A_NAME = 20  # A name in a list may hold commas, which cut it into pieces.

OTHER_NAMES = {"n_folds": "folds", "sample_weight": "weights"}  # Of settings, as flags.

# These flags shape a fit, and so mean nothing beside --model.
FOR_FITTING = [
    "label",
    "features",
    "exclude",
    "keep",
    "weights",
    "counts",
    "terms",
    "categorical",
    "positive",
    "missing",
    "class_weight",
    "l2",
    "l1",
    "firth",
    "folds",
    "seed",
    "save",
    "reference",
    "full",
]
FOR_SCORING = ["folds", "seed", "threshold"]  # A table of groups is not cross-validated.
FOR_PREDICTING = ["output", "identifiers", "no_escape"]  # These mean nothing without --model.


class Parser(argparse.ArgumentParser):
    """A parser whose errors are reported as any other bad input is: in one line."""

    def error(self, message: str) -> NoReturn:
        raise DataError(f"{message} (see --help)")


def parse(argv: list[str] | None) -> argparse.Namespace:
    """The values of the flags in `argv` or, if that is None, on the command line."""
    layout = partial(argparse.HelpFormatter, width=HELP_WIDTH)
    parser = Parser(prog="logreg-scratch", description=ABOUT, formatter_class=layout)
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table (default: the Pima data)")
    _add_reading_flags(parser)
    _add_model_flags(parser)
    _add_cross_validation_flags(parser)
    _add_predicting_flags(parser)
    args = parser.parse_args(argv)
    if args.delimiter in ("tab", "\\t"):
        args.delimiter = "\t"
    _check_flags_suit_the_job(parser, args)
    return args


def _add_reading_flags(parser: Parser) -> None:
    add = parser.add_argument_group("reading the file").add_argument
    add_list = partial(add, action="append", metavar="A,B")
    add("--label", metavar="NAME", help="the column to predict (default: the last)")
    add_list("--features", help="the only columns to use (default: all but identifiers)")
    add_list("--exclude", help="columns to leave out")
    add_list("--keep", help="columns to use though they look like identifiers")
    add("--weights", metavar="NAME", help="the column that says how many cases a row stands for")
    add("--counts", metavar="A,B", help="successes and failures: died,lived or died,total-died")
    add_list("--text", help="columns to take as they are spelled, with no gap words or numbers")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row is names")
    add("--delimiter", metavar="SIGN", help="what separates the cells, such as ';' or tab")
    add("--decimal", choices=".,", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="such as cp1252 (default: UTF-8)")


def _add_model_flags(parser: Parser) -> None:
    add = parser.add_argument_group("the model").add_argument
    add_list = partial(add, action="append", metavar="A,B")
    add_list("--terms", help="columns, products, powers and logs: 'Age,Sex:Age,Age^2,log(Fare)'")
    add_list("--categorical", help="columns of numbers that stand for categories")
    add("--reference", action="append", metavar="NAME=LEVEL,...", help="categories to measure from")
    add("--positive", metavar="CLASS", help="the positive class (default: the later one, sorted)")
    add("--missing", choices=["auto", "drop", "fill"], default="auto", help="for rows with gaps")
    add("--class-weight", metavar="W", help="balanced, or weights such as no=1,yes=5")
    add("--l2", type=float, default=0.0, metavar="X", help="ridge penalty (default: none)")
    add("--l1", type=float, default=0.0, metavar="X", help="lasso penalty (default: none)")
    add("--firth", action="store_true", help="Firth's fit, for a rare outcome")


def _add_cross_validation_flags(parser: Parser) -> None:
    add = parser.add_argument_group("cross-validation").add_argument
    add("--folds", type=int, default=5, metavar="N", help="number of folds (default: 5)")
    add("--seed", type=int, default=1, metavar="N", help="seed of the split (default: 1)")
    add("--full", action="store_true", help="print every term and note, however many there are")


def _add_predicting_flags(parser: Parser) -> None:
    add = parser.add_argument_group("saving and predicting").add_argument
    add("--threshold", type=float, metavar="P", help="call a row positive from P up (default: 0.5)")
    add("--save", metavar="PATH", help="write the fitted model to this JSON file")
    add("--model", metavar="PATH", help="predict FILE's rows with a saved model, and print CSV")
    add("--output", metavar="PATH", help="write that CSV to this file instead")
    add("--identifiers", action="append", metavar="A,B", help="columns to copy in front of a row")
    add("--no-escape", action="store_true", help="write text as it is, even if like a formula")


def _check_flags_suit_the_job(parser: Parser, args: argparse.Namespace) -> None:
    """The command either fits or predicts. A flag that does not suit must not be ignored."""

    def refuse(names: list[str], reason: str) -> None:
        for name in names:
            if getattr(args, name) != parser.get_default(name):
                parser.error(f"{as_flag(Setting(name))} {reason}")

    if args.model is None:
        refuse(FOR_PREDICTING, "is for predicting, and needs --model")
    elif args.file is None:
        parser.error("--model needs a FILE of rows to predict")
    else:
        refuse(FOR_FITTING, "is for fitting, and --model is fitted")
    if args.counts is not None:
        refuse(["label"], "cannot go with --counts, whose two columns take its place")
    if has_groups(args):
        refuse(FOR_SCORING, "is for cross-validation, which a table of groups does not get")


def has_groups(args: argparse.Namespace) -> bool:
    """Does each row of the table stand for a group of cases?"""
    return args.weights is not None or args.counts is not None


def as_flag(setting: Setting) -> str:
    """A setting as it is typed on a command line.

    >>> as_flag(Setting("text", ["site id"])), as_flag(Setting("header", value=False))
    ("--text 'site id'", '--no-header')
    """
    from shlex import quote  # Only a message needs it.

    flag = OTHER_NAMES.get(setting.name, setting.name.replace("_", "-"))
    value = setting.value
    if value is None or value is True:
        return f"--{flag}"
    if value is False:
        return f"--no-{flag}"
    if isinstance(value, dict):
        value = [f"{name}={spell(level)}" for name, level in value.items()]
    text = ",".join(value) if isinstance(value, list) else str(value)
    if text.startswith("-"):  # After a space, it would be taken for another flag.
        return f"--{flag}={quote(text)}"
    return f"--{flag} {quote(text)}"


def split_list(texts: list[str] | None, is_known: Callable[[str], object]) -> list[str]:
    """Split a flag's values at their commas, except for the commas inside a name that is known.

    >>> split_list(["age,Busy, mostly?"], lambda name: name == "Busy, mostly?")
    ['age', 'Busy, mostly?']
    """
    names = []
    for text in texts or []:
        pieces = text.split(",")
        while pieces:
            n_taken = min(len(pieces), MOST_PIECES_OF_A_NAME)
            while n_taken > 1 and not is_known(",".join(pieces[:n_taken]).strip()):
                n_taken -= 1
            names.append(",".join(pieces[:n_taken]).strip())
            pieces = pieces[n_taken:]
    return names


def column_list(texts: list[str] | None, columns: list[str]) -> list[str]:
    """The columns that a flag such as --features names."""
    return split_list(texts, lambda text: columns_named(columns, text))


def term_list(texts: list[str] | None, columns: list[str]) -> list[str]:
    """The terms that --terms names."""
    return split_list(texts, lambda text: parse_product(text, columns))


def references(texts: list[str] | None, columns: list[str]) -> dict[str, Cell] | None:
    """The reference level that --reference gives to each column, or None if it gives none.

    >>> references(["rank=4,town=Oslo, Norway"], ["rank", "town"])
    {'rank': '4', 'town': 'Oslo, Norway'}
    """
    pairs = split_list(texts, lambda text: columns_named(columns, text.rpartition("=")[0]))
    levels: dict[str, Cell] = {}
    for pair in pairs:
        if "=" not in pair:
            raise DataError(
                Setting("reference"), " takes columns with their levels, such as rank=4."
            )
        name, _, level = pair.partition("=")
        levels[name] = level
    return levels or None


def class_weights(text: str | None) -> dict[Cell, float] | str | None:
    """The weight that --class-weight gives to each class, or "balanced", or None.

    >>> class_weights("<=50K=1,>50K=3")
    {'<=50K': 1.0, '>50K': 3.0}
    """
    if text is None or text == "balanced":
        return text
    weights: dict[Cell, float] = {}
    for piece in text.split(","):
        label, _, figure = piece.rpartition("=")
        weight = read_number(figure)
        if not label or weight is None:
            raise DataError(
                Setting("class_weight"),
                f" takes balanced, or weights such as no=1,yes=5, not {text!r}.",
            )
        weights[label] = weight
    return weights
