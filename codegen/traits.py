"""The keys of rules/traits.yaml."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .entries import SPELLINGS
from .readers import key


@dataclass(frozen=True)
class TraitsEntry:
    reads_value: Any = key(SPELLINGS, "Give a tensor's value to Python.", ())
    asserts: Any = key(SPELLINGS, "Raise unless their operand is true.", ())
    asserts_no_info: Any = key(SPELLINGS, "Raise unless a solver's status is all zeros.", ())
    launches_kernel: Any = key(SPELLINGS, "Run code of which nothing says what it writes.", ())
    addresses_memory: Any = key(SPELLINGS, "See a tensor's memory, and not its elements.", ())
    maps_over_batch: Any = key(SPELLINGS, "Stand around what vmap maps.", ())
    keeps_values: Any = key(SPELLINGS, "Change at most where a tensor's elements lie.", ())
    slices: Any = key(SPELLINGS, "Take (dim, start, end) of a tensor.", ())
    reshapes: Any = key(SPELLINGS, "Change only a tensor's shape.", ())
    leaves_unwritten: Any = key(SPELLINGS, "Give memory that was never written.", ())
    asserts_on_cuda: Any = key(SPELLINGS, "End the use of the GPU if a value is bad.", ())
    differs_when_empty: Any = key(
        SPELLINGS, "Of no complex numbers, CUDA gives another result.", ()
    )
    needs_newer_export: Any = key(SPELLINGS, "Export fails on them before torch 2.11.", ())
    needs_spatial_result: Any = key(SPELLINGS, "Each spatial size of the result is 1 or more.", ())
    needs_valid_result: Any = key(SPELLINGS, "No size of the result is negative.", ())
    needs_index_in_axis: Any = key(SPELLINGS, "The index lies within the axis.", ())
    needs_source_like_view: Any = key(SPELLINGS, "The source has the shape of the view.", ())
    needs_all_pivots: Any = key(SPELLINGS, "Each step of the elimination has a pivot.", ())
    saturates_numbers: Any = key(SPELLINGS, "Do not wrap a number since torch 2.15.", ())
    ignores_values: Any = key(SPELLINGS, "Take only a tensor's shape, dtype or device.", ())
    overwrites: Any = key(SPELLINGS, "Write to their first operand, and do not read it.", ())
    looks_up: Any = key(SPELLINGS, "Give the same from a table that has grown.", ())
    trusts_offsets: Any = key(SPELLINGS, "Read outside their indices if an offset is bad.", ())
    trusts_masks: Any = key(SPELLINGS, "May crash on CUDA if a mask has other sizes.", ())
    trusts_boxes: Any = key(SPELLINGS, "Read outside the image if a box is bad.", ())
    picks_layout: Any = key(SPELLINGS, "Compare sizes only to pick a kernel or layout.", ())
    picks_layout_by_weight: Any = key(SPELLINGS, "The same, given fixed channels.", ())
    traced_as_masked: Any = key(SPELLINGS, "Dynamo gets the shapes of a result and a mask.", ())
    traced_as_elementwise: Any = key(SPELLINGS, "Export gets only a result's shape.", ())
    traced_as_quantile: Any = key(SPELLINGS, "The same, before torch 2.14.", ())
    traced_as_combinations: Any = key(SPELLINGS, "The same, before torch 2.14.", ())
    traced_as_recurrent: Any = key(SPELLINGS, "Export gets only the results' shapes.", ())
    traced_as_max_pooling: Any = key(SPELLINGS, "Export gets only the result's shape.", ())
    traced_as_broadcast_gather: Any = key(SPELLINGS, "Export gets only the result's shape.", ())
    traced_as_kronecker: Any = key(SPELLINGS, "Export gets only the result's shape.", ())
