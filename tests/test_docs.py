"""The docs' examples run. test_wheel.py follows adding-an-op.md."""

import dataclasses
import inspect
import re

import manual
import pytest
from rulebook import ROOT, command, write

import trtrules
from trtrules.cli import app
from trtrules.codegen import entries, limits, samples, signature, spellings, trials, vocabulary
from trtrules.codegen.load import built_in
from trtrules.codegen.output import check_rules


def page(name):
    return (manual.DOCS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name",
    [
        "api",
        "fallback",
        "models",
        "programs",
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


def test_every_word_of_the_language_is_described():
    records = entries.OpEntry, entries.HelperEntry, entries.PrimitiveEntry, entries.TargetEntry
    records += entries.RewriteEntry, entries.FaultEntry, entries.LimitsEntry
    records += (entries.QuantizesEntry,)
    words = {
        *(field.name for record in records for field in dataclasses.fields(record)),
        *(*signature.OP_ROLES, *signature.FUNCTION_ROLES, *vocabulary.STATIC_FUNCTIONS),
        *(*vocabulary.FACTS, *trials.TENSOR_KEYS),
        *(*entries.DOMAINS, *samples.TENSOR_KEYS, *spellings.NAMESPACES, *built_in().lattice.kinds),
        *inspect.signature(trtrules.convert).parameters,
        *(entry.callback.__name__ for entry in app.registered_commands),
    }
    text = "".join(
        map(page, ("rule-language.md", "promotion.md", "targets.md", "api.md", "rewrites.md"))
    )
    quoted = " ".join(re.findall(r"`([^`\n]+)`", text))
    assert words - set(re.findall(r"\w+", quoted)) == set()
    stated = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert all(f" {value} " in page("rule-language.md") for value in stated)


@pytest.mark.parametrize(
    "path", [*manual.DOCS.glob("*.md"), *ROOT.glob("*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
