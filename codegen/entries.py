"""The entries of each kind of rule file, as they are written."""

from __future__ import annotations

from dataclasses import dataclass

from .document import Node, Text
from .readers import (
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
TIERS = ("tensor", "zero_dim", "number")
DOMAINS = ("awkward", "castable", "tame", "positive", "unit", "divisor", "exponent", "shift")

NAMES = list_of(LOCATED)
FORMULA = text_or(LOCATED, table_of(LOCATED, "guard"))
FP16 = choice("fp16 policy", ("half", "follow", "float"))
DOMAIN = choice("value domain", DOMAINS)
SAMPLE = Reader(table_of(NODE).read, {"type": "object"})

Guarded = Text | dict[Text, Text]


@dataclass(frozen=True)
class DTypeEntry:
    category: str = key(choice("category", CATEGORIES), "Its rank among kinds of number.")
    opmath: Text | None = key(LOCATED, "What PyTorch's kernels compute it in.", None)
    wider: Text | None = key(LOCATED, "A dtype that holds all of its values.", None)
    complex: tuple[str, ...] = key(list_of(TEXT), "Its complex counterparts.", ())
    refused: str | None = key(TEXT, "Why no engine can hold it.", None)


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


@dataclass(frozen=True)
class TargetEntry:
    package: str = key(choice("package", ("tensorrt", "tensorrt_rtx")), "The Python module.")
    version: Text = key(LOCATED, "The first version to which the table applies.")
    source: str = key(choice("source", ("measured", "documented")), "How the table was made.")
    layers: dict[Text, tuple[Text, ...]] = key(table_of(NAMES), "The dtypes of each layer.")
    uint8_via: Text | None = key(LOCATED, "A dtype that casts of uint8 must pass.", None)
    needs_gpu: tuple[Text, ...] = key(NAMES, "Layers left out since only a GPU builds them.", ())


@dataclass(frozen=True)
class PrimitiveEntry:
    sig: Text = key(LOCATED, "Its parameters and, after ->, its results.")
    layers: tuple[Text, ...] = key(NAMES, "The layers that it needs in its operands' dtype.", ())
    dtypes: tuple[Text, ...] = key(NAMES, "The dtypes for which it has a meaning.", ())
    rewrite: Guarded | None = key(FORMULA, "An exact formula for where a layer is lacking.", None)
    half_sums: bool = key(FLAG, "Whether its layer may add up float16 terms in float16.", False)


@dataclass(frozen=True)
class HelperEntry:
    sig: Text = key(LOCATED, "Its parameters.")
    emit: Guarded = key(FORMULA, "A formula, or guards with a formula each.")
    dtypes: tuple[Text, ...] = key(NAMES, "The dtypes for which it has a meaning.", ())


@dataclass(frozen=True)
class OpEntry:
    sig: Text = key(LOCATED, "PyTorch's parameters, each with its role.")
    promote: Text | KindEntry = key(text_or(LOCATED, record(KindEntry)), "The promotion kind.")
    emit: Guarded = key(FORMULA, "A formula, or guards with a formula each.")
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
    since: str | None = key(TEXT, "The first PyTorch in which it is tested.", None)
    fp16: str | None = key(FP16, "Overrides the kind's fp16 policy.", None)
    inexact: str | None = key(TEXT, "A known difference from PyTorch.", None)
    values: str | dict[Text, str] | None = key(
        text_or(DOMAIN, table_of(DOMAIN)), "What tests draw, for all operands or for each.", None
    )
    samples: tuple[dict[Text, Node], ...] = key(list_of(SAMPLE), "Arguments to test with.", ())
    replaces: bool = key(FLAG, "In a pack: it replaces the built-in entry of this name.", False)
