"""Each kind of fault is reported at its place, which » marks."""

import shutil

import pytest
from rulebook import FILES, ROOT, command, edited, write

from trtrules.codegen.faults import Faults, RuleError
from trtrules.codegen.load import load
from trtrules.codegen.output import check_rules

OPS, HELPERS, PRIMITIVES = "ops/basic.yaml", "helpers/basic.yaml", "primitives/layers.yaml"
LATTICE, TARGET = "promotion.yaml", "targets/old.yaml"
LT, ABS = "input < other", "T.number: magnitude(input)"


def raising(error="IndexError", when="input < other", more="says: no, bad: {input: 1}"):
    entry = f"{{error: {error}, when: {when}, {more}}}"
    return OPS, "promote: compare", f"promote: compare\n  raises: [{entry}]"


FAULTS = [
    (*raising(error="»IndexErorr"), "unknown error 'IndexErorr'; did you mean 'IndexError'?"),
    (*raising(when="»inpt < other"), "unknown name 'inpt'; did you mean 'input'?"),
    (*raising(when="T.float and »input - other"), "`when` gives a float16 tensor, not a mask"),
    (*raising(when="»input < other and True"), "a condition cannot be a tensor"),
    (*raising(when="»a = input < other"), "`when` is one expression"),
    (*raising(when="»True", more="says: no, bad: []"), "`bad` needs a value"),
    (*raising(more="says: no, bad: {»inpt: 1}"), "unknown parameter 'inpt'"),
    (*raising(more="says: no, bad: {input: »lots}"), "a bad value is a number"),
    (
        OPS,
        "operator: lt",
        "raises: [»{error: IndexError, when: True, says: no}]",
        "missing key: bad",
    ),
    (OPS, "operator: lt", "»operater: lt", "unknown key 'operater'; did you mean 'operator'?"),
    (OPS, "operator: lt", "operator: lt\n  »operator: gt", "duplicate key 'operator'"),
    (OPS, "abs:", "»lt:", "duplicate key 'lt'"),
    (OPS, "sig: (input, other)\n  ", "»", "missing key: sig"),
    (OPS, "format: 1", "format: »2", "reads 'format: 1' only"),
    (OPS, "format: 1\n\n", "»", "must say 'format: 1'"),
    (OPS, "[float16, float32]", "[float16, »flaot32]", "did you mean 'float32'?"),
    (OPS, "T.bool", "»T.boool", "unknown dtype 'boool'; did you mean 'bool'?"),
    (OPS, "dtype: float32}", "dtype: »float33}", "unknown dtype 'float33'"),
    (OPS, "cast(input, float32)", "cast(input, »torch.floot)", "unknown dtype 'floot'"),
    (TARGET, "EXP: [float16", "EXP: [»fp16", "unknown dtype 'fp16'"),
    (OPS, "promote: compare", "promote: »compar", "did you mean 'compare'?"),
    (OPS, "exp(-scaled)", "»exq(-scaled)", "primitive or helper 'exq'; did you mean 'exp'?"),
    (OPS, LT, f"{LT} if True else »eval(other)", "unknown primitive or helper 'eval'"),
    (OPS, LT, "input < »othr", "unknown name 'othr'; did you mean 'other'?"),
    (OPS, LT, "»input.__class__", "unknown attribute '__class__'"),
    (OPS, "input: Tensor)", "input: »Tenser)", "unknown role 'Tenser'; did you mean 'Tensor'?"),
    (OPS, "{rate:", "{»rat:", "unknown parameter 'rat'; did you mean 'rate'?"),
    (OPS, "{shape:", "{»shap:", "did you mean 'shape'?"),
    (OPS, "[lib.decay]", "[»Tenser]", "unknown namespace 'Tenser'; did you mean 'Tensor'?"),
    (PRIMITIVES, "[SUB]", "[»SUBB]", "unknown layer 'SUBB'; did you mean 'SUB'?"),
    (OPS, "[lib.decay]", "[»torch.lt]", "torch.lt is bound by both 'lt' and 'decay'"),
    (HELPERS, "magnitude:", "»neg: {sig: (x), emit: x}\nmagnitude:", "'neg' is defined twice"),
    (OPS, ABS, "»T.any: input", "two guards overlap where T is bool"),
    (
        OPS,
        f"T.bool: input\n    {ABS}",
        "»T.bool: input\n    T.float: input",
        "gap where T is uint8",
    ),
    (OPS, LT, "»input < cast(other, int32)", "less is given both bool and int32"),
    (OPS, ABS, "T.number: »exp(input)", "exp is not defined for uint8"),
    (OPS, ABS, "T.number: »input * 0.5", "mul is given a float number with uint8"),
    (OPS, ABS, "T.number: »magnitude(input, 1)", "magnitude takes 1 arguments, not 2"),
    (OPS, ABS, "T.number: input if »input < 0 else -input", "a condition cannot be a tensor"),
    (OPS, "lt:\n", "»lt:\n  results: [bool, bool]\n", "not 2 values"),
    (OPS, "    exp(-scaled)", "    »scaled = exp(scaled)", "a formula ends with its result"),
    (OPS, LT, "input < »< other", "bad syntax"),
    (OPS, LT, "|\n    »import os\n    input", "Import is not part of the rule language"),
    (OPS, "scaled = cast", "»plan = cast", "'plan' cannot be used as a name"),
    (HELPERS, "-x, x)", "»magnitude(x), x)", "may not recurse: magnitude -> magnitude"),
    (LATTICE, "  bool: [uint8, int8]", "  »bool: [uint8, int8, bool]", "a cycle through bool"),
    (LATTICE, "uint8: [int16]", "»uint8: [float16, bfloat16]", "uint8 and int8 is ambiguous"),
    (LATTICE, "wider: int64}", "wider: »int32}", "`wider` forms a cycle through int32"),
    (LATTICE, "  int64: {", "  »x=exit(): {category: bool}\n  int64: {", "not a dtype's name"),
    # What YAML would silently read in another way than was meant.
    (OPS, "sig: (input, other)", "sig: (input»: Tensor, other)", "in quotes"),
    (OPS, "  operator: lt", "»\toperator: lt", "indent with spaces"),
    (OPS, LT, "»!!python/object/apply:os.getcwd []", "no YAML tags"),
    (OPS, LT, "»[input]", "starts with [ or { in quotes"),
    (HELPERS, "select(x < 0, -x, x)", "{T.any: neg(x, x)»}", "text with commas in quotes"),
    (OPS, "operator: lt", "»<<: {operator: lt}", "keys are not merged"),
    (OPS, "inplace: true", "view: »yes", "expected true or false"),
    (OPS, "format: 1\n\nlt:", "format:\xa01\n\nlt»:", "no-break space"),
    (OPS, "\nabs:", "\n»---\nabs:", "one YAML document"),
    (OPS, LT, "input »\x01< other", "control characters"),
]


