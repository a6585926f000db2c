"""NMS gives exactly the greedy result, and whole detectors end in it."""

from ast import literal_eval

import pytest
import torch
from detectors import WithNms, yolo
from support import REFUSED_ON_2_8, assert_right, converted, eager, placed
from torchvision import ops
from torchvision.models.detection.roi_heads import paste_masks_in_image

from benchmarks import detection
from trtrules import ConversionError, TRTModule, convert
from trtrules.eager.model import Eager
from trtrules.validation.evaluator import evaluate


def scattered(count, spread):
    corners = (torch.rand(count, 2) * spread).round()
    boxes = torch.cat([corners, corners + torch.randint(4, 20, (count, 2))], 1)
    return [boxes, (torch.rand(count) * 200).round()]  # with ties, among scores and overlaps


def chain(count):
    """Each box overlaps only its neighbours, so each verdict waits for the one before it."""
    left = torch.arange(count)[:, None] * 2.0
    return [left * torch.tensor([1, 0, 1, 0]) + torch.tensor([0, 0, 10, 10]), -left[:, 0]]


def kept(boxes, scores):
    return ops.nms(boxes, scores, 0.5)


@pytest.fixture(scope="module")
def nms():
    torch.manual_seed(0)
    return converted(kept, scattered(9, 30), [(0, 4), (0,)], None, [(8400, 4), (8400,)])


@pytest.mark.parametrize(
    ("make", "survivors"),
    [
        (lambda: scattered(8400, 5000), range(8000, 8401)),
        (lambda: scattered(8400, 100), range(1000, 4000)),
        (lambda: [torch.tensor([[0.0, 0, 9, 9]] * 700), torch.ones(700)], [1]),
        (lambda: chain(600), [300]),
        (lambda: [torch.zeros(5, 4), torch.tensor([1, torch.nan, -torch.inf, 2, 1])], [5]),
        (lambda: scattered(1, 5), [1]),
        (lambda: scattered(0, 5), [0]),
    ],
    ids=["apart", "crowded", "all one box", "a chain", "no area", "one", "none"],
)
def test_nms_is_exact_however_many_survive(nms, make, survivors):
    torch.manual_seed(0)
    inputs = make()
    assert len(eager(kept, inputs)) in survivors
    assert_right(nms, kept, inputs)


def test_nms_of_boxes_that_are_known_to_be_none():
    def model(x):
        none = x.new_zeros(0, 4)
        return x + 1, ops.batched_nms(none + x[0], none[:, 0], none[:, 0].long(), 0.5)

    assert_right(converted(model, [torch.ones(2)]), model, [torch.randn(2)])


def test_a_detector_is_one_engine_with_its_nms():
    model = WithNms(yolo(96, 80, width=4, classes=3))
    torch.manual_seed(0)
    run, image = converted(model, [torch.rand(1, 3, 96, 96)]), torch.rand(1, 3, 96, 96)
    expected = eager(model, [image])
    assert 20 <= len(expected[0]) < (eager(model.detector, [image])[1].amax(1) > 0.25).sum()
    torch.testing.assert_close(run(placed(image)), expected, rtol=1e-4, atol=1e-4)
    assert ops.batched_nms.__code__.co_filename == ops.nms.__code__.co_filename


def test_export_does_not_take_two_survivors_for_granted():
    def model(boxes, scores):
        return boxes if len(kept(boxes, scores)) > 1 else -boxes

    run, (boxes, scores) = converted(model, chain(6)), chain(6)
    assert_right(run, model, [boxes + 1, scores])
    assert_right(run, model, [boxes[:1].repeat(6, 1), scores])


def test_regions_that_a_mask_chose_are_pooled():
    def model(features, boxes):
        rois = boxes[boxes[:, 0] > 0].abs() * torch.tensor([0, 4, 4, 12, 12], device=boxes.device)
        sampled = (ops.roi_align(features, rois, 3, 0.5, ratio) for ratio in (2, -1))
        return *sampled, ops.roi_pool(features, rois, 2, 0.5)

    torch.manual_seed(0)
    run = converted(model, [torch.randn(1, 2, 9, 8), torch.randn(6, 5)])
    for boxes in (torch.randn(6, 5), -torch.rand(6, 5)):
        inputs = [torch.randn(1, 2, 9, 8), boxes]
        torch.testing.assert_close(run(*placed(inputs)), eager(model, inputs))


@pytest.mark.slow
@REFUSED_ON_2_8
def test_masks_are_pasted_as_torchvision_does():
    def model(masks, boxes, scores):
        return paste_masks_in_image(masks[scores > 0], boxes[scores > 0], (30, 40))

    def found(scores):
        corners = torch.rand(8, 2) * 28
        boxes = torch.cat([corners, corners + torch.rand(8, 2) * 25], 1)
        boxes[:3] = torch.tensor([[0.0, 0, 40, 30], [40, 30, 40, 30], [0, 5, 0, 6]])
        return [torch.rand(8, 1, 7, 7), boxes, scores]

    torch.manual_seed(0)
    run = converted(model, found(torch.randn(8)))
    for scores in (torch.ones(8), torch.randn(8), -torch.ones(8)):
        inputs = found(scores)
        torch.testing.assert_close(run(*placed(inputs)), eager(model, inputs))
    masks, boxes, scores = placed(found(torch.ones(8)))
    for function in (model, run):
        with pytest.raises(RuntimeError):
            function(masks, boxes - 45, scores)


def test_the_benchmark_has_a_row_for_each_way(monkeypatch):
    monkeypatch.setattr(detection, "SIDE", 64)
    monkeypatch.setattr(detection, "CANDIDATES", 20)
    monkeypatch.setattr(detection, "latency", lambda *_: {"median_us": 1, "spread_us": 0})
    if not torch.cuda.is_available():
        for kind in (torch.Tensor, torch.nn.Module):
            monkeypatch.setattr(kind, "cuda", lambda self: self)
        monkeypatch.setattr(TRTModule, "forward", evaluate)
    monkeypatch.setattr(detection, "warm", lambda *_: None)
    with torch.no_grad():
        rows = [prepare()() for prepare in detection.COMPARISON.ways.values()]
    assert [(timed, len(literal_eval(counts))) for timed, counts in rows] == [("1 ± 0", 4)] * 2


def test_the_checks_pass_over_boxes_that_lie_in_no_image():
    def model(images, boxes):
        return ops.roi_align(images, boxes, 2, sampling_ratio=2)

    images, boxes = torch.randn(2, 3, 8, 8), torch.tensor([[1.0, 0, 0, 5, 6]])
    eager = Eager(model, lambda tensors: (tensors, {}), [images, boxes])
    assert eager.has_answer([images, boxes])
    for bad in ([2.0, 0, 0, 5, 6], [-1.0, 0, 0, 5, 6], [0, torch.nan, 0, 5, 6]):
        assert not eager.has_answer([images, torch.tensor([bad])])


@pytest.mark.parametrize("most", ["example", "range"])
def test_too_many_boxes_are_refused_without_running_nms_on_them(most, monkeypatch):
    """On the CPU, one such run would take half an hour."""
    count, own = 800_000, Eager.answer

    def answer(eager, tensors, *rest):
        assert len(tensors[0]) < 20_000
        return own(eager, tensors, *rest)

    monkeypatch.setattr(Eager, "answer", answer)
    rows = count if most == "example" else 10
    inputs = placed([torch.rand(rows, 4), torch.rand(rows)])
    with pytest.raises(ConversionError, match="a sort this long"):
        convert(lambda b, s: ops.nms(b, s, 0.5), inputs, max_shapes=[(count, 4), (count,)])
