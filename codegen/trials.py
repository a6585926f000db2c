"""Reads the samples of rewrites and faults: a small graph, and the inputs to try it on."""

from __future__ import annotations

from typing import Any

from .document import Items, Node, Pairs, Text
from .entries import COMPARISON, DOMAIN
from .faults import Fault, unknown
from .model import Call, Function, Rules, Trial, Variant
from .names import read_formula
from .patterns import is_tensor, variables
from .readers import FLAG, LITERAL, LOCATED, NODE, list_of, table_of
from .signature import Parameter, Signature
from .syntax import check_name

_SETTINGS = {
    "values": DOMAIN,
    "compare": COMPARISON,
    "fp16_mode": FLAG,
    "tf32": FLAG,
    "shares_weights": FLAG,
}
TENSOR_KEYS = ("shape", "up_to", "dtype", "weight", "written", "values", "low", "high", "data")
_FIXED_DTYPES = {"Mask": "bool", "Index": "int64"}
_USUAL_DTYPES = ("float32", "int32", "bool")


class TrialReader:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.lattice = rules, rules.lattice

    def _tensor(self, node: Node | None, role: str = "T") -> Any:
        if role == "Ts" and isinstance(node, Items):
            return [self._tensor(item) for item in node.items]
        if isinstance(node, Text):
            if LITERAL.read(node) is not None:
                raise Fault(node.place, "a tensor is a shape, or has keys such as shape and dtype")
            return None
        dtype = _FIXED_DTYPES.get(role, role if role in self.lattice.dtypes else None)
        tensor: dict[str, Any] = {"dtype": dtype} if dtype else {}
        if not isinstance(node, Pairs):
            return tensor | ({"shape": LITERAL.read(node)} if node else {})
        for name, value in table_of(NODE).read(node).items():
            if name.text not in TENSOR_KEYS:
                raise Fault(name.place, unknown("key of a tensor", name.text, TENSOR_KEYS))
            reader = {"values": DOMAIN, "weight": FLAG, "written": FLAG}.get(name.text, LITERAL)
            tensor[name.text] = self._dtype(value) if name.text == "dtype" else reader.read(value)
        return tensor

    def _dtype(self, node: Node) -> str:
        return self.lattice.dtype(LOCATED.read(node))

    def _settings(self, sample: dict[Text, Node]) -> dict[str, Any]:
        readers = {name: reader.read for name, reader in _SETTINGS.items()}
        readers["dtypes"] = lambda node: list(self.lattice.dtype_set(list_of(LOCATED).read(node)))
        return {k.text: readers[k.text](node) for k, node in sample.items() if k.text in readers}

    def _of_formula(
        self, name: str, family: str, run: Text, given: dict[Text, Node], settings: dict[str, Any]
    ) -> Trial:
        for key in given:
            check_name(key.text, key.place)
        tensors = {key.text: self._tensor(node) for key, node in given.items()}
        roles = {key: (tensor or {}).get("dtype", "T") for key, tensor in tensors.items()}
        parameters = (Parameter(k, "Mask" if r == "bool" else r) for k, r in roles.items())
        signature = Signature(tuple(parameters))
        dtypes = settings.setdefault("dtypes", ["float32"])
        body = read_formula(run, signature, self.lattice)
        formula = Function(name, family, run.place, signature, tuple(dtypes), body)
        return Trial(name, formula, tensors, {}, settings)

    def _of_pattern(
        self, name: str, variant: Variant, pattern: Call, given: dict[Text, Node], settings: Any
    ) -> Trial | None:
        """None if the sample is meant for another of the rewrite's patterns."""
        leaves = {key: each.parameter for key, each in variables(pattern) if each.is_leaf}
        nodes = {key.text: node for key, node in given.items()}
        options = {key for key, p in leaves.items() if not is_tensor(p, self.rules)}
        if not options <= nodes.keys() <= leaves.keys():
            return None
        tensors = {
            key: None if p.optional and key not in nodes else self._tensor(nodes.get(key), p.role)
            for key, p in leaves.items()
            if key not in options
        }
        values = {
            key: self._dtype(node) if leaves[key].role == "DType" else LITERAL.read(node)
            for key, node in nodes.items()
            if key in options
        }
        dtypes = pattern.primitive.dtypes
        if pattern.primitive.signature.results == ("T",):
            dtypes = variant.dtypes or dtypes
        usual = next(dtype for dtype in (*_USUAL_DTYPES, *dtypes) if dtype in dtypes)
        return Trial(name, pattern, tensors, values, {"dtypes": [usual]} | settings)

    def read(
        self, name: Text, family: str, samples: tuple[dict[Text, Node], ...], of: list[Variant]
    ) -> list[Trial]:
        """A sample with `run` has a formula of its own. Another gives values to the patterns."""
        patterns = [
            (f"{variant.name}_{number}", variant, pattern)
            for variant in of
            for number, pattern in enumerate(variant.patterns, 1)
        ]
        trials, identifier = [], name.text.replace(".", "__")
        for number, sample in enumerate(samples, 1):
            settings = self._settings(sample)
            given = {key: node for key, node in sample.items() if key.text not in settings}
            if run := next((key for key in given if key.text == "run"), None):
                formula, label = LOCATED.read(given.pop(run)), f"{identifier}_run_{number}"
                trials.append(self._of_formula(label, family, formula, given, settings))
            elif found := [t for row in patterns if (t := self._of_pattern(*row, given, settings))]:
                trials += found
            else:
                leaves = {key: None for *_, p in patterns for key, v in variables(p) if v.is_leaf}
                cause = f"a pattern's options, and no names but its own: {', '.join(leaves)}"
                place = next(iter(sample), name).place
                raise Fault(place, "a sample must give `run`" + f", or {cause}" * bool(patterns))
        tried = {trial.name for trial in trials}
        has_formula = any(isinstance(trial.graph, Function) for trial in trials)
        if not trials or not (has_formula or all(label in tried for label, *_ in patterns)):
            raise Fault(name.place, "it needs a sample" + " for each pattern" * bool(patterns))
        return trials
