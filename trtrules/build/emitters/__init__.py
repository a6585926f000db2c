"""One emitter for each primitive, which adds its layer to a TensorRT network."""

from . import elementwise, layout, networks, regions
from .emitter import Emitter

__all__ = ["Emitter", "elementwise", "layout", "networks", "regions"]
