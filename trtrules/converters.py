"""Importing this makes `torch2trt.torch2trt(...)` convert by the rules. See docs/torch2trt.md."""

from importlib.util import find_spec

from .generated import converters as _built_in  # noqa: F401  (registers them)

if find_spec("torch2trt"):
    from .frontends.torch2trt.install import install as _install

    _install()
