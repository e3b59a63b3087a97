"""Everything that a fitted model knows. It keeps no training rows."""

from collections.abc import Mapping

from ..inference.summary import Summary
from ..solver.vectors import Matrix, Vector
from ..tables.cells import Cell
from ..tables.encoder import Encoder
from ..tables.table import Table
from ..tables.variables import described
from .problem import Problem


class Fit:
    """The fields are those of a saved model, which REFERENCE.md describes."""

    def __init__(
        self,
        *,
        settings: Mapping[str, object],
        encoder: Encoder,
        identifiers: list[int],  # The columns that were left out because they name the rows.
        label: str,
        classes: list[Cell],  # The reference class first, the positive one last, or by rank.
        spellings: list[str],  # How the training file wrote each class.
        intercepts: Vector,
        slopes: Matrix,
        steps: int,
        summary: Summary | None,  # A fold of a cross-validation needs none.
    ) -> None:
        self.settings, self.encoder, self.identifiers = settings, encoder, identifiers
        self.label, self.classes, self.spellings = label, classes, spellings
        self.intercepts, self.slopes, self.steps, self.summary = intercepts, slopes, steps, summary

    def describe(self, table: Table) -> Table:
        """Rows in the training rows' layout, marked so that any part is read as the whole was."""
        readings = {j: feature.reading for j, feature in self.encoder.features.items()}
        return described(table, readings, self.identifiers)

    def start_for(self, problem: Problem) -> Vector | None:
        """These coefficients as a first guess at a problem on similar rows."""
        if problem.data.classes != self.classes:
            return None
        by_name = [dict(zip(self.encoder.names, slopes)) for slopes in self.slopes]
        slopes = [
            [known.get(name, 0.0) for name in problem.data.encoder.names] for known in by_name
        ]
        return problem.from_data_units(self.intercepts, slopes)
