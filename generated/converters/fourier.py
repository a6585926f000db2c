# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from typing import Literal
from trtrules.generated import helpers
from trtrules.generated.tables import COMPLEX64, FLOAT32
from trtrules.ir import static
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import DType, Dim, Dims, Ints, Like, Results, Tensor, Typed
from trtrules.promotion import join, join_or_float

from ..plans import (
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    FLOAT_IN_OPMATH_FP16_FLOAT,
)


# rules/ops/fourier.yaml: _fft_c2c
@converter(
    "_fft_c2c",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten._fft_c2c"],
)
def convert__fft_c2c(
    g: Builder, input: Typed[COMPLEX64], dim: Dims, normalization: Literal[0, 1, 2], forward: bool
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    # complex_transform(input, None, dim, norm_named(normalization, not forward), not forward)
    return g.result(
        plan,
        helpers.complex_transform(
            g, input, None, dim, helpers.norm_named(g, normalization, not forward), not forward
        ),
    )


# rules/ops/fourier.yaml: _fft_c2r
@converter(
    "_fft_c2r",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["aten._fft_c2r"],
)
def convert__fft_c2r(
    g: Builder,
    input: Typed[COMPLEX64],
    dim: Dims,
    normalization: Literal[0, 1, 2],
    last_dim_size: int,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    # transform_from_half(input, [-1] * (len(dim) - 1) + [last_dim_size], dim, norm_named(normalization, True), True)
    return g.result(
        plan,
        helpers.transform_from_half(
            g,
            input,
            [-1] * (static.len(dim) - 1) + [last_dim_size],
            dim,
            helpers.norm_named(g, normalization, True),
            True,
        ),
    )


# rules/ops/fourier.yaml: _fft_r2c
@converter(
    "_fft_r2c",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten._fft_r2c"],
)
def convert__fft_r2c(
    g: Builder, input: Tensor, dim: Dims, normalization: Literal[0, 1, 2], onesided: bool
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # norm = norm_named(normalization, False)
    norm = helpers.norm_named(g, normalization, False)
    # transform_to_half(input, None, dim, norm, False) if onesided else complex_transform(input, None, dim, norm, False)
    return g.result(
        plan,
        (
            helpers.transform_to_half(g, input, None, dim, norm, False)
            if onesided
            else helpers.complex_transform(g, input, None, dim, norm, False)
        ),
    )


# rules/ops/fourier.yaml: fft_fft
@converter(
    "fft_fft",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_fft"],
)
def convert_fft_fft(
    g: Builder, input: Tensor, n: int | None = None, dim: Dim = -1, norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # complex_transform(input, n, dim, norm, False)
    return g.result(plan, helpers.complex_transform(g, input, n, dim, norm, False))


# rules/ops/fourier.yaml: fft_fft2
@converter(
    "fft_fft2",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_fft2"],
)
def convert_fft_fft2(
    g: Builder, input: Tensor, s: Ints | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # complex_transform(input, s, dim, norm, False)
    return g.result(plan, helpers.complex_transform(g, input, s, dim, norm, False))


# rules/ops/fourier.yaml: fft_fftfreq
@converter(
    "fft_fftfreq",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.fft_fftfreq"],
)
def convert_fft_fftfreq(
    g: Builder, n: int, d: float = 1.0, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join_or_float())
    # cast(select(2 * iota(n) < n, iota(n), iota(n) - n), float32) * (1 / (n * d))
    return g.result(
        plan,
        g.mul(
            g.cast(
                g.select(g.less(g.mul(2, g.iota(n)), n), g.iota(n), g.sub(g.iota(n), n)), FLOAT32
            ),
            1 / (n * d),
        ),
    )


# rules/ops/fourier.yaml: fft_fftn
@converter(
    "fft_fftn",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_fftn"],
)
def convert_fft_fftn(
    g: Builder,
    input: Tensor,
    s: Ints | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # complex_transform(input, s, dim, norm, False)
    return g.result(plan, helpers.complex_transform(g, input, s, dim, norm, False))


# rules/ops/fourier.yaml: fft_fftshift
@converter(
    "fft_fftshift",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten.fft_fftshift"],
)
def convert_fft_fftshift(g: Builder, input: Tensor, dim: Dims | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    for at in static.axes(input, dim):
        # input = rolled(input, input.shape[at] // 2, at)
        input = helpers.rolled(g, input, input.shape[at] // 2, at)
    return g.result(plan, input)


# rules/ops/fourier.yaml: fft_hfft
@converter(
    "fft_hfft",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["aten.fft_hfft"],
)
def convert_fft_hfft(
    g: Builder, input: Tensor, n: int | None = None, dim: Dim = -1, norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_from_half(input, n, dim, norm, False)
    return g.result(plan, helpers.transform_from_half(g, input, n, dim, norm, False))


# rules/ops/fourier.yaml: fft_hfft2
@converter(
    "fft_hfft2",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["aten.fft_hfft2"],
)
def convert_fft_hfft2(
    g: Builder, input: Tensor, s: Ints | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_from_half(input, s, dim, norm, False)
    return g.result(plan, helpers.transform_from_half(g, input, s, dim, norm, False))


# rules/ops/fourier.yaml: fft_hfftn
@converter(
    "fft_hfftn",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["aten.fft_hfftn"],
)
def convert_fft_hfftn(
    g: Builder,
    input: Tensor,
    s: Ints | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_from_half(input, s, dim, norm, False)
    return g.result(plan, helpers.transform_from_half(g, input, s, dim, norm, False))


# rules/ops/fourier.yaml: fft_ifft
@converter(
    "fft_ifft",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_ifft"],
)
def convert_fft_ifft(
    g: Builder, input: Tensor, n: int | None = None, dim: Dim = -1, norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # complex_transform(input, n, dim, norm, True)
    return g.result(plan, helpers.complex_transform(g, input, n, dim, norm, True))


# rules/ops/fourier.yaml: fft_ifft2
@converter(
    "fft_ifft2",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_ifft2"],
)
def convert_fft_ifft2(
    g: Builder, input: Tensor, s: Ints | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # complex_transform(input, s, dim, norm, True)
    return g.result(plan, helpers.complex_transform(g, input, s, dim, norm, True))


# rules/ops/fourier.yaml: fft_ifftn
@converter(
    "fft_ifftn",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_ifftn"],
)
def convert_fft_ifftn(
    g: Builder,
    input: Tensor,
    s: Ints | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # complex_transform(input, s, dim, norm, True)
    return g.result(plan, helpers.complex_transform(g, input, s, dim, norm, True))


# rules/ops/fourier.yaml: fft_ifftshift
@converter(
    "fft_ifftshift",
    ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW,
    binds=["aten.fft_ifftshift"],
)
def convert_fft_ifftshift(g: Builder, input: Tensor, dim: Dims | None = None) -> Results:
    plan = g.plan(ANY_COMPLEX64_IN_COMMON_FP16_FOLLOW, join(input))
    input = g.operands(plan, input)
    for at in static.axes(input, dim):
        # input = rolled(input, (input.shape[at] + 1) // 2, at)
        input = helpers.rolled(g, input, (input.shape[at] + 1) // 2, at)
    return g.result(plan, input)


# rules/ops/fourier.yaml: fft_ihfft
@converter(
    "fft_ihfft",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_ihfft"],
)
def convert_fft_ihfft(
    g: Builder, input: Tensor, n: int | None = None, dim: Dim = -1, norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_to_half(input, n, dim, norm, True)
    return g.result(plan, helpers.transform_to_half(g, input, n, dim, norm, True))


# rules/ops/fourier.yaml: fft_ihfft2
@converter(
    "fft_ihfft2",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_ihfft2"],
)
def convert_fft_ihfft2(
    g: Builder, input: Tensor, s: Ints | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_to_half(input, s, dim, norm, True)
    return g.result(plan, helpers.transform_to_half(g, input, s, dim, norm, True))


# rules/ops/fourier.yaml: fft_ihfftn
@converter(
    "fft_ihfftn",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_ihfftn"],
)
def convert_fft_ihfftn(
    g: Builder,
    input: Tensor,
    s: Ints | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_to_half(input, s, dim, norm, True)
    return g.result(plan, helpers.transform_to_half(g, input, s, dim, norm, True))


# rules/ops/fourier.yaml: fft_irfft
@converter(
    "fft_irfft",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["aten.fft_irfft"],
)
def convert_fft_irfft(
    g: Builder, input: Tensor, n: int | None = None, dim: Dim = -1, norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_from_half(input, n, dim, norm, True)
    return g.result(plan, helpers.transform_from_half(g, input, n, dim, norm, True))


# rules/ops/fourier.yaml: fft_irfft2
@converter(
    "fft_irfft2",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["aten.fft_irfft2"],
)
def convert_fft_irfft2(
    g: Builder, input: Tensor, s: Ints | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_from_half(input, s, dim, norm, True)
    return g.result(plan, helpers.transform_from_half(g, input, s, dim, norm, True))


# rules/ops/fourier.yaml: fft_irfftn
@converter(
    "fft_irfftn",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["aten.fft_irfftn"],
)
def convert_fft_irfftn(
    g: Builder,
    input: Tensor,
    s: Ints | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_from_half(input, s, dim, norm, True)
    return g.result(plan, helpers.transform_from_half(g, input, s, dim, norm, True))


# rules/ops/fourier.yaml: fft_rfft
@converter(
    "fft_rfft",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_rfft"],
)
def convert_fft_rfft(
    g: Builder, input: Tensor, n: int | None = None, dim: Dim = -1, norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_to_half(input, n, dim, norm, False)
    return g.result(plan, helpers.transform_to_half(g, input, n, dim, norm, False))


# rules/ops/fourier.yaml: fft_rfft2
@converter(
    "fft_rfft2",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_rfft2"],
)
def convert_fft_rfft2(
    g: Builder, input: Tensor, s: Ints | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_to_half(input, s, dim, norm, False)
    return g.result(plan, helpers.transform_to_half(g, input, s, dim, norm, False))


# rules/ops/fourier.yaml: fft_rfftfreq
@converter(
    "fft_rfftfreq",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["aten.fft_rfftfreq"],
)
def convert_fft_rfftfreq(
    g: Builder, n: int, d: float = 1.0, *, dtype: DType | None = None
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, dtype or join_or_float())
    # cast(iota(n // 2 + 1), float32) * (1 / (n * d))
    return g.result(plan, g.mul(g.cast(g.iota(n // 2 + 1), FLOAT32), 1 / (n * d)))


# rules/ops/fourier.yaml: fft_rfftn
@converter(
    "fft_rfftn",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.fft_rfftn"],
)
def convert_fft_rfftn(
    g: Builder,
    input: Tensor,
    s: Ints | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    input = g.operands(plan, input)
    # transform_to_half(input, s, dim, norm, False)
    return g.result(plan, helpers.transform_to_half(g, input, s, dim, norm, False))


# rules/ops/fourier.yaml: istft
@converter(
    "istft",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["torch.istft", "aten.istft"],
    raises=True,
)
def convert_istft(
    g: Builder,
    input: Typed[COMPLEX64],
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Typed[FLOAT32] | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: Literal[False] = False,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    if g.settings.check_values:
        # uncovered_samples(centred_window(window, win_length or n_fft, n_fft), input.shape[-1], hop_length or n_fft // 4, center, length)
        g.checks.raises(
            "RuntimeError",
            "the windows add up to zero at some sample",
            helpers.uncovered_samples(
                g,
                helpers.centred_window(g, window, win_length or n_fft, n_fft),
                input.shape[-1],
                hop_length or n_fft // 4,
                center,
                length,
            ),
        )
    # frames = from_half_spectrum(moved(input, [-1], [-2]), -1, n_fft, True, 'ortho' if normalized else None)
    frames = helpers.from_half_spectrum(
        g, helpers.moved(g, input, [-1], [-2]), -1, n_fft, True, "ortho" if normalized else None
    )
    # from_frames(frames, centred_window(window, win_length or n_fft, n_fft), hop_length or n_fft // 4, center, length)
    return g.result(
        plan,
        helpers.from_frames(
            g,
            frames,
            helpers.centred_window(g, window, win_length or n_fft, n_fft),
            hop_length or n_fft // 4,
            center,
            length,
        ),
    )


# rules/ops/fourier.yaml: istft.complex
@converter(
    "istft.complex",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["torch.istft", "aten.istft"],
    raises=True,
)
def convert_istft_complex(
    g: Builder,
    input: Typed[COMPLEX64],
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Like | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: Literal[True] = True,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    if g.settings.check_values:
        # uncovered_samples(cast(centred_window(window, win_length or n_fft, n_fft), float32), input.shape[-1], hop_length or n_fft // 4, center, length)
        g.checks.raises(
            "RuntimeError",
            "the windows add up to zero at some sample",
            helpers.uncovered_samples(
                g,
                g.cast(helpers.centred_window(g, window, win_length or n_fft, n_fft), FLOAT32),
                input.shape[-1],
                hop_length or n_fft // 4,
                center,
                length,
            ),
        )
    # weights = centred_window(window, win_length or n_fft, n_fft)
    weights = helpers.centred_window(g, window, win_length or n_fft, n_fft)
    static.require(weights.dtype == FLOAT32, "its rule does not cover a complex window")
    # frames = transformed_along(moved(input, [-1], [-2]), -1, n_fft, True, 'ortho' if normalized else None)
    frames = helpers.transformed_along(
        g, helpers.moved(g, input, [-1], [-2]), -1, n_fft, True, "ortho" if normalized else None
    )
    # real, imaginary = [from_frames(part, cast(weights, float32), hop_length or n_fft // 4, center, length) for part in parts_of(frames)]
    real, imaginary = [
        helpers.from_frames(
            g, part, g.cast(weights, FLOAT32), hop_length or n_fft // 4, center, length
        )
        for part in helpers.parts_of(g, frames)
    ]
    # paired(real, imaginary)
    return g.result(plan, g.paired(real, imaginary))


# rules/ops/fourier.yaml: stft
@converter(
    "stft",
    COMPLEX64_IN_COMMON_FP16_FLOAT,
    binds=["aten.stft"],
)
def convert_stft(
    g: Builder,
    input: Like,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Like | None = None,
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: Literal[True, None] = None,
    align_to_window: Literal[False, None] = None,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_FP16_FLOAT, COMPLEX64)
    # short_time_spectra(input, n_fft, hop_length, win_length, window, normalized, onesided)
    return g.result(
        plan,
        helpers.short_time_spectra(
            g, input, n_fft, hop_length, win_length, window, normalized, onesided
        ),
    )


# rules/ops/fourier.yaml: stft.pairs
@converter(
    "stft.pairs",
    COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT,
    binds=["aten.stft"],
)
def convert_stft_pairs(
    g: Builder,
    input: Like,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Like | None = None,
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: Literal[False] = False,
    align_to_window: Literal[False, None] = None,
) -> Results:
    plan = g.plan(COMPLEX64_IN_COMMON_TO_FLOAT32_FP16_FLOAT, COMPLEX64)
    # z = short_time_spectra(input, n_fft, hop_length, win_length, window, normalized, onesided)
    z = helpers.short_time_spectra(
        g, input, n_fft, hop_length, win_length, window, normalized, onesided
    )
    # concat([part[..., None] for part in parts_of(z)], -1)
    return g.result(
        plan, g.concat([g.getitem(part, (..., None)) for part in helpers.parts_of(g, z)], -1)
    )
