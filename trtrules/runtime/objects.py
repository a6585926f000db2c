"""Objects with tensors that PyTorch cannot take apart: the caches and encodings of transformers."""

from __future__ import annotations

import sys
from collections import UserDict
from collections.abc import Callable
from typing import Any, NamedTuple

import torch

from ..errors import ConversionError
from ..torch_private import pytree

_CACHES = "transformers.cache_utils"
_DYNAMIC = f"{_CACHES}:DynamicCache"


class Opened(NamedTuple):
    """What stands for an object while a tree is flat."""

    kind: str  # its class, as module:name
    content: Any


def is_opened(item: Any) -> bool:
    return type(item) is Opened


def _layers_of(cache: Any) -> list[tuple[torch.Tensor, torch.Tensor]]:
    if others := {type(layer).__name__ for layer in cache.layers} - {"DynamicLayer"}:
        raise ConversionError(
            f"a cache with a {others.pop()} holds more than keys and values; pass those tensors, "
            "and build the cache within the model, or use a DynamicCache() with no config"
        )
    return [(layer.keys, layer.values) for layer in cache.layers if layer.is_initialized]


def _put_layers(cache: Any, layers: Any) -> None:
    for layer, pair in zip(cache.layers, layers):
        layer.keys, layer.values = pair


def _cache_of(kind: Any, layers: Any) -> Any:
    cache = kind()
    for number, (keys, values) in enumerate(layers):
        cache.update(keys[..., :0, :], values[..., :0, :], number)  # a whole update would copy
    _put_layers(cache, layers)
    return cache


# For each class: what gives an object's content, and what makes the object from its class and that.
_KNOWN: dict[str, tuple[Callable[[Any], Any], Callable[[Any, Any], Any]]] = {
    _DYNAMIC: (_layers_of, _cache_of),
    f"{_CACHES}:EncoderDecoderCache": (
        lambda cache: [cache.self_attention_cache, cache.cross_attention_cache],
        lambda kind, caches: kind(*caches),
    ),
    "torch:Size": (list, lambda kind, sizes: kind(sizes)),  # PyTorch's trees make a tuple of it
}
_MAPPING = dict, lambda kind, content: kind(content)


def _kind(item: Any) -> str:
    return f"{type(item).__module__}:{type(item).__name__}"


def content_of(item: Any) -> Any:
    """The lists, tuples and dicts that stand for an object. Anything else is given back."""
    if (kind := _kind(item)) not in _KNOWN and not isinstance(item, UserDict):
        return item
    return _KNOWN.get(kind, _MAPPING)[0](item)


def refill(item: Any, content: Any) -> None:
    """Gives an object this content. That of a class which PyTorch knows is another such object."""
    kind = _kind(item)
    if kind == _DYNAMIC and len(content) == len(item.layers) == len(_layers_of(item)):
        _put_layers(item, content)  # to make a cache takes several kernels for each layer
    else:
        vars(item).update(vars(closed(kind, content) if kind in _KNOWN else content))


def _check_attributes(mapping: Any) -> None:
    """Refuses a mapping that would lose attributes. Those of transformers do not matter."""
    if type(mapping).__module__.startswith("transformers.") or vars(mapping).keys() == {"data"}:
        return
    if name := lost_attribute(mapping, type(mapping)(dict(mapping))):
        raise ConversionError(
            f"a {type(mapping).__name__} crosses an engine's edge as its items alone, and would "
            f"lose its attribute '{name}'; make that an item, or an argument of its own"
        )


def lost_attribute(item: Any, rebuilt: Any) -> str | None:
    """Names an attribute in which the rebuilt object differs from the item."""
    own, others = (getattr(each, "__dict__", {}) for each in (item, rebuilt))
    for name, member in own.items():
        (old, old_spec), (new, new_spec) = map(pytree.tree_flatten, (member, others.get(name, own)))
        if old_spec != new_spec or not all(map(_is_alike, old, new)):
            return name
    return None


def _is_alike(a: Any, b: Any) -> bool:
    is_plain = isinstance(a, int | float | str)
    return a is b or (type(a) is type(b) and not torch.is_tensor(a) and (not is_plain or a == b))


def opened_object(item: Any) -> Any:
    """Gives the `Opened` for a known object, and anything else as it is."""
    if (content := content_of(item)) is item:
        return item
    if isinstance(item, UserDict):
        _check_attributes(item)
    return Opened(_kind(item), opened(content))


def opened(tree: Any) -> Any:
    if type(tree) in (list, tuple):  # as below, and much faster
        return type(tree)([x if type(x) is torch.Tensor else opened(x) for x in tree])
    leaves, spec = pytree.tree_flatten(tree, lambda item: type(item) is torch.Size)
    found = [*map(opened_object, leaves)]
    return spec.unflatten(found) if Opened in map(type, found) else tree


def _unwrapped(tree: Any) -> Any:
    return pytree.tree_map_only(Opened, lambda x: _unwrapped(x.content), tree, is_leaf=is_opened)


def contents(tree: Any) -> Any:
    """With lists, tuples and dicts in the place of objects, as shapes are nested."""
    return _unwrapped(opened(tree))


def closed(name: str, content: Any) -> Any:
    """Rebuilds an object. One whose class this process has not imported stays its content."""
    module, _, own = name.partition(":")
    kind = getattr(sys.modules.get(module), own, None)
    is_known = name in _KNOWN or (isinstance(kind, type) and issubclass(kind, UserDict))
    return _KNOWN.get(name, _MAPPING)[1](kind, content) if kind and is_known else content
