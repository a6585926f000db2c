# Written by `trtrules generate`. Do not edit.
from trtrules.validation.records import Cases

CASES = [
    Cases(
        "_fft_c2c",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": {"shape": [2, 4, 6], "dtype": "complex64"},
                "dim": [1, 2],
                "normalization": 2,
                "forward": False,
            },
            {
                "input": {"shape": [9, 2], "dtype": "complex64"},
                "dim": [0],
                "normalization": 2,
                "forward": True,
            },
        ],
    ),
    Cases(
        "_fft_c2r",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": {"shape": [2, 3, 4], "dtype": "complex64", "fixed": True},
                "dim": [1, 2],
                "normalization": 0,
                "last_dim_size": 7,
            },
            {
                "input": {"shape": [2, 5], "dtype": "complex64", "fixed": True},
                "dim": [1],
                "normalization": 2,
                "last_dim_size": 8,
            },
        ],
    ),
    Cases(
        "_fft_r2c",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 4, 6],
                "dim": [1, 2],
                "normalization": 0,
                "onesided": True,
                "dtypes": ["float32"],
            },
            {
                "input": [9, 2],
                "dim": [0],
                "normalization": 1,
                "onesided": False,
                "dtypes": ["float32"],
            },
        ],
    ),
    Cases(
        "fft_fft",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 60], "dtypes": ["float32"]},
            {"input": [37, 2], "dim": 0, "norm": "ortho", "dtypes": ["float32"]},
            {"input": [5], "n": 8, "norm": "forward", "dtypes": ["float32"]},
        ],
    ),
    Cases(
        "fft_fft2",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 4, 6], "s": [5, -1], "norm": "forward", "dtypes": ["float32"]}],
    ),
    Cases("fft_fftfreq", accumulates=True, samples=[{"n": 5, "d": 0.25}, {"n": 6}]),
    Cases(
        "fft_fftn",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 3, 4], "dtypes": ["float32"]}],
    ),
    Cases("fft_fftshift", samples=[{"input": [3, 4]}]),
    Cases(
        "fft_hfft",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 12], "dtypes": ["float32"]},
            {"input": [9, 2], "n": 7, "dim": 0, "norm": "ortho", "dtypes": ["float32"]},
        ],
    ),
    Cases(
        "fft_hfft2",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 4, 6], "s": [5, -1], "norm": "forward", "dtypes": ["float32"]}],
    ),
    Cases(
        "fft_hfftn",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 3, 4], "dtypes": ["float32"]}],
    ),
    Cases(
        "fft_ifft",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 12], "dtypes": ["float32"]},
            {"input": [9, 2], "n": 7, "dim": 0, "norm": "ortho", "dtypes": ["float32"]},
        ],
    ),
    Cases(
        "fft_ifft2",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 4, 6], "s": [5, -1], "norm": "forward", "dtypes": ["float32"]}],
    ),
    Cases(
        "fft_ifftn",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 3, 4], "dtypes": ["float32"]}],
    ),
    Cases("fft_ifftshift", samples=[{"input": [3, 5], "dim": -1}]),
    Cases(
        "fft_ihfft",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 12], "dtypes": ["float32"]},
            {"input": [9, 2], "n": 7, "dim": 0, "norm": "ortho", "dtypes": ["float32"]},
        ],
    ),
    Cases(
        "fft_ihfft2",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 4, 6], "s": [5, -1], "norm": "forward", "dtypes": ["float32"]}],
    ),
    Cases(
        "fft_ihfftn",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 3, 4], "dtypes": ["float32"]}],
    ),
    Cases(
        "fft_irfft",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 12], "dtypes": ["float32"]},
            {"input": [9, 2], "n": 7, "dim": 0, "norm": "ortho", "dtypes": ["float32"]},
        ],
    ),
    Cases(
        "fft_irfft2",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 4, 6], "s": [5, -1], "norm": "forward", "dtypes": ["float32"]}],
    ),
    Cases(
        "fft_irfftn",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 3, 4], "dtypes": ["float32"]}],
    ),
    Cases(
        "fft_rfft",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [2, 12], "dtypes": ["float32"]},
            {"input": [9, 2], "n": 7, "dim": 0, "norm": "ortho", "dtypes": ["float32"]},
        ],
    ),
    Cases(
        "fft_rfft2",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 4, 6], "s": [5, -1], "norm": "forward", "dtypes": ["float32"]}],
    ),
    Cases("fft_rfftfreq", accumulates=True, samples=[{"n": 5, "d": 0.25}, {"n": 6}]),
    Cases(
        "fft_rfftn",
        accumulates=True,
        values={"*": "tame"},
        samples=[{"input": [2, 3, 4], "dtypes": ["float32"]}],
    ),
    Cases(
        "istft",
        accumulates=True,
        values={"input": "tame", "window": "positive"},
        samples=[
            {"input": [2, 7, 6], "n_fft": 12, "hop_length": 5, "win_length": 9, "window": [9]},
            {
                "input": [8, 5],
                "n_fft": 8,
                "window": [8],
                "center": False,
                "normalized": True,
                "length": 15,
            },
        ],
        raises=[
            {"bad": [{"window": [0, 0, 0, 0, 0, 0, 0, 0, 0]}]},
        ],
    ),
    Cases(
        "istft.complex",
        accumulates=True,
        values={"input": "tame", "window": "positive"},
        samples=[{"input": [8, 5], "n_fft": 8, "window": [8], "return_complex": True}],
        raises=[
            {"bad": [{"window": [0, 0, 0, 0, 0, 0, 0, 0]}]},
        ],
    ),
    Cases(
        "stft",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {
                "input": [2, 40],
                "n_fft": 12,
                "hop_length": 5,
                "win_length": 9,
                "window": [9],
                "return_complex": True,
            },
            {
                "input": {"shape": [40], "dtype": "float16"},
                "n_fft": 12,
                "window": [12],
                "return_complex": True,
            },
            {
                "input": {"shape": [30], "dtype": "complex64"},
                "n_fft": 8,
                "window": [8],
                "normalized": True,
            },
        ],
    ),
    Cases(
        "stft.pairs",
        accumulates=True,
        values={"*": "tame"},
        samples=[
            {"input": [20], "n_fft": 8, "window": [8], "onesided": False, "return_complex": False}
        ],
    ),
]
