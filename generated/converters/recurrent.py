# Written by `trtrules generate`. Do not edit.
from __future__ import annotations

from trtrules.generated import helpers
from trtrules.ir.builder import Builder
from trtrules.ir.registry import converter
from trtrules.ir.roles import Index, Results, Tensor, Tensors
from trtrules.promotion import join

from ..plans import FLOAT_IN_OPMATH_FP16_FLOAT


# rules/ops/recurrent.yaml: gru
@converter(
    "gru",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.gru", "torch._VF.gru", "aten.gru"],
    multiplies=True,
)
def convert_gru(
    g: Builder,
    input: Tensor,
    hx: Tensor,
    params: Tensors,
    has_biases: bool,
    num_layers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batch_first: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, params))
    input, hx, params = g.operands(plan, input, hx, params)
    # recurred('gru', input, [hx], params, num_layers, train and dropout > 0, bidirectional, batch_first)
    return g.result(
        plan,
        helpers.recurred(
            g,
            "gru",
            input,
            [hx],
            params,
            num_layers,
            train and dropout > 0,
            bidirectional,
            batch_first,
        ),
    )


# rules/ops/recurrent.yaml: gru_cell
@converter(
    "gru_cell",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.gru_cell", "torch._VF.gru_cell", "aten.gru_cell"],
    multiplies=True,
)
def convert_gru_cell(
    g: Builder,
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, w_ih, w_hh, b_ih, b_hh))
    input, hx, w_ih, w_hh, b_ih, b_hh = g.operands(plan, input, hx, w_ih, w_hh, b_ih, b_hh)
    # cell_step('gru', projected(input, w_ih, b_ih), [hx], w_hh, b_hh)[0]
    return g.result(
        plan,
        helpers.cell_step(g, "gru", helpers.projected(g, input, w_ih, b_ih), [hx], w_hh, b_hh)[0],
    )


# rules/ops/recurrent.yaml: lstm
@converter(
    "lstm",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.lstm", "torch._VF.lstm", "aten.lstm"],
    multiplies=True,
)
def convert_lstm(
    g: Builder,
    input: Tensor,
    hx: Tensors,
    params: Tensors,
    has_biases: bool,
    num_layers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batch_first: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, params))
    input, hx, params = g.operands(plan, input, hx, params)
    # recurred('lstm', input, hx, params, num_layers, train and dropout > 0, bidirectional, batch_first)
    return g.result(
        plan,
        helpers.recurred(
            g,
            "lstm",
            input,
            hx,
            params,
            num_layers,
            train and dropout > 0,
            bidirectional,
            batch_first,
        ),
    )


# rules/ops/recurrent.yaml: lstm_cell
@converter(
    "lstm_cell",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.lstm_cell", "torch._VF.lstm_cell", "aten.lstm_cell"],
    multiplies=True,
)
def convert_lstm_cell(
    g: Builder,
    input: Tensor,
    hx: Tensors,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, w_ih, w_hh, b_ih, b_hh))
    input, hx, w_ih, w_hh, b_ih, b_hh = g.operands(plan, input, hx, w_ih, w_hh, b_ih, b_hh)
    # cell_step('lstm', projected(input, w_ih, b_ih), hx, w_hh, b_hh)
    return g.result(
        plan, helpers.cell_step(g, "lstm", helpers.projected(g, input, w_ih, b_ih), hx, w_hh, b_hh)
    )


# rules/ops/recurrent.yaml: packed_recurrent
@converter(
    "packed_recurrent",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["trtrules.packed_recurrent"],
    raises=True,
    multiplies=True,
)
def convert_packed_recurrent(
    g: Builder,
    kind: str,
    input: Tensor,
    lengths: Index,
    hx: Tensors,
    params: Tensors,
    has_biases: bool,
    num_layers: int,
    bidirectional: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, params))
    input, hx, params = g.operands(plan, input, hx, params)
    if g.settings.check_values:
        # any_outside(lengths, 1, input.shape[0] + 1)
        g.checks.raises(
            "RuntimeError",
            "a length is not between 1 and the number of steps",
            g.any_outside(lengths, 1, input.shape[0] + 1),
        )
        # lengths[1:] > lengths[:-1]
        g.checks.raises(
            "RuntimeError",
            "the lengths are not in decreasing order; pass enforce_sorted=False",
            g.greater(g.getitem(lengths, slice(1, None)), g.getitem(lengths, slice(None, -1))),
        )
    # valid = iota(input.shape[0])[:, None] < lengths
    valid = g.less(g.getitem(g.iota(input.shape[0]), (slice(None, None), None)), lengths)
    # sequence, *finals = recurred_where(kind, input, valid, hx, params, num_layers, 1 + bidirectional)
    sequence, *finals = helpers.recurred_where(
        g, kind, input, valid, hx, params, num_layers, 1 + bidirectional
    )
    # [select(valid[..., None], sequence, 0), *finals]
    return g.result(plan, [g.select(g.getitem(valid, (..., None)), sequence, 0), *finals])


