"""The command with --model: CSV on standard output, and notices on standard error."""

import io
import sys
from argparse import Namespace
from functools import partial

from ..errors import held_notices, pooled
from ..files.lines import first_row, read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..models.estimators import load_model
from ..models.model import fitted
from ..models.predictions import write_predictions
from ..output.progress import progress
from ..tables.encoder import Encoder
from ..tables.numbers import Numbers
from ..tables.table import are_named, columns_named
from .flags import as_flag, column_list


def run(args: Namespace) -> None:
    model, predictions = load_model(args.model), io.StringIO()
    encoder = fitted(model).encoder
    with held_notices() as notices, progress("Predicting"):
        lines, header = read_lines(args.file, args.encoding), args.header
        if header is None:
            header = has_header(first_row(lines, args.delimiter), encoder)
        sheet = find_sheet(lines, header, args.delimiter, args.decimal, labelled=False)
        # Categories and decimal commas stay as the file spells them, for the model to read.
        readings = {j: feature.reading for j, feature in encoder.features.items()}
        text = [j for j, r in readings.items() if not isinstance(r, Numbers) or r.decimal == ","]
        if (encoder.named and are_named(sheet.names)) or len(sheet.names) != len(encoder.columns):
            text = [k for j in text for k in columns_named(sheet.names, encoder.columns[j])]
        front = column_list(args.identifiers, sheet.names)
        rows = read_sheet(sheet, False, None, [*text, *front, *column_list(args.text, sheet.names)])
        write = partial(write_predictions, threshold=args.threshold, escape=not args.no_escape)
        write(model, rows, predictions, identifiers=front or None)
    for warning in pooled(notices):
        print(f"Note: {warning.describe(as_flag)}", file=sys.stderr)
    # As in write_predictions, the last line end goes by itself, so that a short write is noticed.
    print(predictions.getvalue().removesuffix("\n"), flush=True)


def has_header(top: list[str], encoder: Encoder) -> bool | None:
    """What the model can tell of a file's first row: that it holds its names, or its values."""
    features = encoder.features
    if encoder.named:
        return all(columns_named(top, encoder.columns[j]) for j in features) or None
    if len(top) == len(encoder.columns) and all(f.knows(top[j]) for j, f in features.items()):
        return False
    return None
