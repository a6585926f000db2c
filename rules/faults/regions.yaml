# Faults within loops and branches. `trtrules probe --faults` runs each sample on a GPU.
format: 1

dynamic_product_in_branch:
  what: A branch with a matrix product or a convolution of a dynamic size mostly fails to run, and may give other values.
  instead: Both sides are computed, and one is selected. **A branch with a `while_loop`, which may never end, remains exposed.**
  samples:
    - run: |
        one, other = entered(reduce_sum(x, [0, 1]) > 0, [x, x])
        branched(one, [one @ first], [other @ second])
      x: {shape: [3, 64], up_to: [7, 64]}
      first: {shape: [64, 64], weight: true}
      second: {shape: [64, 64], weight: true}
      values: tame
      tf32: true
      compare: roughly

short_loop_skips_padding:
  what: >
    A loop of a dynamic length takes four steps at a time, and then the rest. A computed tensor from outside that
    needs padding for a product is padded only in the first part, so a loop of under four steps reads memory that nothing wrote.
  instead: Such a loop takes at least four steps, and the spare ones change nothing. **One with a `while_loop` within remains exposed.**
  samples:
    - run: |
        step = step_of(pad(xs, [0, 0, 0], [spare_steps(xs.shape[0]), 0, 0], 0))
        states = carried(step, [first])
        narrow(looped(states, [tanh(outer @ (states[0] + step))])[0], 0, 0, xs.shape[0])
      xs: {shape: [3, 5, 7], up_to: [6, 5, 7]}
      first: [5, 7]
      outer: [5, 5]
      values: unit
      tf32: true
      compare: roughly
