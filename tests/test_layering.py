"""The order in which the source's parts may import each other."""

import ast
import graphlib
import importlib.util
import subprocess
import sys

from rulebook import ROOT

# Each part imports only those in the rows above it. A name stands for all the modules below it.
ORDER = [
    ["errors", "patches", "options"],
    ["backend", "progress", "quiet", "versions", "torch_private", "codegen", "dtype_plans"],
    ["generated.tables", "generated.traits", "validation.records", "quantized"],
    ["generated.routes", "tensor_types", "targets", "traits", "lines"],
    ["runtime"],
    ["ir"],
    ["promotion"],
    ["generated"],
    ["ir.built_in"],
    ["ir.dispatch", "ir.packs", "target_settings"],
    ["shapes", "pack_api"],
    ["eager"],
    ["trace"],
    ["plan"],
    ["lower"],
    ["build"],
    ["verify"],
    ["mend", "drawing"],
    ["flow"],
    ["pipeline", "explanation", "comparison"],
    ["frontends"],
    ["refitting", "serving"],
    ["module"],
    ["frontends.dynamo", "frontends.torch2trt", "accelerating"],
    ["api", "converters", "moved"],
    ["validation"],
    ["conformance"],
    ["cli"],
    ["__main__"],
]
ROWS = {f"trtrules.{part}": row for row, parts in enumerate(ORDER) for part in parts}


def modules():
    for folder, prefix in (("trtrules", ""), ("codegen", "trtrules."), ("generated", "trtrules.")):
        for path in (ROOT / folder).rglob("*.py"):
            name = prefix + ".".join(path.relative_to(ROOT).with_suffix("").parts)
            yield (
                name.removesuffix(".__init__"),
                name.rpartition(".")[0],
                ast.parse(path.read_bytes()),
            )


def imports():
    """Those in functions, for types and by string count. The package's own names load lazily."""
    found = {name: (package, tree) for name, package, tree in modules()}
    edges = {name: set() for name in found}
    for name, (package, tree) in found.items():
        for node in (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            named = (f"{base}.{alias.name}" for alias in node.names)
            edges[name] |= {each if each in found else base for each in named} & found.keys()
        texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        edges[name] |= found.keys() & texts if not name.startswith("trtrules.codegen") else set()
    return {name: used - {"trtrules"} for name, used in edges.items() if name != "trtrules"}


def part_of(module):
    return max((part for part in ROWS if f"{module}.".startswith(f"{part}.")), key=len)


def test_no_module_is_in_a_cycle():
    edges = imports()
    assert len(list(graphlib.TopologicalSorter(edges).static_order())) == len(edges) > 250


def test_each_part_imports_only_those_before_it():
    pairs = ((name, used) for name, all_used in imports().items() for used in all_used)
    upward = [
        (name, used)
        for name, used in pairs
        if part_of(name) != part_of(used) and ROWS[part_of(used)] >= ROWS[part_of(name)]
    ]
    assert upward == []


def test_the_graph_and_its_rules_need_no_tensorrt():
    code = "import sys, trtrules.ir.dispatch, trtrules.ir.cuts; "
    code += "assert not {'tensorrt', 'tensorrt_rtx'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_saved_module_loads_nothing_of_the_compiler():
    code = "import sys, torch, trtrules; module = trtrules.TRTModule(); "
    code += "module.load_state_dict(torch.load(sys.argv[1])); print(*sys.modules)"
    saved = ROOT / "tests/released/0.2.0/stateful.pt"
    done = subprocess.run([sys.executable, "-c", code, saved], capture_output=True, text=True)
    parts = {part_of(name) for name in done.stdout.split() if name.startswith("trtrules.")}
    later = {part for part in parts if ROWS[part] > ROWS["trtrules.runtime"]}
    assert "trtrules.runtime" in parts and later == {
        "trtrules.generated",
        "trtrules.module",
        "trtrules.moved",
    }