def faults_of(folder, files):
    with pytest.raises(RuleError) as raised:
        check_rules(write(folder, files))
    return raised.value.faults


@pytest.mark.parametrize("name, old, new, cause", FAULTS, ids=[fault[3] for fault in FAULTS])
def test_a_fault_has_its_place_and_its_line(tmp_path, name, old, new, cause):
    files = edited(name, old, new)
    *above, start = files[name].partition("»")[0].split("\n")
    text = files[name].replace("»", "")
    (fault,) = faults_of(tmp_path, files | {name: text})
    heading, source, caret, *_ = str(fault).split("\n")
    assert heading.startswith(f"{tmp_path / name}:{len(above) + 1}:{len(start) + 1}: error: ")
    assert cause in heading
    assert source.split() == text.split("\n")[len(above)].replace("\x01", " ").split()
    assert caret == " " * (4 + len(start)) + "^"


def test_a_dtype_argument_is_never_ignored(tmp_path):
    files = edited(OPS, "promote: smooth", "promote: {common: float32}")
    (fault,) = faults_of(tmp_path, files)
    assert "`dtype` would be ignored" in fault.cause
    assert "dtype: DType" in str(fault)


def test_one_run_reports_every_fault(tmp_path):
    files = edited(OPS, LT, "inptu < othr")
    files = edited(OPS, "promote: smooth", "promote: smoth", files)
    files = edited(OPS, "[float16, float32]", "[flot16, flot32]", files)
    files = edited(HELPERS, "sig: (x)", "sig: (x)\n  sig: (y)", files)
    places = [(f.place.line, f.place.column) for f in faults_of(tmp_path, files)]
    assert places == [(4, 3), (7, 9), (7, 17), (20, 12), (21, 12), (21, 20)]


@pytest.mark.parametrize("old, new", [("sig: (x)", "sig: (x"), ("format: 1", "format: [")])
def test_a_call_to_a_broken_helper_is_no_second_fault(tmp_path, old, new):
    (fault,) = faults_of(tmp_path, edited(HELPERS, old, new))
    assert fault.place.file.endswith("basic.yaml") and "helpers" in fault.place.file


def test_both_sides_of_a_clash_are_shown(tmp_path):
    write(tmp_path / "rules", edited(OPS, "[lib.decay]", "[torch.lt]"))
    result = command("generate", "--rules", tmp_path / "rules", "--out", tmp_path / "out")
    assert result.exit_code == 1
    assert "basic.yaml:19:11: error: " in result.stderr and "basic.yaml:3:1: note" in result.stderr


@pytest.mark.parametrize(
    "name, cause",
    [
        ("more.yaml", "would not be read"),
        ("op/more.yaml", "did you mean 'ops'?"),
        ("ops/basic.yml", "two files have this name"),
        ("ops/import.yaml", "like a Python module"),
    ],
)
def test_a_misplaced_file_is_not_passed_over(tmp_path, name, cause):
    (fault,) = faults_of(tmp_path, FILES | {name: "format: 1\n"})
    assert fault.place.file == str(tmp_path / name) and cause in fault.cause


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("barrier: fusion", "barrier: fuson", "unknown barrier 'fuson'; did you mean 'fusion'?"),
        ("needs: fallback", "needs: falback", "unknown option 'falback'; did you mean 'fallback'?"),
    ],
)
def test_a_mistyped_alternative_is_named(tmp_path, old, new, cause):
    path = shutil.copytree(ROOT / "rules", tmp_path / "rules") / "alternatives.yaml"
    path.write_text(path.read_text().replace(old, new))
    load(path.parent, faults := Faults())
    assert cause in str(faults.error())
