"""The command with --model: CSV on standard output, and notices on standard error."""

import io
import sys
from argparse import Namespace

from ..errors import held_notices, pooled
from ..files.reading import read_sheet
from ..models.opening import load_model
from ..models.submission import write_predictions
from ..output.progress import progress
from ..tables.table import are_named, columns_named
from .flags import as_flag
from .reading import column_list, open_sheet


def run(args: Namespace) -> None:
    model = load_model(args.model)
    encoder = model.fitted().encoder
    predictions = io.StringIO()
    with held_notices() as notices, progress("Predicting"):
        sheet = open_sheet(args, labelled=False)
        # The model's categories stay as the file spells them, for the model to read.
        text = [j for j, feature in encoder.features.items() if feature.levels]
        if encoder.named and are_named(sheet.names):
            text = [k for j in text for k in columns_named(sheet.names, encoder.columns[j])]
        text = [j for j in text if j < len(sheet.names)]
        rows = read_sheet(sheet, False, None, [*text, *column_list(args.text, sheet.names)])
        write_predictions(model, rows, predictions, threshold=args.threshold)
    for warning in pooled(notices):
        print(f"Note: {warning.describe(as_flag)}", file=sys.stderr)
    print(predictions.getvalue(), end="", flush=True)
