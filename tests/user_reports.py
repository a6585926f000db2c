"""Small inputs that show faults reported in public against PyTorch-to-TensorRT converters.

`inputs(seed)` gives other values of the same shapes, dtypes and strides for each seed.
"""

import torch
import torch.nn.functional as F
from torch import bfloat16, float16, float32, int32, int64, nn, uint8

TORCH2TRT = "https://github.com/NVIDIA-AI-IOT/torch2trt/"
DYNAMIC = "https://github.com/grimoire/torch2trt_dynamic/"
TORCH_TENSORRT = "https://github.com/pytorch/TensorRT/"
TENSORRT = "https://github.com/NVIDIA/TensorRT/"
ONNX = "https://github.com/onnx/onnx-tensorrt/"

CASES = {}


def normal(*shape, dtype=float32, offset=0):
    def draw(seed):
        return torch.randn(shape, generator=torch.Generator().manual_seed(seed + offset)).to(dtype)

    return draw


def integers(low, high, *shape, dtype=int32):
    def draw(seed):
        generator = torch.Generator().manual_seed(seed)
        return torch.randint(low, high, shape, generator=generator).to(dtype)

    return draw


def rotated(values, dtype, shape=(1, -1)):
    return lambda seed: torch.tensor(values, dtype=dtype).roll(seed).reshape(shape)


def report(name, url, fn, *draws, dynamic=None):
    inputs = lambda seed=0: [draw(seed) for draw in draws]  # noqa: E731
    CASES[name] = {"url": url, "fn": fn, "inputs": inputs, "dynamic": dynamic}


