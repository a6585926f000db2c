"""The front end of `convert`, `explain` and `refit`: a module, a function or a program."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from ..eager.isolation import isolated
from ..options import Options
from ..trace.model import Examples, Model
from .context import converting
from .examples import opened as opened_source
from .examples import read
from .exported import Exported
from .numbers import with_varying
from .padding import with_zeroed_padding
from .several import are_several, read_all
from .validity import check_validity


@contextmanager
def opened(
    module: Callable[..., Any], examples: Examples, program: Exported | None, options: Options
) -> Iterator[Model]:
    """Gives the model for the time of its conversion. Beside other threads, that is a copy."""
    with converting(options, examples.tensors), isolated(module) as private:
        if program:
            check_validity(program, examples)
        if options.padding_mask is not None:
            private = with_zeroed_padding(private, examples, options.padding_mask)
        yield Model(private, examples)


def of_arguments(source: Any, inputs: Any, options: Options) -> AbstractContextManager[Model]:
    """As `opened`, from the first two arguments of `convert`."""
    module, inputs, program = opened_source(source, inputs)
    if are_several(inputs) and not program:
        examples = read_all(module, inputs, options)
    else:
        examples = with_varying(read(module, inputs, options, program), options, bool(program))
    return opened(module, examples, program, options)
