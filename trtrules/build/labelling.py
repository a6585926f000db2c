"""Numbers a network's layers in their metadata, and lists the op of each number."""

from __future__ import annotations

from ..ir.values import Site
from ..ir.walks import layer_ancestry
from ..runtime.labels import Label, metadata_of
from ..runtime.redaction import location, redacted
from .emitters import Emitter
from .split import Part

_PRODUCTS = ("CONVOLUTION", "DECONVOLUTION", "MATRIX_MULTIPLY", "EINSUM", "ATTENTION")


def label_of(site: Site) -> Label:
    module = site.origin.module
    return Label(site.op, module and redacted(module), location(site.line()), [], [])


def label_layers(emitter: Emitter, part: Part) -> list[Label]:
    """Numbers values as `fingerprint.structure` lists them, since equal networks share an engine.

    Their ops could not be numbered: two models can make the same layers of different ops.
    """
    # A torch2trt converter of the user's hides the values before it. Such an engine is not shared.
    values = dict.fromkeys([*layer_ancestry(part.outputs, part.inputs), *emitter.makers.values()])
    numbers = {value: number for number, value in enumerate(values)}
    labels: dict[Site, Label] = {}
    for at, value in emitter.makers.items():
        if value.data is not None:  # one constant may serve many ops
            continue
        layer, number = emitter.network.get_layer(at), numbers[value]
        layer.metadata = metadata_of(number)
        if site := value.site:
            label = labels[site] = labels.get(site) or label_of(site)
            if number not in label.layers:
                label.layers.append(number)
            if layer.type.name.startswith(_PRODUCTS):
                label.products.append(number)
    return [*labels.values()]
