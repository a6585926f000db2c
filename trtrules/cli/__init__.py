"""The command line. Each command imports what it needs, since torch is slow to import."""

import typer

from .conformance import conformance
from .convert import convert
from .diff import diff
from .doctor import doctor
from .explain import explain
from .generate import generate
from .inspect import inspect
from .probe import probe
from .validate import validate

app = typer.Typer(
    help="PyTorch to TensorRT from rule tables.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _command in (convert, inspect, doctor, generate, diff, validate, conformance, probe):
    app.command()(_command)
# A negative number is an operand here.
app.command(context_settings={"ignore_unknown_options": True})(explain)
