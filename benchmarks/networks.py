"""Prints a digest of each network's layers, to show that a change of the code leaves them alone.

python -m benchmarks.networks > before.txt    # and after the change, compare with diff
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from typing import Any

import torch

import trtrules
from tests.models import MODELS
from trtrules.generated.cases import CASES
from trtrules.validation import judge, suite

CASES_PER_OP = 3


def _layers(module: Any) -> Iterator[str]:
    for emitter in getattr(module._root, "emitters", ()):
        for layer in emitter.network:
            given = (layer.get_input(at) for at in range(layer.num_inputs))
            operands = [tensor and (tensor.name, tensor.dtype) for tensor in given]
            weights = [x.flatten().view(torch.uint8) for x in emitter.weights.get(layer.name, ())]
            content = [hashlib.sha256(x.numpy().data).hexdigest() for x in weights]
            shapes = [str(layer.get_output(at).shape) for at in range(layer.num_outputs)]
            yield repr((layer.type, operands, shapes, content))


def _show(name: str, module: Any) -> Any:
    layers = list(_layers(module))
    print(name, len(layers), hashlib.sha256("".join(layers).encode()).hexdigest()[:16], flush=True)
    return module


def main() -> None:
    for name, make in MODELS.items():
        model, inputs = make()
        _show(name, trtrules.convert(model, inputs, max_batch_size=4, check_results=False))
    for record in CASES:
        torch.manual_seed(0)

        def convert(*given: Any, op: str = record.op) -> Any:
            return _show(op, judge.built_in(*given))

        suite.validate_op(record, host=convert, most=CASES_PER_OP)


if __name__ == "__main__":
    main()
