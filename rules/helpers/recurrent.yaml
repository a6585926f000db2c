format: 1

# The next states, from the current ones and the input's share of the gates.
cell_step:
  sig: "(kind: Literal['lstm', 'gru', 'tanh', 'relu'], fed, states: Ts, weight, bias: T | None)"
  dtypes: [float]
  emit: |
    own, width = projected(states[0], weight, bias), states[-1].shape[-1]
    if kind == 'lstm':
      keep_new, keep_old, new, shown = [narrow(fed + own, -1, n * width, width) for n in range(4)]
      memory = sigmoid(keep_old) * states[1] + sigmoid(keep_new) * tanh(new)
      [sigmoid(shown) * tanh(memory), memory]
    elif kind == 'gru':
      reset, keep_old = [sigmoid(narrow(fed + own, -1, n * width, width)) for n in range(2)]
      new = tanh(narrow(fed, -1, 2 * width, width) + reset * narrow(own, -1, 2 * width, width))
      [new + keep_old * (states[0] - new)]
    else:
      [tanh(fed + own) if kind == 'tanh' else relu(fed + own)]

# One direction of one layer. Its weights are those for the input and for the state, then their
# biases if it has any, then an LSTM's projection if it has one.
swept:
  sig: "(kind: str, x, initial: Ts, weights: Ts, backward: bool)"
  dtypes: [float]
  emit: swept_where(kind, x, None, initial, weights, backward)

# The steps of x with their padding, so that a loop can take them, and which of them are valid.
padded_steps:
  private: true
  sig: "(x, valid: Mask | None)"
  dtypes: [float]
  emit: |
    length = x.shape[0]
    x = trimmed(untrimmed(x), [room(length), *x.shape[1:]])
    x, (iota(x.shape[0]) < length)[:, None] if valid is None else padding_filled(valid, [0], False)

# The same with `spare` more steps at the end, which are not valid.
with_spare_steps:
  private: true
  sig: "(x, valid: Mask | None, spare: int)"
  dtypes: [float]
  emit: |
    if valid is None:
      valid = (iota(x.shape[0] + spare) < x.shape[0])[:, None]
    else:
      valid = pad(cast(valid, int32), [0, 0], [spare, 0], 0) > 0
    pad(x, [0, 0, 0], [spare, 0, 0], 0), valid

# As `swept`, but a sequence keeps its states at the steps at which `valid` is false for it.
swept_where:
  sig: "(kind: str, x, valid: Mask | None, initial: Ts, weights: Ts, backward: bool)"
  dtypes: [float]
  emit: |
    length, is_projected = x.shape[0], len(weights) % 2 == 1
    input_bias, state_bias = weights[2:4] if len(weights) > 3 else [None, None]
    if is_counted(length):
      x, valid = padded_steps(x, valid)
    spare = 0 if is_built_in(weights) else spare_steps(x.shape[0])
    if not same(spare, 0):
      x, valid = with_spare_steps(x, valid, spare)
    # The input's share of the gates is one product for all steps. The loop runs over its rows.
    fed = step_of(projected(x[::-1] if backward else x, weights[0], input_bias))
    states = carried(fed, initial)
    updates = cell_step(kind, fed, states, weights[1], state_bias)
    if is_projected:
      updates = [projected(updates[0], weights[-1]), updates[1]]
    if valid is not None:
      is_valid = item_of(fed, valid[::-1] if backward else valid)[:, None]
      updates = [select(is_valid, update, state) for update, state in zip(updates, states)]
    sequence, *final = looped(states, updates)
    [narrow(sequence[::-1] if backward else sequence, 0, 0, length), *final]

# One layer, in one direction or in both. It gives its sequence, and then each kind of final state
# with the directions on its first axis. `initial` and `weights` have one share for each direction.
recurrent_layer:
  private: true
  sig: "(kind: str, x, valid: Mask | None, initial: Ts, weights: Ts, ways: int)"
  dtypes: [float]
  emit: |
    share = len(weights) // ways
    sweeps = [
      swept_where(kind, x, valid, [state[way] for state in initial], weights[way * share:(way + 1) * share], way == 1)
      for way in range(ways)
    ]
    finals = [concat([sweep[at + 1][None] for sweep in sweeps], 0) for at in range(len(initial))]
    [concat([sweep[0] for sweep in sweeps], 2), *finals]

# The last layer's sequence, and then each final state.
recurred:
  sig: "(kind: str, x, initial: Ts, weights: Ts, layers: int, drops: bool, bidirectional: bool, batch_first: bool)"
  dtypes: [float]
  emit: |
    require(not drops or layers == 1, "in training mode it drops elements at random; call .eval()")
    x = permute(x, [1, 0, 2]) if batch_first else x
    x, *finals = recurred_where(kind, x, None, initial, weights, layers, 1 + bidirectional)
    [permute(x, [1, 0, 2]) if batch_first else x, *finals]

recurred_where:
  sig: "(kind: str, x, valid: Mask | None, initial: Ts, weights: Ts, layers: int, ways: int)"
  dtypes: [float]
  emit: |
    share, finals = len(weights) // layers, [state[:0] for state in initial]
    for layer in range(layers):
      states = [state[layer * ways:(layer + 1) * ways] for state in initial]
      x, *ends = recurrent_layer(kind, x, valid, states, weights[layer * share:(layer + 1) * share], ways)
      finals = [concat([so_far, end], 0) for so_far, end in zip(finals, ends)]
    [x, *finals]
