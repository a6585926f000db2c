"""Finds the line of the user's code that made a call."""

from __future__ import annotations

import functools
import linecache
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from types import FrameType

import numpy
import torch

from .generated import tables

Line = tuple[str, int]
# The innermost line of the model and, if that is in an installed package, the user's own line.
Place = tuple[Line, ...]

_STANDARD = sysconfig.get_path("stdlib") + os.sep
_FRAMEWORKS = tuple(
    os.path.dirname(str(path)) + os.sep
    for path in (torch.__file__, numpy.__file__, __file__, tables.__file__)
)
_COMMANDS = os.path.join(os.path.dirname(__file__), "cli", "")
_COMMAND_LINE = ("", 0)  # it stands for the user's own line in a command, and is not shown
# By the file and line of an exported program's code: the model's lines behind it, innermost first.
ORIGINS: dict[str, dict[int, list[Line]]] = {}


@functools.cache
def is_installed(file: str) -> bool:
    return f"-packages{os.sep}" in file


@functools.cache
def is_models(file: str) -> bool:
    """Whether the code can be part of a model: it is not Python's, PyTorch's or ours."""
    standard = file.startswith(_STANDARD) and not is_installed(file)
    foreign = file.startswith(("<frozen", "<eval_with_key")) or f"{os.sep}torch2trt{os.sep}" in file
    return not (standard or foreign or file.startswith(_FRAMEWORKS))


def is_ours(file: str) -> bool:
    """Whether it is trtrules' code, such as a patch that stands between the model and PyTorch."""
    return file.startswith(os.path.dirname(__file__) + os.sep)


def is_own(file: str) -> bool:
    return is_models(file) and not is_installed(file)


def _written_lines(frames: Iterable[tuple[FrameType, int]]) -> Iterator[Line]:
    for frame, number in frames:
        file = frame.f_code.co_filename
        is_exports_wrapper = file == "<string>" and frame.f_globals.keys() == {"fn", "__builtins__"}
        if file.startswith(_COMMANDS):
            yield _COMMAND_LINE
        elif not is_exports_wrapper:
            yield from ORIGINS.get(file, {}).get(number, [(file, number)])


def _place(frames: Iterable[tuple[FrameType, int]]) -> Place:
    found: Place = ()
    for file, line in _written_lines(frames):
        if is_own(file):
            return *found, (file, line)
        if not found and is_models(file):
            found = ((file, line),)
    return found


def caller() -> Place:
    return _place(traceback.walk_stack(sys._getframe()))


def raiser(error: BaseException) -> Place:
    inner = reversed(list(traceback.walk_tb(error.__traceback__)))
    return _place([*inner, *traceback.walk_stack(sys._getframe())])


def with_callers(line: Line) -> Place:
    """A library's line, with the line of the user's own that is running now."""
    return (line,) if is_own(line[0]) else (line, *caller()[-1:])


def show(place: Place | None) -> str:
    written = (line for line in place or () if line != _COMMAND_LINE)
    shown = (f"{file}:{n}: {linecache.getline(file, n).strip()}" for file, n in written)
    return "\n  from ".join(line.removesuffix(": ") for line in shown)


def at(place: Place | None) -> str:
    """What ends a message."""
    return f"\n  at {shown}" if (shown := show(place)) else ""
