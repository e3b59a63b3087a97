"""The command with --model: CSV on standard output, and notices on standard error."""

import io
import sys
from argparse import Namespace

from ..errors import held_notices, pooled
from ..files.lines import first_row, read_lines
from ..files.reading import read_sheet
from ..files.sheet import find_sheet
from ..models.estimators import load_model
from ..models.model import fitted
from ..models.predictions import write_predictions
from ..output.progress import progress
from ..tables.columns import Reading
from ..tables.encoder import Encoder
from ..tables.numbers import Numbers
from ..tables.table import are_named, columns_named
from .flags import as_flag, column_list


def run(args: Namespace) -> None:
    model = load_model(args.model)
    encoder = fitted(model).encoder
    predictions = io.StringIO()
    with held_notices() as notices, progress("Predicting"):
        lines = read_lines(args.file, args.encoding)
        header = (
            has_header(first_row(lines, args.delimiter), encoder)
            if args.header is None
            else args.header
        )
        sheet = find_sheet(lines, header, args.delimiter, args.decimal, labelled=False)
        # Categories and decimal commas stay as the file spells them, for the model to read.
        text = [j for j, feature in encoder.features.items() if not is_plain(feature.reading)]
        if encoder.named and are_named(sheet.names):
            text = [k for j in text for k in columns_named(sheet.names, encoder.columns[j])]
        text = [j for j in text if j < len(sheet.names)]
        rows = read_sheet(sheet, False, None, [*text, *column_list(args.text, sheet.names)])
        write_predictions(model, rows, predictions, threshold=args.threshold)
    for warning in pooled(notices):
        print(f"Note: {warning.describe(as_flag)}", file=sys.stderr)
    print(predictions.getvalue(), end="", flush=True)


def is_plain(reading: Reading) -> bool:
    return isinstance(reading, Numbers) and reading.decimal != ","


def has_header(top: list[str], encoder: Encoder) -> bool | None:
    """What the model can tell of a file's first row: that it holds its names, or its values."""
    features = encoder.features
    if encoder.named:
        return all(columns_named(top, encoder.columns[j]) for j in features) or None
    if len(top) == len(encoder.columns) and all(f.knows(top[j]) for j, f in features.items()):
        return False
    return None
