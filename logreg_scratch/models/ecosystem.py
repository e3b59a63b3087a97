"""scikit-learn's conventions for an estimator. Nothing is imported until it is in use."""

from collections.abc import Iterator, Mapping
from inspect import signature
from typing import Any, Self, TypeVar, cast

from ..keywords import check_keywords, explaining_keywords
from ..tables.cells import Cell, spell

T = TypeVar("T")


def is_array(given: object) -> bool:
    """Is this an array, a sparse matrix, a series or a data frame?"""
    return type(given) is not list and (hasattr(given, "shape") or hasattr(given, "__array__"))


def as_array(values: list[T], dtype: type | None = None) -> list[T]:
    """A NumPy array of the values, which a caller can use as it would the list."""
    try:
        import numpy
    except ImportError:  # polars and pyarrow can do without it.
        return values
    return cast(list[T], numpy.asarray(values, dtype))


def array_order(classes: list[Cell]) -> list[Cell]:
    """NumPy's order, which scikit-learn assumes: numbers by size, text by code point."""
    return sorted(classes, key=lambda label: (isinstance(label, str), label))


def explaining_settings(kind: type[T]) -> type[T]:
    """The same class, but a setting that it lacks, such as C=, gets advice."""
    kind.__init__ = explaining_keywords(kind.__init__)  # type: ignore[method-assign]
    return kind


class Estimator:
    """Settings by name, copies, and the hooks that scikit-learn looks for."""

    l1: float
    _cloned = False  # scikit-learn's scorers assume arrays, so its own copies answer in them.
    _weight_requests: Mapping[str, bool | str | None] = {}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        self._keep_iterators()
        return {name: getattr(self, name) for name in signature(type(self)).parameters}

    def _keep_iterators(self) -> None:
        """A setting that is an iterator could be read only once, so make a list of it."""
        for name, setting in vars(self).items():
            if isinstance(setting, Iterator):
                setattr(self, name, list(setting))

    def set_params(self, **params: object) -> Self:
        """Change some settings, for the next fit."""
        check_keywords(type(self).__name__, params, self.get_params())
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        parameters = signature(type(self)).parameters
        changed = []
        for name, value in self.get_params().items():
            if spell(value) != spell(parameters[name].default):
                changed.append(f"{name}={value!r}")
        return f"{type(self).__name__}({', '.join(changed)})"

    @property
    def penalty(self) -> str | None:
        """SelectFromModel keeps every coefficient that is not 0 if it finds "l1" here."""
        return "l1" if self.l1 else None

    def __sklearn_clone__(self) -> Self:
        clone = type(self)(**self.get_params())
        clone._cloned = True
        clone._weight_requests = self._weight_requests
        return clone

    def _recoded(self, classes: list[Cell], named: list[Cell]) -> bool:
        """Has a tool such as cross_val_predict put 0, 1, 2... in place of the `named` labels?"""
        codes = set(range(len(classes)))
        return self._cloned and set(classes) == codes and not codes.issuperset(named)

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            # Ranks fit scikit-learn's test clusters poorly, since those have no order.
            classifier_tags=ClassifierTags(poor_score=hasattr(self, "order")),
            input_tags=InputTags(allow_nan=True, string=True, categorical=True, sparse=True),
        )

    # With metadata routing on, scikit-learn asks which methods are to be handed sample weights.

    def set_fit_request(self, *, sample_weight: bool | str | None) -> Self:
        self._weight_requests = {**self._weight_requests, "fit": sample_weight}
        return self

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        self._weight_requests = {**self._weight_requests, "score": sample_weight}
        return self

    def get_metadata_routing(self) -> object:
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        for method in "fit", "score":
            alias = self._weight_requests.get(method)
            getattr(request, method).add_request(param="sample_weight", alias=alias)
        return request
