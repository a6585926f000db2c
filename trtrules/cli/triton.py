"""Writes a model's folder for Triton Inference Server."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import torch

from ..eager.model import Eager, NoAnswer
from ..module import TRTModule
from ..shapes.inputs import Tensors, resampled
from ..trace.model import Examples

_TYPES = {
    **{"bool": "BOOL", "uint8": "UINT8", "int32": "INT32", "int64": "INT64"},
    **{"float16": "FP16", "bfloat16": "BF16", "float32": "FP32"},
}
_MOST_ROWS_TRIED = 3
# Relative errors, by norm. For another batch size, PyTorch picks kernels that round differently.
_SAME_KERNELS, _OTHER_KERNELS = 1e-6, 2e-2


def _is_close(a: torch.Tensor, b: torch.Tensor, tolerance: float) -> bool:
    a, b = (x.to("cpu", torch.complex128).nan_to_num(0, 0, 0) for x in (a, b))
    return a.shape == b.shape and bool((a - b).norm() <= tolerance * b.norm())


def _has_independent_rows(model: Any, given: Examples, count: int) -> bool:
    """Whether each row gives the same result alone, in a batch, and beside other rows."""
    eager = Eager(model, given.bind, given.tensors)

    def results(tensors: Tensors) -> Tensors:
        return [x for x in eager.answer(tensors).values() if torch.is_tensor(x)]

    shapes = [(count, *tensor.shape[1:]) for tensor in given.tensors]
    batch, others = (resampled(given.tensors, shapes, bool(seed), seed) for seed in (0, 1))
    try:
        whole = results(batch)
        for row in (slice(at, at + 1) for at in range(count)):
            mixed = [
                x.slice_scatter(own[row], 0, row.start, row.stop) for x, own in zip(others, batch)
            ]
            for made, alone, beside in zip(whole, results([x[row] for x in batch]), results(mixed)):
                if len(made) != count or not (
                    _is_close(alone, made[row], _OTHER_KERNELS)
                    and _is_close(beside[row], made[row], _SAME_KERNELS)
                ):
                    return False
    except NoAnswer:
        return False
    return True


def _asks_for_rows(guard: Any) -> bool:
    """Whether a guard depends on the first axis of an input."""
    if not isinstance(guard, list):
        return False
    return guard[2] == 0 if guard[0] == "axis" else any(map(_asks_for_rows, guard[1:]))


def _why_unbatched(description: dict[str, Any], model: Any, given: Examples) -> str | None:
    inputs = description["inputs"]
    if any(binding["shape"][:1] != [-1] for binding in (*inputs, *description["outputs"])):
        return "the first axis does not vary in every input and output"
    if any(x["min_shape"][0] > 1 or x["max_shape"][0] < 2 for x in inputs):
        return "the first axis does not start at 1"
    if _asks_for_rows(description.get("guard")):
        return "the model takes only some numbers of rows"
    if not _has_independent_rows(model, given, min(_most_rows(description), _MOST_ROWS_TRIED)):
        return "a row's result depends on the other rows"
    return None


def _most_rows(description: dict[str, Any]) -> int:
    return min(binding["max_shape"][0] for binding in description["inputs"])


def _entry(kind: str, binding: dict[str, Any], is_batched: bool) -> str:
    dims = binding["shape"][is_batched:]
    if "overwrites" in binding:
        raise ValueError(
            f"the engine writes into {binding['overwrites']}, which Triton cannot arrange; "
            "pass --disabled-rewrites cache_in_place"
        )
    if not (dims or is_batched):
        raise ValueError(
            f"Triton takes no scalars, and {binding['name']} is one; give it an axis in the model"
            + ", or return results of a fixed size" * (kind == "output")
        )
    fields = [
        f"name: {json.dumps(binding['name'], ensure_ascii=False)}",
        f"data_type: TYPE_{_TYPES[binding['dtype']]}",
        f"dims: {dims or [1]}",
        *([] if dims else ["reshape { shape: [] }"]),  # how Triton says one number for each row
    ]
    return "\n  ".join([f"{kind} {{", *fields]) + "\n}"


def write(folder: Path, engine: TRTModule, model: Any, given: Examples) -> str:
    """Writes the folder, and gives a line that says whether requests are batched."""
    (folder / "1").mkdir(parents=True)
    engine.save_engine(folder / "1/model.plan")
    description = json.loads((folder / "1/model.plan.json").read_bytes())
    cause = _why_unbatched(description, model, given)
    rows = 0 if cause else _most_rows(description)
    bindings = [(kind, x) for kind in ("input", "output") for x in description[f"{kind}s"]]
    lines = [
        f"name: {json.dumps(folder.name, ensure_ascii=False)}",
        'platform: "tensorrt_plan"',
        f"max_batch_size: {rows}",
        *(_entry(kind, binding, is_batched=not cause) for kind, binding in bindings),
        *([] if cause else ["dynamic_batching { }"]),
    ]
    (folder / "config.pbtxt").write_text("\n".join([*lines, ""]), encoding="utf-8")
    return f"requests are not batched, since {cause}" if cause else f"batches of up to {rows} rows"