# rules/ops/recurrent.yaml: rnn_relu
@converter(
    "rnn_relu",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.rnn_relu", "torch._VF.rnn_relu", "aten.rnn_relu"],
    multiplies=True,
)
def convert_rnn_relu(
    g: Builder,
    input: Tensor,
    hx: Tensor,
    params: Tensors,
    has_biases: bool,
    num_layers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batch_first: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, params))
    input, hx, params = g.operands(plan, input, hx, params)
    # recurred('relu', input, [hx], params, num_layers, train and dropout > 0, bidirectional, batch_first)
    return g.result(
        plan,
        helpers.recurred(
            g,
            "relu",
            input,
            [hx],
            params,
            num_layers,
            train and dropout > 0,
            bidirectional,
            batch_first,
        ),
    )


# rules/ops/recurrent.yaml: rnn_relu_cell
@converter(
    "rnn_relu_cell",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.rnn_relu_cell", "torch._VF.rnn_relu_cell", "aten.rnn_relu_cell"],
    multiplies=True,
)
def convert_rnn_relu_cell(
    g: Builder,
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, w_ih, w_hh, b_ih, b_hh))
    input, hx, w_ih, w_hh, b_ih, b_hh = g.operands(plan, input, hx, w_ih, w_hh, b_ih, b_hh)
    # cell_step('relu', projected(input, w_ih, b_ih), [hx], w_hh, b_hh)[0]
    return g.result(
        plan,
        helpers.cell_step(g, "relu", helpers.projected(g, input, w_ih, b_ih), [hx], w_hh, b_hh)[0],
    )


# rules/ops/recurrent.yaml: rnn_tanh
@converter(
    "rnn_tanh",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.rnn_tanh", "torch._VF.rnn_tanh", "aten.rnn_tanh"],
    multiplies=True,
)
def convert_rnn_tanh(
    g: Builder,
    input: Tensor,
    hx: Tensor,
    params: Tensors,
    has_biases: bool,
    num_layers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batch_first: bool,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, params))
    input, hx, params = g.operands(plan, input, hx, params)
    # recurred('tanh', input, [hx], params, num_layers, train and dropout > 0, bidirectional, batch_first)
    return g.result(
        plan,
        helpers.recurred(
            g,
            "tanh",
            input,
            [hx],
            params,
            num_layers,
            train and dropout > 0,
            bidirectional,
            batch_first,
        ),
    )


# rules/ops/recurrent.yaml: rnn_tanh_cell
@converter(
    "rnn_tanh_cell",
    FLOAT_IN_OPMATH_FP16_FLOAT,
    binds=["torch.rnn_tanh_cell", "torch._VF.rnn_tanh_cell", "aten.rnn_tanh_cell"],
    multiplies=True,
)
def convert_rnn_tanh_cell(
    g: Builder,
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Results:
    plan = g.plan(FLOAT_IN_OPMATH_FP16_FLOAT, join(input, hx, w_ih, w_hh, b_ih, b_hh))
    input, hx, w_ih, w_hh, b_ih, b_hh = g.operands(plan, input, hx, w_ih, w_hh, b_ih, b_hh)
    # cell_step('tanh', projected(input, w_ih, b_ih), [hx], w_hh, b_hh)[0]
    return g.result(
        plan,
        helpers.cell_step(g, "tanh", helpers.projected(g, input, w_ih, b_ih), [hx], w_hh, b_hh)[0],
    )
