"""The entries of each kind of rule file, as they are written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .document import Node, Text
from .readers import (
    COUNT,
    FLAG,
    LOCATED,
    NODE,
    TEXT,
    Reader,
    choice,
    key,
    list_of,
    record,
    table_of,
    text_or,
)

FORMAT = "1"
CATEGORIES = ("bool", "integer", "float", "complex")
PEAKS = ("one", "largest", "sum", "product")
PASSES = ("pad", "simplify", "alternatives", "fuse", "legalize", "precision", "faults")
TIERS = ("tensor", "zero_dim", "number")
DOMAINS = ("awkward", "castable", "tame", "positive", "unit", "divisor", "exponent", "shift")

NAMES = list_of(LOCATED)
SPELLINGS = list_of(TEXT)
FORMULA = text_or(LOCATED, table_of(LOCATED, "guard"))
FP16 = choice("fp16 policy", ("half", "follow", "float"))
DOMAIN = choice("value domain", DOMAINS)
COMPARISON = choice("comparison", ("exactly", "closely", "roughly", "refused"))
PACKAGE = choice("package", ("tensorrt", "tensorrt_rtx"))
LEVELS = choice("quantized format", ("int8", "float8", "int4"))
QUANTIZED = choice("layer that can be quantized", ("CONVOLUTION", "MATRIX_MULTIPLY", "SUM"))
ERROR = choice(
    "error", ("IndexError", "RuntimeError", "ValueError", "AssertionError", "LinAlgError", "limit")
)
SYMPTOM = choice("symptom", ("overflow", "rounding", "race", "specialised"))
SWITCH = choice("option", ("fallback", "single_engine"))
SAMPLE = Reader(table_of(NODE).read, {"type": "object"})

Guarded = Text | dict[Text, Text]


@dataclass(frozen=True)
class DTypeEntry:
    category: str = key(choice("category", CATEGORIES), "Its rank among kinds of number.")
    opmath: Text | None = key(LOCATED, "What PyTorch's kernels compute it in.", None)
    wider: Text | None = key(LOCATED, "A dtype that holds all of its values.", None)
    complex: tuple[str, ...] = key(list_of(TEXT), "Its complex counterparts.", ())
    refused: str | None = key(TEXT, "Why no engine can hold it.", None)
    parts: Text | None = key(LOCATED, "It is held as two tensors of this dtype.", None)
    truncated: Text | None = key(LOCATED, "What truncate_double computes it in.", None)


@dataclass(frozen=True)
class KindEntry:
    common: Text = key(LOCATED, "join, join_or_float, join_or_int64, or a dtype.")
    compute: Text | None = key(LOCATED, "common (the default), opmath, or a dtype.", None)
    result: Text | None = key(LOCATED, "common (the default), or a dtype.", None)
    fp16: str = key(FP16, "What fp16_mode does with a float32 call.", "float")
    accumulates: bool = key(FLAG, "Whether results are judged against float64.", False)


@dataclass(frozen=True)
class PromotionEntry:
    dtypes: dict[Text, DTypeEntry] = key(table_of(record(DTypeEntry)), "Every dtype.")
    edges: dict[Text, tuple[Text, ...]] = key(table_of(NAMES), "What each dtype promotes to.")
    tiers: tuple[str, ...] = key(list_of(choice("tier", TIERS)), "Operands, strongest first.")
    numbers: dict[Text, Text] = key(table_of(LOCATED), "The dtype of each Python number.")
    kinds: dict[Text, KindEntry] = key(table_of(record(KindEntry)), "The promotion kinds.")
    carried: dict[Text, Text] | None = key(
        table_of(LOCATED), "Dtypes that never promote, and the dtype that holds each.", None
    )


@dataclass(frozen=True)
class LimitsEntry:
    top_k: int | None = key(COUNT, "The most elements that a TopK layer picks.", None)
    shape_tensor: int | None = key(COUNT, "The most elements of a tensor that gives sizes.", None)
    volume: int | None = key(COUNT, "The most elements of any tensor.", None)
    least_constant: int | None = key(COUNT, "1 if a constant must not be empty.", None)
    least_capability: int | None = key(
        COUNT, "The oldest cards: 80 for compute capability 8.0.", None
    )
    least_for_bfloat16: int | None = key(COUNT, "The oldest cards that have bfloat16.", None)
    least_for_float8: int | None = key(COUNT, "The oldest cards that quantize to float8.", None)


@dataclass(frozen=True)
class HeldFaultEntry:
    name: Text = key(LOCATED, "A fault, from rules/faults.")
    since: Text | None = key(LOCATED, "The first release that has it.", None)
    until: Text | None = key(LOCATED, "The last release that has it.", None)


@dataclass(frozen=True)
class TargetEntry:
    package: str = key(PACKAGE, "The Python module.")
    version: Text = key(LOCATED, "The first version to which the table applies.")
    source: str = key(choice("source", ("measured", "documented")), "How the table was made.")
    layers: dict[Text, tuple[Text, ...]] = key(table_of(NAMES), "The dtypes of each layer.")
    uint8_via: Text | None = key(LOCATED, "A dtype that casts of uint8 must pass.", None)
    needs_gpu: tuple[Text, ...] = key(NAMES, "Layers left out since only a GPU builds them.", ())
    quantized: dict[Text, tuple[str, ...]] | None = key(
        table_of(list_of(LEVELS)), "The formats to which each layer can be quantized.", None
    )
    limits: LimitsEntry | None = key(record(LimitsEntry), "The most that layers take.", None)
    faults: tuple[Text | HeldFaultEntry, ...] | None = key(
        list_of(text_or(LOCATED, record(HeldFaultEntry))), "Its faults, from rules/faults.", None
    )
    assumes: Text | None = key(LOCATED, "A table whose faults it is assumed to have.", None)


@dataclass(frozen=True)
class TensorrtEntry:
    axes: int = key(COUNT, "The most axes of a tensor.")
    int4_blocks: tuple[int, ...] = key(list_of(COUNT), "The block lengths of int4 weights.")
    unrolled_steps: int = key(COUNT, "How often a loop of a dynamic length is unrolled.")
    written_out_terms: int = key(COUNT, "A reduction of fewer terms gets no kernel of its own.")
    unsplit_ops: int = key(COUNT, "The most ops of a graph that is built as one engine.")
    unsplit_layers: int = key(COUNT, "Its most layers, apart from those of constants and sizes.")
    part_ops: int = key(COUNT, "About how many ops each part of a longer graph has.")
    part_layers: int = key(COUNT, "About how many layers, if that makes a shorter part.")
    least_padded_terms: int = key(COUNT, "Of the products' padding, for it to be left out.")
    products: tuple[str, ...] = key(list_of(TEXT), "The primitives that get a matrix kernel.")
    stored: tuple[str, ...] = key(list_of(TEXT), "Those whose results are written to memory.")
    choosing: tuple[str, ...] = key(list_of(TEXT), "Those that only choose among elements.")
    fused_after_product: tuple[str, ...] = key(list_of(TEXT), "What a product's kernel may add.")
    most_fused_after_product: int = key(COUNT, "How many of those in a row.")
    reductions: tuple[str, ...] = key(list_of(TEXT), "Those that get a reduction's kernel.")
    fused_before_reduction: tuple[str, ...] = key(list_of(TEXT), "What it may compute first.")
    most_fused_before_reduction: int = key(COUNT, "How many of those in all.")


@dataclass(frozen=True)
class AlternativeEntry:
    does: str = key(TEXT, "What happens to an op that gets it.")
    first_for: tuple[str, ...] = key(list_of(SYMPTOM), "It is tried first for these.", ())
    only_for: tuple[str, ...] = key(list_of(SYMPTOM), "The same, and it is tried for no other.", ())
    barrier: str | None = key(TEXT, "The kind of barrier that the op's values get.", None)
    includes: tuple[str, ...] = key(list_of(TEXT), "Alternatives that the op gets with it.", ())
    whole: bool = key(FLAG, "It changes the whole engine, so one op stands for all.", False)
    divides: bool = key(FLAG, "It divides the network, so any op can get it.", False)
    needs: str | None = key(SWITCH, "An option without which it is not tried.", None)
    unless: str | None = key(SWITCH, "An option with which it is not tried.", None)
    tunes: int | None = key(COUNT, "Its place in the order in which `tune` tries them.", None)
    most_ops: int | None = key(COUNT, "How many ops can get it at once.", None)


@dataclass(frozen=True)
class PrimitiveEntry:
    sig: Text = key(LOCATED, "Its parameters and, after ->, its results.")
    layers: tuple[Text, ...] = key(NAMES, "The layers that it needs in its operands' dtype.", ())
    dtypes: tuple[Text, ...] = key(NAMES, "The dtypes for which it has a meaning.", ())
    rewrite: Guarded | None = key(FORMULA, "An exact formula for where a layer is lacking.", None)
    half_sums: bool = key(FLAG, "Whether its layer may add up float16 terms in float16.", False)
    peak: str | None = key(choice("peak", PEAKS), "How large its result can be.", None)
    by_parts: bool = key(FLAG, "It treats real and imaginary parts alike, and apart.", False)
    composite: bool = key(FLAG, "It becomes other primitives, so no pattern can match it.", False)
    private: bool = key(FLAG, "Rule packs do not see it.", False)


@dataclass(frozen=True)
class HelperEntry:
    sig: Text = key(LOCATED, "Its parameters.")
    emit: Guarded = key(FORMULA, "A formula, or guards with a formula each.")
    dtypes: tuple[Text, ...] = key(NAMES, "The dtypes for which it has a meaning.", ())
    private: bool = key(FLAG, "Rule packs do not see it.", False)


@dataclass(frozen=True)
class RewriteEntry:
    why: str = key(TEXT, "What it gains, or what it avoids.")
    match: tuple[Text, ...] = key(NAMES, "A pattern of primitives, or several.")
    emit: Text = key(LOCATED, "The formula that takes the place of what matched.")
    when: tuple[Text, ...] = key(NAMES, "A condition, or several, which must all hold.", ())
    each: Any = key(table_of(NAMES), "The primitives that a placeholder stands for.", None)
    commutes: bool = key(FLAG, "Each pattern also matches with its two operands swapped.", False)
    dtypes: tuple[Text, ...] = key(NAMES, "The dtypes of the results that it matches.", ())
    after: tuple[Text, ...] = key(NAMES, "Rewrites of its pass that are tried before it.", ())
    during: str | None = key(choice("pass", PASSES), "Its pass; by default, fuse.", None)
    fault: Text | None = key(LOCATED, "It applies only where a target has this fault.", None)
    alternative: Text | None = key(LOCATED, "It applies only to ops that get this one.", None)
    package: str | None = key(PACKAGE, "It applies only to this package's targets.", None)
    cards: tuple[int, ...] = key(list_of(COUNT), "Only on these major compute capabilities.", ())
    tuned: bool = key(FLAG, "`tune` tries each op without it, or with it where it is off.", False)
    final: bool = key(FLAG, "Its pass does not rewrite what it makes.", False)
    needed: bool = key(FLAG, "No layer takes what it matches, so it cannot be turned off.", False)
    samples: tuple[dict[Text, Node], ...] = key(list_of(SAMPLE), "Graphs to test it on.", ())


@dataclass(frozen=True)
class FaultEntry:
    what: str = key(TEXT, "What TensorRT does.")
    instead: str = key(TEXT, "What trtrules emits where a target has the fault.")
    samples: tuple[dict[Text, Node], ...] = key(list_of(SAMPLE), "Graphs that show it.", ())
    slow: bool = key(FLAG, "It costs only time, and is avoided on every target.", False)
    builds: bool = key(FLAG, "False if the fault is that no engine is built.", True)
    documented: tuple[str, ...] = key(list_of(TEXT), "Who reports it, if it is not measured.", ())


@dataclass(frozen=True)
class QuantizesEntry:
    layer: str = key(QUANTIZED, "Its row in a target's `quantized`.")
    activations: tuple[Text, ...] = key(NAMES, "Operands with one scale, from calibration.")
    weight: tuple[Text, ...] = key(NAMES, "The operand with a scale for each channel.", ())
    axis: str = key(choice("axis", ("first", "last")), "The weight's axis of channels.", "first")
    after: str | None = key(QUANTIZED, "With no weight: the layer that gives one operand.", None)


@dataclass(frozen=True)
class RaisesEntry:
    error: str = key(ERROR, "The class of PyTorch's exception.")
    when: Text = key(LOCATED, "A mask with any true element, a comparison of sizes, or a bool.")
    says: str = key(TEXT, "What is wrong. The message puts the op's name before it.")
    bad: tuple[dict[Text, Node], ...] = key(list_of(SAMPLE), "Values that make the sample raise.")
    sample: dict[Text, Node] | None = key(SAMPLE, "What differs from the op's first sample.", None)


@dataclass(frozen=True)
class OpEntry:
    sig: Text = key(LOCATED, "PyTorch's parameters, each with its role.")
    promote: Text | KindEntry = key(text_or(LOCATED, record(KindEntry)), "The promotion kind.")
    emit: Guarded = key(FORMULA, "A formula, or guards with a formula each.")
    raises: tuple[RaisesEntry, ...] = key(
        list_of(record(RaisesEntry)), "When PyTorch raises for the values of a call.", ()
    )
    binds: tuple[Text, ...] | None = key(NAMES, "Namespaces and whole spellings.", None)
    aliases: tuple[Text, ...] = key(NAMES, "Other names in the same namespaces.", ())
    operator: Text | None = key(LOCATED, "Its operator method, without underscores.", None)
    reflected: tuple[Text, ...] = key(NAMES, "Spellings that swap two operands.", ())
    inplace: tuple[Text, ...] = key(NAMES, "true, namespaces, or whole spellings.", ())
    view: bool = key(FLAG, "Whether it is a view, and so has a _copy form too.", False)
    dtypes: tuple[Text, ...] = key(NAMES, "The common dtypes that PyTorch takes.", ())
    wide_scalars: tuple[Text, ...] = key(NAMES, "Numbers that skip the common dtype.", ())
    results: tuple[Text, ...] = key(NAMES, "For several results: result, or a dtype, each.", ())
    first_only: bool = key(FLAG, "PyTorch's other results serve gradients, and are refused.", False)
    never_folded: bool = key(FLAG, "The rule runs even where all operands are constants.", False)
    open_ties: bool = key(FLAG, "PyTorch leaves open which of equal candidates wins.", False)
    quantizes: QuantizesEntry | None = key(
        record(QuantizesEntry), "The operands that int8_mode and fp8_mode quantize.", None
    )
    needs: str | None = key(TEXT, "An optional module that its tests import.", None)
    since: str | None = key(TEXT, "The first PyTorch in which it is tested.", None)
    fp16: str | None = key(FP16, "Overrides the kind's fp16 policy.", None)
    inexact: str | None = key(TEXT, "A known difference from PyTorch.", None)
    values: str | dict[Text, str] | None = key(
        text_or(DOMAIN, table_of(DOMAIN)), "What tests draw, for all operands or for each.", None
    )
    samples: tuple[dict[Text, Node], ...] = key(list_of(SAMPLE), "Arguments to test with.", ())
    replaces: bool = key(FLAG, "In a pack: it replaces the built-in entry of this name.", False)
