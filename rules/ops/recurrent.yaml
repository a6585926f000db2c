# The samples' recurrent weights are below 1: larger ones amplify each rounding at every step.
format: 1

lstm:
  sig: "(input: Tensor, hx: Tensors, params: Tensors, has_biases: bool, num_layers: int, dropout: float, train: bool,
         bidirectional: bool, batch_first: bool)"
  binds: [torch, torch._VF.lstm, aten]
  promote: reduce
  dtypes: [float]
  emit: recurred('lstm', input, hx, params, num_layers, train and dropout > 0, bidirectional, batch_first)
  values: {input: tame, hx: tame, params: unit}
  samples:
    - {input: [6, 5, 3], hx: [[2, 5, 2], [2, 5, 4]], params: [[16, 3], [16, 2], [2, 4], [16, 2], [16, 2], [2, 4]],
       has_biases: false, num_layers: 2, dropout: 0.5, train: false, bidirectional: false,
       batch_first: false, dtypes: [float32]}

lstm_cell:
  sig: "(input: Tensor, hx: Tensors, w_ih: Tensor, w_hh: Tensor, b_ih: Tensor = None, b_hh: Tensor = None)"
  binds: [torch, torch._VF.lstm_cell, aten]
  promote: reduce
  dtypes: [float]
  emit: cell_step('lstm', projected(input, w_ih, b_ih), hx, w_hh, b_hh)
  values: tame
  samples:
    - {input: [2, 3], hx: [[2, 5], [2, 5]], w_ih: [20, 3], w_hh: [20, 5], b_ih: [20], b_hh: [20], dtypes: [float32]}

gru:
  sig: "(input: Tensor, hx: Tensor, params: Tensors, has_biases: bool, num_layers: int, dropout: float, train: bool,
         bidirectional: bool, batch_first: bool)"
  binds: [torch, torch._VF.gru, aten]
  promote: reduce
  dtypes: [float]
  emit: recurred('gru', input, [hx], params, num_layers, train and dropout > 0, bidirectional, batch_first)
  values: {input: tame, hx: tame, params: unit}
  samples:
    - {input: [5, 7, 3], hx: [2, 5, 4], params: [[12, 3], [12, 4], [12], [12], [12, 3], [12, 4], [12], [12]],
       has_biases: true, num_layers: 1, dropout: 0.0, train: false, bidirectional: true,
       batch_first: true, dtypes: [float32]}

gru_cell:
  sig: "(input: Tensor, hx: Tensor, w_ih: Tensor, w_hh: Tensor, b_ih: Tensor = None, b_hh: Tensor = None)"
  binds: [torch, torch._VF.gru_cell, aten]
  promote: reduce
  dtypes: [float]
  emit: cell_step('gru', projected(input, w_ih, b_ih), [hx], w_hh, b_hh)[0]
  values: tame
  samples: [{input: [2, 3], hx: [2, 5], w_ih: [15, 3], w_hh: [15, 5], b_ih: [15], b_hh: [15], dtypes: [float32]}]

rnn_tanh:
  sig: "(input: Tensor, hx: Tensor, params: Tensors, has_biases: bool, num_layers: int, dropout: float, train: bool,
         bidirectional: bool, batch_first: bool)"
  binds: [torch, torch._VF.rnn_tanh, aten]
  promote: reduce
  dtypes: [float]
  emit: recurred('tanh', input, [hx], params, num_layers, train and dropout > 0, bidirectional, batch_first)
  values: {input: tame, hx: tame, params: unit}
  samples:
    - {input: [5, 2, 3], hx: [1, 2, 4], params: [[4, 3], [4, 4]], has_biases: false, num_layers: 1, dropout: 0.0,
       train: false, bidirectional: false, batch_first: false, dtypes: [float32]}

rnn_tanh_cell:
  sig: "(input: Tensor, hx: Tensor, w_ih: Tensor, w_hh: Tensor, b_ih: Tensor = None, b_hh: Tensor = None)"
  binds: [torch, torch._VF.rnn_tanh_cell, aten]
  promote: reduce
  dtypes: [float]
  emit: cell_step('tanh', projected(input, w_ih, b_ih), [hx], w_hh, b_hh)[0]
  values: tame
  samples: [{input: [2, 3], hx: [2, 5], w_ih: [5, 3], w_hh: [5, 5], b_ih: [5], b_hh: [5], dtypes: [float32]}]

rnn_relu:
  sig: "(input: Tensor, hx: Tensor, params: Tensors, has_biases: bool, num_layers: int, dropout: float, train: bool,
         bidirectional: bool, batch_first: bool)"
  binds: [torch, torch._VF.rnn_relu, aten]
  promote: reduce
  dtypes: [float]
  emit: recurred('relu', input, [hx], params, num_layers, train and dropout > 0, bidirectional, batch_first)
  values: {input: tame, hx: tame, params: unit}
  samples:
    - {input: [5, 2, 3], hx: [1, 2, 4], params: [[4, 3], [4, 4]], has_biases: false, num_layers: 1, dropout: 0.0,
       train: false, bidirectional: false, batch_first: false, dtypes: [float32]}

rnn_relu_cell:
  sig: "(input: Tensor, hx: Tensor, w_ih: Tensor, w_hh: Tensor, b_ih: Tensor = None, b_hh: Tensor = None)"
  binds: [torch, torch._VF.rnn_relu_cell, aten]
  promote: reduce
  dtypes: [float]
  emit: cell_step('relu', projected(input, w_ih, b_ih), [hx], w_hh, b_hh)[0]
  values: tame
  samples: [{input: [2, 3], hx: [2, 5], w_ih: [5, 3], w_hh: [5, 5], b_ih: [5], b_hh: [5], dtypes: [float32]}]

# It stands in for the layers above when they are given a packed sequence, in its padded form.
packed_recurrent:
  sig: "(kind: str, input: Tensor, lengths: Index, hx: Tensors, params: Tensors, has_biases: bool,
         num_layers: int, bidirectional: bool)"
  binds: [trtrules.packed_recurrent]
  promote: reduce
  dtypes: [float]
  raises:
    - error: RuntimeError
      when: any_outside(lengths, 1, input.shape[0] + 1)
      says: a length is not between 1 and the number of steps
      bad: {lengths: 0}
    - error: RuntimeError
      when: lengths[1:] > lengths[:-1]
      says: the lengths are not in decreasing order; pass enforce_sorted=False
      bad: {lengths: 3}
  emit: |
    valid = iota(input.shape[0])[:, None] < lengths
    sequence, *finals = recurred_where(kind, input, valid, hx, params, num_layers, 1 + bidirectional)
    [select(valid[..., None], sequence, 0), *finals]
  values: {input: tame, hx: tame, params: unit}
  samples:
    - {kind: gru, input: [5, 3, 2], lengths: {data: [4, 2, 1]}, hx: [[2, 3, 4]],
       params: [[12, 2], [12, 4], [12, 2], [12, 4]], has_biases: false, num_layers: 1,
       bidirectional: true, dtypes: [float32]}
