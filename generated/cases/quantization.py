# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "dequantize_per_channel",
        values={"scales": "unit"},
        samples=[
            {
                "input": {"shape": [2, 3, 4], "dtype": "uint8"},
                "scales": [3],
                "zero_points": {"shape": [3], "high": 9, "dtype": "int64"},
                "axis": 1,
                "quant_min": 0,
                "quant_max": 255,
                "stored": "uint8",
            },
            {
                "input": {"shape": [2, 3], "dtype": "int8"},
                "scales": [2],
                "zero_points": None,
                "axis": 0,
                "quant_min": -128,
                "quant_max": 127,
                "stored": "int8",
            },
        ],
    ),
    Cases(
        "dequantize_per_tensor",
        samples=[
            {
                "input": {"dtype": "int8"},
                "scale": 0.02,
                "zero_point": 0,
                "quant_min": -128,
                "quant_max": 127,
                "stored": "int8",
            },
            {
                "input": {"dtype": "uint8"},
                "scale": 0.3,
                "zero_point": 100,
                "quant_min": 0,
                "quant_max": 255,
                "stored": "uint8",
            },
        ],
    ),
    Cases(
        "fake_quantize_per_channel_affine",
        values={"input": "tame", "scale": "unit"},
        samples=[
            {
                "input": [2, 3, 4],
                "scale": [3],
                "zero_point": {"shape": [3], "high": 9},
                "axis": 1,
                "quant_min": 0,
                "quant_max": 15,
            }
        ],
        raises=[
            {"bad": [{"zero_point": 16}, {"zero_point": -1}]},
        ],
    ),
    Cases(
        "fake_quantize_per_tensor_affine",
        values={"*": "tame"},
        samples=[
            {"scale": 0.03125, "zero_point": 0, "quant_min": -128, "quant_max": 127},
            {
                "scale": {"shape": [1], "values": "unit"},
                "zero_point": {"shape": [1], "high": 9, "dtype": "int32"},
                "quant_min": 0,
                "quant_max": 15,
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "modelopt_quantize",
        needs="modelopt.torch.quantization.tensor_quant",
        values={"input": "tame", "amax": "positive"},
        samples=[
            {
                "amax": {"data": 3.96875},
                "num_bits": 8,
                "exponent_bits": 0,
                "unsigned": False,
                "narrow_range": False,
            },
            {
                "input": [3, 4, 2],
                "amax": {"data": [[[1.75]], [[0]], [[3.5]]]},
                "num_bits": 4,
                "exponent_bits": 0,
                "unsigned": False,
                "narrow_range": True,
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "quantize_per_channel",
        values={"input": "tame", "scales": "unit"},
        samples=[
            {
                "input": [2, 3, 4],
                "scales": [3],
                "zero_points": {"shape": [3], "high": 9, "dtype": "int64"},
                "axis": 1,
                "quant_min": -8,
                "quant_max": 7,
                "dtype": "int8",
            }
        ],
    ),
    Cases(
        "quantize_per_tensor",
        values={"*": "tame"},
        samples=[
            {"scale": 0.02, "zero_point": 0, "quant_min": -128, "quant_max": 127, "dtype": "int8"},
            {
                "scale": {"shape": [], "values": "unit"},
                "zero_point": {"shape": [], "high": 9, "dtype": "int64"},
                "quant_min": 0,
                "quant_max": 15,
                "dtype": "uint8",
            },
        ],
    ),
    Cases(
        "quantized_batch_norm",
        values={"scale": "unit", "shift": "tame"},
        samples=[
            {
                "input": [2, 3, 4, 4],
                "scale": [3],
                "shift": [3],
                "input_zero_point": 120,
                "output_zero_point": 90,
            },
            {
                "input": [8, 3],
                "scale": [3],
                "shift": [3],
                "input_zero_point": 7,
                "output_zero_point": 200,
                "relu": True,
            },
        ],
    ),
]
