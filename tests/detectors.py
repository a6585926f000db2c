"""A one-stage detector in the manner of YOLOv8n, with seeded weights, and its usual ending."""

import torch
import torch.nn.functional as F
from torch import nn

CONFIDENCE, OVERLAP = 0.25, 0.45


def unit(before, after, kernel=1, stride=1):
    norm = nn.BatchNorm2d(after, momentum=1.0)
    nn.init.ones_(norm.bias)  # near SiLU's straight part, rounding does not grow with depth
    convolution = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, norm, nn.SiLU())


class Split(nn.Module):
    def __init__(self, before, after):
        super().__init__()
        half = after // 2
        self.enter, self.leave = unit(before, after), unit(3 * half, after)
        self.inner = nn.Sequential(unit(half, half, 3), unit(half, half, 3))

    def forward(self, x):
        a, b = self.enter(x).chunk(2, 1)
        return self.leave(torch.cat([a, b, b + self.inner(b)], 1))


class Yolo(nn.Module):
    """For one image, it gives corner boxes and class scores: 8,400 of each at 640 by 640."""

    def __init__(self, width=16, classes=80):
        super().__init__()
        widths = [width * 2**level for level in range(5)]
        stages = (nn.Sequential(unit(a, b, 3, 2), Split(b, b)) for a, b in zip(widths, widths[1:]))
        self.stem, self.stages = unit(3, width, 3, 2), nn.ModuleList(stages)
        self.merges = nn.ModuleList(Split(3 * each, each) for each in widths[2:4])
        self.heads = nn.ModuleList(
            nn.Sequential(unit(each, 4 * width, 3), nn.Conv2d(4 * width, 4 + classes, 1))
            for each in widths[2:]
        )

    def forward(self, image):
        levels = [self.stem(image)]
        for stage in self.stages:
            levels.append(stage(levels[-1]))
        levels = levels[2:]
        for at in (1, 0):
            above = F.interpolate(levels[at + 1], scale_factor=2.0)
            levels[at] = self.merges[at](torch.cat([above, levels[at]], 1))
        boxes, scores = [], []
        for head, level, stride in zip(self.heads, levels, (8, 16, 32)):
            steps = (torch.arange(n, device=image.device) + 0.5 for n in level.shape[2:])
            centres = torch.cartesian_prod(*steps).flip(1)
            found = head(level)[0].flatten(1).t()
            sides = found[:, :4].sigmoid() * 6
            boxes.append(torch.cat([centres - sides[:, :2], centres + sides[:, 2:]], 1) * stride)
            scores.append(found[:, 4:].sigmoid())
        return torch.cat(boxes), torch.cat(scores)


def suppressed(boxes, scores):
    from torchvision.ops import batched_nms

    scores, labels = scores.max(1)
    sure = scores > CONFIDENCE
    boxes, scores, labels = boxes[sure], scores[sure], labels[sure]
    kept = batched_nms(boxes, scores, labels, OVERLAP)
    return boxes[kept], scores[kept], labels[kept]


class WithNms(nn.Module):
    def __init__(self, detector):
        super().__init__()
        self.detector = detector

    def forward(self, image):
        return suppressed(*self.detector(image))


@torch.no_grad()
def yolo(side, candidates, **sizes):
    """Its biases let about that many boxes pass the threshold, for images from `torch.rand`."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        model = Yolo(**sizes)
        model(torch.rand(2, 3, side, side))
        scores = model.eval()(torch.rand(1, 3, side, side))[1]
    excess = scores.amax(1).topk(candidates).values[-1].logit() - torch.tensor(CONFIDENCE).logit()
    for head in model.heads:
        head[1].bias[4:] -= excess
    return model
