"""The docs' examples run. test_wheel.py follows adding-an-op.md."""

import dataclasses
import inspect
import re

import manual
import pytest
import typer
from rulebook import command, write
from support import since

import trtrules
from trtrules.cli import app
from trtrules.codegen import entries, limits, samples, signature, spellings, trials, vocabulary
from trtrules.codegen.load import built_in
from trtrules.codegen.output import check_rules
from trtrules.explanation import Explanation
from trtrules.options import Options

REFERENCE = "rule-language.md", "promotion.md", "targets.md", "api.md", "rewrites.md"


def page(name):
    return (manual.DOCS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name",
    [
        "api",
        "applications",
        "fallback",
        "models",
        "profiling",
        pytest.param("programs", marks=since("2.11")),
        "promotion",
        "quantization",
        "rewrites",
        "state",
        "targets",
    ],
)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name += ".md"
    assert manual.blocks(name, "python") or manual.sessions(name)
    manual.run_python(name, monkeypatch)
    for words, shown in manual.sessions(name):
        manual.assert_shows(command(*words).stdout, shown)


def test_the_readmes_example_runs(monkeypatch):
    assert manual.blocks("../README.md", "python")
    manual.run_python("../README.md", monkeypatch)


def test_the_example_rules_generate(tmp_path):
    found = manual.blocks("rule-language.md", "yaml") + manual.blocks("adding-an-op.md", "yaml")
    found = [block for block in found if not manual.file_name(block)]
    write(tmp_path, {"ops/docs.yaml": "format: 1\n" + "".join(found)})
    write(tmp_path, {"rewrites/docs.yaml": "format: 1\n" + manual.blocks("rewrites.md", "yaml")[0]})
    planner = check_rules(tmp_path)
    assert len(planner.plans) == len(found) > 0 and planner.rules.rewrites


def fields(*records):
    return {field.name for record in records for field in dataclasses.fields(record)}


def words_by_heading():
    """What the code knows, by the heading of the tables that list such words."""
    keys = fields(entries.OpEntry, entries.RaisesEntry, entries.HelperEntry, entries.PrimitiveEntry)
    return {
        "Key": keys | fields(entries.TargetEntry, entries.RewriteEntry, entries.FaultEntry),
        "Limit": fields(entries.LimitsEntry),
        "Role": {*signature.OP_ROLES, *signature.FUNCTION_ROLES},
        "Functions": {*vocabulary.STATIC_FUNCTIONS},
        "Function": {*vocabulary.FACTS},
        "Domain": {*entries.DOMAINS},
        "Kind": {*built_in().lattice.kinds},
        "Option": fields(Options),
        "Command": {entry.callback.__name__ for entry in app.registered_commands},
    }


def first_cells(heading):
    """The quoted texts that begin the rows of the reference's tables with this heading."""
    text = "".join(map(page, REFERENCE))
    rows = "".join(re.findall(rf"(?m)^\| {heading} \|.*\n((?:\|.*\n)+)", text))
    return re.findall(r"`([^`]+)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", rows)))


def test_every_word_of_the_language_is_described():
    words = fields(entries.QuantizesEntry).union(
        *words_by_heading().values(),
        *(trials.TENSOR_KEYS, samples.TENSOR_KEYS, spellings.NAMESPACES),
        inspect.signature(trtrules.convert).parameters,
    )
    quoted = " ".join(re.findall(r"`([^`\n]+)`", "".join(map(page, REFERENCE))))
    assert words - set(re.findall(r"\w+", quoted)) == set()
    stated = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert all(f" {value} " in page("rule-language.md") for value in stated)


def test_every_described_word_exists():
    known = words_by_heading()
    known["Role"] |= {"Literal", "None"}  # these two are syntax
    known["Member"] = fields(Explanation) | {*dir(Explanation), *dir(trtrules.TRTModule())}
    for heading, words in known.items():
        described = {re.match(r"\w+", cell)[0] for cell in first_cells(heading)}
        assert described and described - words == set(), heading


def test_every_described_flag_exists():
    commands = typer.main.get_command(app).commands
    for usage in first_cells("Command"):
        flags = {flag for each in commands[usage.split()[0]].params for flag in each.opts}
        assert {*re.findall(r"\[(-[\w-]+)", usage)} <= flags


def prose(path):
    return manual.FENCED.sub("", path.read_text(encoding="utf-8"))


def leads_somewhere(path, link):
    """An anchor is made from a heading as GitHub makes it."""
    file, _, anchor = link.partition("#")
    target = path.parent / file if file else path
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", prose(target))
    return anchor in (re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)


@pytest.mark.parametrize("path", manual.PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)[^)]*\)", prose(path))
    assert [link for link in links if not leads_somewhere(path, link)] == []
