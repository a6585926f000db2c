"""The times of a call's kernels, by module and by line, and as a trace."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from . import display, files
from .labels import Label, enclosing

PYTORCH, NO_OP, NO_MODULE, NO_LINE = "(PyTorch)", "(no op)", "(no module)", "(no line)"


@dataclass(frozen=True)
class Kernel:
    """One of TensorRT's kernels, or all that PyTorch runs between two engines."""

    name: str
    milliseconds: float
    ops: tuple[Label, ...] = ()  # they share its time equally

    def shares(self, name_of: Callable[[Label], str]) -> Iterator[tuple[str, float]]:
        names = [*map(name_of, self.ops)] or [PYTORCH if self.name == PYTORCH else NO_OP]
        return ((name, self.milliseconds / len(names)) for name in names)


def _module_of(op: Label) -> str:
    return NO_MODULE if op.module is None else op.module


def _line_of(op: Label) -> str:
    return op.line or NO_LINE


def _summed(shares: Iterator[tuple[str, float]]) -> dict[str, float]:
    sums: dict[str, float] = defaultdict(float)
    for name, milliseconds in shares:
        sums[name] += milliseconds
    return dict(sorted(sums.items(), key=lambda item: -item[1]))


@dataclass(frozen=True, repr=False)
class Profile:
    """Where a call's time goes. Times are in milliseconds, and each dict has the largest first."""

    kernels: tuple[Kernel, ...]  # in the order in which they run

    @property
    def total(self) -> float:
        return sum(kernel.milliseconds for kernel in self.kernels)

    @property
    def by_module(self) -> dict[str, float]:
        """The time of each module's own ops, without its children's. It adds up to `total`."""
        return _summed(share for kernel in self.kernels for share in kernel.shares(_module_of))

    @property
    def with_children(self) -> dict[str, float]:
        """The time of each module and all within it. That of the model, "", is `total`."""
        own = self.by_module.items()
        return _summed((outer, time) for name, time in own for outer in enclosing(name))

    @property
    def by_line(self) -> dict[str, float]:
        return _summed(share for kernel in self.kernels for share in kernel.shares(_line_of))

    @property
    def by_kernel(self) -> dict[str, float]:
        return _summed((kernel.name, kernel.milliseconds) for kernel in self.kernels)

    def _tables(self) -> Iterator[display.Table]:
        total, ops = self.total or 1, [op for kernel in self.kernels for op in kernel.ops]

        def figures(time: float) -> list[str]:
            return [f"{time:.4f}", f"{time / total:.1%}"]

        if any(op.module is not None for op in ops):
            own = self.by_module
            rows = [
                [display.module_name(name), *figures(own.get(name, 0)), *figures(time)]
                for name, time in self.with_children.items()
            ]
            yield [["module", "own ms", "share", "ms with children", "share"], *rows]
        heading, times = ("line", self.by_line) if ops else ("kernel", self.by_kernel)
        yield [[heading, "ms", "share"], *([name, *figures(x)] for name, x in times.items())]

    def __repr__(self) -> str:
        return "\n\n".join([f"total {self.total:.4f} ms", *map(display.as_text, self._tables())])

    def _repr_html_(self) -> str:
        tables = map(display.as_html, self._tables())
        return display.in_notebook(f"<p>total {self.total:.4f} ms</p>", *tables)

    def _events(self) -> Iterator[dict[str, Any]]:
        """Kernels lie end to end, with a second track for the modules in which they run."""
        for track, name in enumerate(("kernels", "modules"), 1):
            yield {"ph": "M", "pid": 1, "tid": track, "name": "thread_name", "args": {"name": name}}

        def event(track: int, name: str, start: int, end: int) -> dict[str, Any]:
            times = {"ts": start / 1000, "dur": (end - start) / 1000}
            return {"ph": "X", "pid": 1, "tid": track, "name": name} | times

        now = 0  # in whole nanoseconds, so that rounding makes no slices overlap
        spans: list[list[Any]] = []  # each has a module's name, its start and its end
        running: dict[str, list[Any]] = {}
        for kernel in self.kernels:
            start = now
            for module, share in kernel.shares(_module_of):
                before, now = now, now + round(share * 1e6)
                new = {x: [x, before, now] for x in enclosing(module) if x not in running}
                spans += new.values()
                running = {x: running.get(x) or new[x] for x in enclosing(module)}
                for span in running.values():
                    span[2] = now
            ops = [{"op": x.op, "module": x.module, "line": x.line} for x in kernel.ops]
            yield event(1, kernel.name, start, now) | {"args": {"ops": ops}}
        yield from (event(2, display.module_name(name), *ends) for name, *ends in spans)

    def save_trace(self, path: str | os.PathLike[str]) -> None:
        """Writes Chrome's trace format, which Perfetto opens."""
        with files.replaced(path) as (draft,):
            draft.write_text(json.dumps({"traceEvents": [*self._events()]}), encoding="utf-8")