class ZeroDimOffset(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("offset", torch.tensor(0.375))
        self.register_buffer("weight", normal(3, 8, dtype=float16)(101))

    def forward(self, x):
        return F.linear(x + self.offset, self.weight)


class ConstantCondition(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("pick", torch.tensor([[True, False, False, True]]))

    def forward(self, a, b):
        return torch.where(self.pick, a, b)


def write_to_slice(x):
    out = x + 1.0
    out[:, 3:] -= 10.0
    return out


report(
    "embedding_int64_ids",
    TORCH2TRT + "issues/345",
    nn.Embedding.from_pretrained(normal(11, 4)(100)),
    integers(0, 11, 2, 5, dtype=int64),
)
report(
    "arange_int64_constant",
    TORCH2TRT + "issues/238",
    lambda x: x + torch.arange(5, device=x.device) * 8,
    normal(2, 5),
)
report(
    "uint8_image_div_255",
    TORCH2TRT + "issues/209",
    lambda image: image / 255,
    rotated([0, 1, 127, 128, 200, 255], uint8, (1, 1, 2, 3)),
)
report(
    "float_to_uint8_output",
    TORCH_TENSORRT + "issues/3247",
    lambda x: (x + 0.5).to(uint8),
    rotated([0.0, 0.6, 1.25, 127.75, 200.125, 255.25], float32),
)
report(
    "bf16_python_scalar",
    TORCH_TENSORRT + "issues/3458",
    lambda x: x * 3.0 + 1.0,
    rotated([1e20, -3e5, 0.5, -2.0, 7e4, 0.0], bfloat16),
)
report(
    "where_constant_bool",
    TENSORRT + "issues/1815",
    ConstantCondition(),
    normal(3, 4),
    normal(3, 4, offset=50),
)
report(
    "int_pow",
    TORCH_TENSORRT + "pull/2263",
    lambda n: n**3,
    rotated([-5, 0, 3, 7, 257, -1001], int32),
)
report(
    "int_clamp",
    ONNX + "pull/721",
    lambda n: (n.clamp(min=-3), n.clamp(-2.5, 4.5)),
    rotated([-9, -3, -2, 4, 5, 16777219], int32),
)
report(
    "int_plus_float",
    TORCH_TENSORRT + "issues/1995",
    lambda n, x: n + x,
    integers(-9, 9, 3, 1),
    normal(1, 4),
)
report(
    "mask_times_float",
    TORCH_TENSORRT + "issues/341",
    lambda a, b: ((a > b).float() * a, (a > b) * b),
    normal(2, 6),
    normal(2, 6, offset=50),
)
report(
    "int64_times_float_scalar",
    TORCH_TENSORRT + "pull/4520",
    lambda n: n * 0.75,
    rotated([-7, -1, 0, 1, 6, 1001], int64),
)
report(
    "int_ne_then_cumsum",
    TORCH_TENSORRT + "pull/964",
    lambda ids: (ids != 0).to(int32).cumsum(1),
    rotated([4, 0, 17, 9, 0, 0, 2], int32),
)
report(
    "scalar_compare_rank",
    TORCH2TRT + "issues/838",
    lambda x: 0.25 > x,  # noqa: SIM300  (the reflected form is the point)
    rotated([-1.0, 0.125, 0.25, 0.26, 3.0, 0.0], float32, (2, 3)),
)
report(
    "half_plus_zero_dim_float",
    TORCH_TENSORRT + "issues/4265",
    ZeroDimOffset(),
    normal(2, 8, dtype=float16),
)
report(
    "unsupported_op_frozen",
    TORCH2TRT + "issues/228",
    lambda a, b: (a.bmm(b) + 1.0, torch.erfinv(a.tanh() * 0.9) + a),
    normal(1, 2, 3),
    normal(1, 3, 4, offset=50),
)
report("in_place_on_slice", TORCH2TRT + "issues/496", write_to_slice, normal(2, 5))
report(
    "remainder_large_int",
    TENSORRT + "issues/4702",
    lambda n: n % 16,
    rotated([33554431, 1073741823, 16777217, -1, -35, 47], int32),
)
report(
    "int64_index_narrowed",
    TORCH_TENSORRT + "issues/1382",
    lambda x, n: (x.scatter(1, n.long(), -8.0), n.long()),
    normal(3, 5),
    integers(0, 5, 3, 1),
)
report(
    "bool_mask_as_index",
    TORCH_TENSORRT + "issues/2024",
    lambda x: x[x > 0],
    rotated([-1.5, 2.5, -3.5, 4.5, -5.5, 6.5], float32, (-1,)),
)
report(
    "python_int_of_size",
    DYNAMIC + "pull/3",
    lambda x: F.interpolate(x, size=(int(x.shape[2]) + 3, int(x.shape[3]) + 1)),
    normal(1, 2, 4, 4),
    dynamic={
        "min": [(1, 2, 2, 2)],
        "max": [(1, 2, 8, 8)],
        "also": [[(1, 2, 3, 6)], [(1, 2, 8, 2)]],
    },
)
report(
    "huge_mask_constant",
    TENSORRT + "issues/2466",
    lambda scores, keep: torch.softmax(scores + (keep - 1.0) * 1e9, dim=-1),
    normal(2, 5),
    rotated([1, 1, 0, 1, 0], float32),
)
report(
    "non_contiguous_input",
    TORCH2TRT + "issues/190",
    lambda x: x * 2.0 + 1.0,
    lambda seed: normal(1, 4, 5, 3)(seed).permute(0, 3, 1, 2),
)


def shifted_window_scores(x):
    """Attention weights in shifted windows, in which places that wrapped round are kept apart."""

    def windows(t):
        blocks = t.unflatten(1, (-1, 4)).unflatten(0, (-1, 4))
        return blocks.transpose(1, 2).reshape(-1, 16, t.size(-1))

    x = F.pad(x, (0, 0, 0, (-x.size(1)) % 4, 0, (-x.size(0)) % 4))
    zone = x.new_zeros(x.size(0), x.size(1), 1)
    zone[-2:] += 1.0
    zone[:, -2:] += 2.0
    tokens, zone = windows(x.roll((-2, -2), (0, 1))), windows(zone)
    return (tokens @ tokens.mT).masked_fill(zone != zone.mT, -100.0).softmax(-1)


def write_beside_a_transposed_constant(x):
    y = x.clone()
    y[:2] = 0
    return y + torch.arange(9.0, device=x.device).view(3, 3).t().reshape(-1)


CASES |= {
    "shifted_windows_dynamic": {
        "fn": shifted_window_scores,
        "inputs": lambda s=0: [torch.randn(8 + 3 * s, 12 - 3 * s, 3)],
        "dynamic": {"min": [(5, 5, 3)], "max": [(16, 16, 3)], "also": [[(16, 8, 3)], [(5, 14, 3)]]},
    },
    "write_beside_a_transposed_constant": {
        "fn": write_beside_a_transposed_constant,
        "inputs": lambda s=0: [torch.randn(9)],
        "dynamic": None,
    },
}
