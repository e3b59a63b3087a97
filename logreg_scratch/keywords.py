"""What to write here in place of a keyword from scikit-learn, such as C= or random_state=."""

from collections.abc import Callable, Collection, Mapping
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from .errors import DataError, Part, Setting, is_finite
from .output.layout import listing

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

OUR_NAMES = {
    "random_state": "seed",
    "max_iter": "n_epoch",
    "test_size": "test_fraction",
    "cv": "n_folds",
    "scoring": "metric",
}
FOR_THE_MODEL = "missing", "l2", "firth", "reference", "terms"  # Notices offer these.
NOT_NEEDED = {
    "random_state": "nothing here is random",
    "max_iter": "Newton's method runs until it has converged",
    "tol": "Newton's method runs until it has converged",
    "solver": "there is only Newton's method",
    "penalty": "there is no penalty unless you give l2= or l1=",
    "stratify": "every split is stratified",
}


def unknown_keyword(owner: str, name: str, value: object, known: Collection[str]) -> DataError:
    """The error for a keyword that `owner` lacks. `known` are those that it has.

    >>> print(unknown_keyword("train_test_split", "random_state", 42, ["seed"]))
    train_test_split has no option random_state=. Write seed=42 in its place.
    """
    advice: list[Part] = [f"Its options are {listing(known, most=20)}."]
    number = value if isinstance(value, int | float) and is_finite(value) else None
    if name == "C" and number:
        advice = [_in_place_of_c(number, known)]
    elif OUR_NAMES.get(name) in known:
        is_count_of_rows = name == "test_size" and isinstance(value, int)
        ours = Setting(OUR_NAMES[name], None if is_count_of_rows else number)
        advice = ["Write ", ours, " in its place."]
    elif name in FOR_THE_MODEL and owner == "load_csv":
        advice = [f"It is a setting of the model: LogisticRegression({name}={value!r:.60})."]
    elif name in NOT_NEEDED and "n_epoch" not in known:
        advice = [f"Leave it out: {NOT_NEEDED[name]}."]
    return DataError(f"{owner} has no option {name}=. ", *advice)


def _in_place_of_c(c: float, known: Collection[str]) -> str:
    """scikit-learn's C is 1 / l2, in the data's own units."""
    l2 = f"l2={1 / c:.6g}"
    if "standardize" in known:
        return f"Write {l2}, standardize=False in its place: l2 is 1/C, in the data's own units."
    if "l2" in known:
        return f"Write {l2} in its place: l2 is 1/C."
    return (
        "A penalty belongs to the exact fit. To cross-validate that, give evaluate_algorithm "
        f"as_algorithm(LogisticRegression({l2}, standardize=False))."
    )


def check_keywords(owner: str, keywords: Mapping[str, object], known: Collection[str]) -> None:
    """Refuse any keyword that `owner` lacks."""
    for name, value in keywords.items():
        if name not in known:
            raise unknown_keyword(owner, name, value, known)


def explaining_keywords(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The same function, with the same signature, but an unknown keyword gets advice."""
    known = [name for name in signature(function).parameters if name != "self"]
    owner = function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def checked(*args: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        check_keywords(owner, keywords, known)
        return function(*args, **keywords)

    return checked
