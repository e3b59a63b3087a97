"""The command with --model: CSV to --output or standard output, and notices to standard error."""

import io
import os
import sys
from argparse import Namespace

from ..encoding.encoder import Encoder
from ..errors import DataError, Setting, held_notices, pooled
from ..files.lines import read_lines
from ..files.reading import read_sheet
from ..files.rows import first_row
from ..files.sheet import find_sheet
from ..models.estimators import load_model
from ..models.model import fitted
from ..models.predictions import may_hold_predictions, write_predictions
from ..output.layout import paragraph, plural
from ..output.progress import progress
from ..output.writing import write_to_stream, write_whole
from ..tables.numbers import Numbers
from ..tables.table import Table, are_named, columns_named
from .flags import as_flag, column_list


def run(args: Namespace) -> None:
    """Predict a file's rows with a saved model."""
    if args.output is not None:
        check_output_path(args)
    model = load_model(args.model)
    predictions = io.StringIO()  # They wait here until the line of progress has been rubbed out.
    with held_notices() as notices, progress("Predicting"):
        rows = load_new_rows(args, fitted(model).encoder)
        write_predictions(
            model,
            rows,
            predictions,
            threshold=args.threshold,
            identifiers=column_list(args.identifiers, rows.columns) or None,
            escape=not args.no_escape,
        )
    for warning in pooled(notices):
        print(f"Note: {warning.describe(as_flag)}", file=sys.stderr)
    if args.output is None:
        write_to_stream(sys.stdout, predictions.getvalue())
    else:
        write_whole(args.output, predictions.getvalue())
        report = f"Wrote {plural(len(rows), 'prediction')} to {args.output}."
        print(paragraph(report), file=sys.stderr)


def check_output_path(args: Namespace) -> None:
    """--output may replace earlier predictions, and nothing else."""
    if not os.path.isfile(args.output):
        return
    if os.path.samefile(args.output, args.file):
        what = "the data file"
    elif os.path.samefile(args.output, args.model):
        what = "the model"
    elif may_hold_predictions(args.output):
        return
    else:
        what = "a file that holds no predictions"
    raise DataError(Setting("output"), f" names {what}, which would be lost. Choose another path.")


def load_new_rows(args: Namespace, encoder: Encoder) -> Table:
    """What load_csv does with label=False, helped by what the model knows of the columns."""
    lines = read_lines(args.file, args.encoding)
    header = args.header
    if header is None:
        header = has_header(first_row(lines, args.delimiter), encoder)
    sheet = find_sheet(lines, header, args.delimiter, args.decimal, labelled=False)
    text: list[str | int] = [
        *columns_for_the_model_to_read(sheet.names, encoder),
        *column_list(args.identifiers, sheet.names),
        *column_list(args.text, sheet.names),
    ]
    return read_sheet(sheet, label=False, features=None, text=text)


def has_header(top: list[str], encoder: Encoder) -> bool | None:
    """Does a file's first row hold the model's names (True), or values that it knows (False)?

    None means that the model cannot tell, and leaves the question to the loader.
    """
    features = encoder.features
    if encoder.named:
        names = [encoder.columns[j] for j in features]
        return True if all(columns_named(top, name) for name in names) else None
    same_width = len(top) == len(encoder.columns)
    if same_width and all(feature.knows(top[j]) for j, feature in features.items()):
        return False
    return None


def columns_for_the_model_to_read(names: list[str], encoder: Encoder) -> list[int]:
    """The new rows' columns that must stay as the file spells them.

    They are those that held categories in training, or numbers with a decimal comma.
    """
    positions = [
        j
        for j, feature in encoder.features.items()
        if not isinstance(feature.reading, Numbers) or feature.reading.decimal == ","
    ]
    both_have_names = encoder.named and are_named(names)
    if not both_have_names and len(names) == len(encoder.columns):
        return positions
    new_names = encoder.names_among(names)
    return [k for j in positions for k in columns_named(names, new_names[j])]
