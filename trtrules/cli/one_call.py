"""Makes a call of one op from words on the command line, and explains it."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch

from ..api import explain
from ..codegen.faults import unknown
from ..errors import first_line
from ..explanation import Explanation
from ..generated.cases import CASES
from ..generated.tables import ANY
from ..ir.registry import CONVERTERS
from ..tensor_types import dtype_name
from ..validation.cases import Case
from ..validation.domains import Draw
from ..validation.judge import Batch
from ..validation.samples import CROSSED, Sample

_TENSOR = re.compile(r"([\w.]+)(?:\[([0-9, ]*)\])?")


def _literal(word: str) -> Any:
    try:
        return ast.literal_eval(word)
    except (ValueError, SyntaxError):
        return word


def _dtype(word: str) -> str:
    name = word.removeprefix("torch.")
    if not isinstance(vars(torch).get(name), torch.dtype):
        raise ValueError(unknown("dtype", word, map(dtype_name, ANY)))
    return name


def _operand(word: str, sampled: Any) -> Any:
    """Parses an operand. A tensor keeps the sample's shape, unless the word has one."""
    if word == "size" or isinstance(_literal(word), int | float):
        return _literal(word)
    match = _TENSOR.fullmatch(word)
    if not match:
        raise ValueError(f"'{word}' is not a dtype, a number or size")
    tensor = {"shape": sampled} if isinstance(sampled, list) else sampled
    tensor = tensor if isinstance(tensor, dict) else {}
    if match[2] is not None:
        tensor = {"shape": [int(n) for n in match[2].replace(",", " ").split()]}
    return tensor | {"dtype": _dtype(match[1])}


def _sample(op: str, words: Sequence[str]) -> Sample:
    converter, record = CONVERTERS[op], next(record for record in CASES if record.op == op)
    written = record.samples[0] | {"values": "positive"}
    roles = {p.name: p.role for p in converter.parameters}
    free, operands = [name for name in roles if roles[name] in CROSSED], []
    for name, equals, value in (word.partition("=") for word in words):
        if not equals:
            operands.append(name)
        elif name not in roles:
            raise ValueError(f"{op} has no parameter '{name}', only {', '.join(roles)}")
        elif roles[name] == "DType":
            written[name] = _dtype(value)
        else:
            written[name] = _operand(value, written.get(name)) if name in free else _literal(value)
    if operands and [roles[name] for name in free] == ["Tensors"]:
        shape = written.get(free[0], [None])[0]
        written[free[0]] = [_operand(word, shape) for word in operands]
    elif len(operands) > len(free):
        raise ValueError(f"{op} promotes only: {', '.join(free)}; give an option as name=value")
    else:
        written |= {name: _operand(w, written.get(name)) for name, w in zip(free, operands)}
    return Sample(converter, record, written)


def _accepted(sample: Sample) -> Case:
    """Gives a call that PyTorch takes. Operands that were not given get the first one's dtype."""
    operands = (p.name for p in sample.converter.parameters if p.role in CROSSED)
    draws = (x for x in map(sample.arguments.get, operands) if isinstance(x, Draw))
    dtype = next((draw.dtype for draw in draws), torch.float32)
    errors = []
    for spelling in sample.converter.spellings:
        case = sample.case(spelling)
        case = case.with_draws(lambda d: replace(d, dtype=dtype) if d in sample.crossed else d)
        try:
            case({draw: draw.tensor(0) for draw in case.draws()})
        except Exception as error:
            errors.append(f"PyTorch does not take {case}: {first_line(error)}")
        else:
            return case
    raise ValueError(errors[0])


def explained(op: str, words: Sequence[str], target: str | None) -> Explanation:
    batch = Batch([_accepted(_sample(op, words))])
    lows = [draw.shape for draw in batch.draws]
    highs = [draw.other_shape or draw.shape for draw in batch.draws]
    found = explain(batch, [d.tensor(0) for d in batch.draws], lows, None, highs, target=target)
    # There is no line of the user's to show.
    calls = [replace(call, line="") for call in found.calls]
    return Explanation(found.target, calls, [text.split("\n")[0] for text in found.unsupported])
