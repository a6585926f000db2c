"""An explanation names modules and alternatives, and draws itself."""

import time
from xml.etree import ElementTree

import torch
from torch import nn

import trtrules
from trtrules.drawing import Box, _lanes, svg_of

X = torch.ones(2, 4)


def shown(explanation):
    return [(box.kind, box.text.partition(":")[0], box.sources) for box in explanation.flow]


def elements(svg, tag):
    return [*ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}")]


def test_calls_name_their_modules_and_alternatives():
    model = nn.Sequential(nn.Linear(4, 4), nn.Sequential(nn.Linear(4, 4)))
    explanation = trtrules.explain(model, [X], fp16_mode=True, keep_float32=["1"])
    found = [(call.module, call.alternatives) for call in explanation.calls]
    assert found == [("0", []), ("1.0", ["float32"])]
    assert "in module 1.0" in str(explanation) and "alternatives: float32" in str(explanation)
    assert trtrules.explain(lambda x: x + 1, [X]).calls[0].module is None


def test_data_flow_and_casts_are_drawn(tmp_path):
    explanation = trtrules.explain(lambda x, n: x.sin() * n + x, [X, X.long()])
    assert shown(explanation) == [
        ("port", "input_0", ()),
        ("engine", "sin", (0,)),
        ("port", "input_1", ()),
        ("engine", "mul", (1, 2)),
        ("engine", "add", (3, 0)),
        ("port", "result 0", (4,)),
    ]
    explanation.save_drawing(tmp_path / "model.svg")
    svg = (tmp_path / "model.svg").read_text(encoding="utf-8")
    casts = [x.text for x in elements(svg, "text") if x.text.startswith("cast")]
    assert casts == ["cast int64 to float32"] and len(elements(svg, "path")) == 6
    assert svg in explanation._repr_html_()


def test_refused_ops_and_pytorchs_are_marked():
    def model(x):
        return torch.poisson(x.exp()).cos()

    kinds = [box.kind for box in trtrules.explain(model, [X]).flow[1:-1]]
    assert kinds == ["engine", "refused", "unreached"]
    kinds = [box.kind for box in trtrules.explain(model, [X], fallback=True).flow[1:-1]]
    assert kinds == ["engine", "pytorch", "engine"]


def test_a_model_that_cannot_be_traced_shows_the_cause():
    explanation = trtrules.explain(lambda x: x.numpy(), [X])
    assert explanation.unsupported and "<pre>" in explanation._repr_html_()
    assert elements(explanation.drawing(), "text") == []


def test_names_stay_text():
    model = nn.Sequential()
    model.add_module("<script>&\x01\ud800", nn.Tanh())
    explanation = trtrules.explain(model, [X])
    assert r"<script>&\x01\ud800" in [x.text for x in elements(explanation.drawing(), "text")]
    assert b"<script>" not in explanation._repr_html_().encode()


def test_thousands_of_ops_draw_quickly_in_few_lanes():
    boxes = [Box("engine", "add", tuple({max(n - 3, 0), n - 1}) if n else ()) for n in range(5000)]
    start = time.process_time()
    assert len(elements(svg_of(boxes), "text")) == 5000
    assert time.process_time() - start < 5 and {*_lanes(boxes).values()} == {0, 1, 2}
