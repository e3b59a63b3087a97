"""Reading the command's file. Its names come first: they decide what a comma in a flag means."""

from argparse import Namespace

from ..datasets import PIMA, bundled
from ..files.lines import read_lines
from ..files.sheet import Sheet, find_sheet
from ..tables.table import columns_named
from .flags import split_list


def path_of(args: Namespace) -> str:
    return bundled(PIMA) if args.file is None else str(args.file)


def open_sheet(args: Namespace, labelled: bool) -> Sheet:
    lines = read_lines(path_of(args), args.encoding)
    return find_sheet(lines, args.header, args.delimiter, args.decimal, labelled)


def column_list(texts: list[str] | None, columns: list[str]) -> list[str]:
    return split_list(texts or [], lambda name: bool(columns_named(columns, name)))
