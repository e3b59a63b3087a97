"""The command's cross-validation. Slow folds are spread over the processor's cores."""

import os
from collections.abc import Callable, Iterator
from functools import partial

from ..errors import DataWarning, held_notices
from ..models.model import ModelAlgorithm
from ..public.evaluation import evaluate_algorithm
from ..tables.cells import Cell
from ..tables.labels import Chances
from ..tables.table import Table, collector_paused

WORTH_A_PROCESS = 0.2  # If the whole fit took this many seconds, a fold repays starting a process.
MOST_CELLS_COPIED = 10_000_000  # Each process holds a copy of the table.


class Fold:
    """The test rows' labels and probabilities, and the notices that came with them."""

    def __init__(self, dataset: Table, algorithm: ModelAlgorithm, rows: list[int]) -> None:
        def keep(actual: list[Cell], chances: Chances) -> tuple[list[Cell], Chances]:
            return actual, chances

        with held_notices() as notices, collector_paused():
            [both] = evaluate_algorithm(dataset, algorithm, metric=keep, folds=[rows])
        self.actual, self.chances = both
        self.notices: list[DataWarning] = notices


def run_folds(
    dataset: Table, algorithm: ModelAlgorithm, folds: list[list[int]], fit_seconds: float
) -> Iterator[Fold]:
    run = partial(Fold, dataset, algorithm)
    cores = os.cpu_count() or 1
    # One process more than there are cores keeps them all busy through an odd number of folds.
    n_processes = min(len(folds), cores + 1, MOST_CELLS_COPIED // (len(dataset) * len(dataset[0])))
    if min(cores, n_processes) < 2 or fit_seconds < WORTH_A_PROCESS:
        yield from map(run, folds)
        return
    from concurrent.futures import ProcessPoolExecutor  # Slow to import.

    with ProcessPoolExecutor(n_processes, initializer=_start_process, initargs=(run,)) as pool:
        yield from pool.map(_run_in_process, folds)


_job: Callable[[list[int]], Fold]  # A process gets the table once, and not again with each fold.


def _start_process(job: Callable[[list[int]], Fold]) -> None:
    import signal

    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback.


def _run_in_process(rows: list[int]) -> Fold:
    return _job(rows)
