"""Einstein's notation as matrix products. TensorRT's own layer has no ellipsis or broadcast."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..router import Router, primitive
from ..sizes import broadcast, same
from ..values import Value

# A tensor, and a label for each axis. The axes of an ellipsis are digits, counted from its end.
Term = tuple[Value, str]


def _spelt_out(labels: str, hidden: int) -> str:
    return labels.replace("...", "".join(map(str, reversed(range(hidden)))))


def _parse(equation: str, xs: Sequence[Value]) -> tuple[list[Term], str]:
    left, arrow, result = equation.replace(" ", "").partition("->")
    written = left.split(",")
    hidden = [x.ndim - len(labels.replace("...", "")) for x, labels in zip(xs, written)]
    if not arrow:
        result = "..." + "".join(sorted(c for c in left if c.isalpha() and left.count(c) == 1))
    return list(zip(xs, map(_spelt_out, written, hidden))), _spelt_out(result, max(hidden))


def _grouped(g: Router, term: Term, *groups: str) -> Value:
    """Reshapes a term to one axis for each group of labels. A missing label has length 1."""
    x, labels = term
    sizes = dict(zip(labels, x.shape))
    x = g.permute(x, [labels.index(label) for label in "".join(groups) if label in labels])
    return g.reshape(x, [math.prod(sizes.get(label, 1) for label in group) for group in groups])


def _diagonal(g: Router, term: Term) -> Term:
    """Takes the diagonal over repeated labels, so that each occurs once."""
    x, labels = term
    distinct = "".join(dict.fromkeys(labels))
    if distinct == labels:
        return term
    sizes = dict(zip(labels, x.shape))
    places = [_grouped(g, (g.iota(sizes[label]), label), *distinct) for label in labels]
    return g.getitem(x, tuple(places)), distinct


def _summed(g: Router, term: Term, kept: str) -> Term:
    x, labels = term
    axes = [axis for axis, label in enumerate(labels) if label not in kept]
    return g.reduce_sum(x, axes) if axes else x, "".join(c for c in labels if c in kept)


def _product(g: Router, left: Term, right: Term, kept: str) -> Term:
    left, right = _summed(g, left, kept + right[1]), _summed(g, right, kept + left[1])
    (a, first), (b, second) = left, right
    own = [dict(zip(labels, x.shape)) for x, labels in (left, right)]
    sizes = {c: broadcast(*([s[c]] for s in own if c in s))[0] for c in first + second}
    inner = "".join(c for c in first if c in second and c not in kept)
    batch = "".join(c for c in first if c in second and c in kept)
    rows, columns = (
        "".join(c for c in labels if c not in inner + batch) for labels in (first, second)
    )
    labels = batch + rows + columns
    if not inner:
        return g.mul(_grouped(g, left, *labels), _grouped(g, right, *labels)), labels
    if not all(same(own[0][c], own[1][c]) for c in inner):  # a product broadcasts its batch only
        a, b = (
            g.expand(x, [sizes[c] if c in inner else -1 for c in names])
            for x, names in (left, right)
        )
    made = g.matmul(
        _grouped(g, (a, first), *batch, rows, inner),
        _grouped(g, (b, second), *batch, inner, columns),
    )
    return g.reshape(made, [sizes[c] for c in labels]), labels


@primitive
def contract(g: Router, equation: str, xs: Sequence[Value]) -> Value:
    terms, result = _parse(equation, xs)
    total, *rest = (_diagonal(g, term) for term in terms)
    while rest:
        term, *rest = rest
        total = _product(g, total, term, result + "".join(labels for _, labels in rest))
    return _grouped(g, _summed(g, total, result), *result)
