# Faults within loops and branches. `trtrules probe --faults` runs each sample on a GPU.
format: 1

dynamic_product_in_branch:
  what: >-
    A branch with a matrix product or a convolution of a dynamic size mostly fails to run, and may give other values.
  instead: Both sides are computed, and one is selected. A `while_loop` on the other side takes no step.
  samples:
    - run: |
        taken = reduce_sum(x, [0, 1]) > 0
        made = select(taken, x @ first, x @ second)
        if not has_fault('dynamic_product_in_branch'):
          one, other = entered(taken, [x, x])
          made = branched(one, [one @ first], [other @ second])[0]
        made
      x: {shape: [3, 64], up_to: [7, 64]}
      first: {shape: [64, 64], weight: true}
      second: {shape: [64, 64], weight: true}
      values: tame
      tf32: true
      compare: roughly

short_loop_skips_padding:
  what: >
    A loop of a dynamic length takes up to eight steps at a time, and then the rest. A computed tensor from outside that
    needs padding for a product is padded only in the first part, so a shorter loop reads memory that nothing wrote.
  instead: Such a loop takes at least eight steps, and the spare ones change nothing.
  samples:
    - run: |
        # It is built for 9 steps, and with the largest xs it takes 3.
        length = 15 - xs.shape[0]
        step = step_of(pad(xs, [0, 0, 0], [length + spare_steps(length) - xs.shape[0], 0, 0], 0))
        states = carried(step, [first])
        narrow(looped(states, [tanh(outer @ (states[0] + step))])[0], 0, 0, length)
      xs: {shape: [6, 5, 7], up_to: [12, 5, 7]}
      first: [5, 7]
      outer: [5, 5]
      values: unit
      tf32: true
      compare: roughly

host_constants_overlap:
  what: >
    Under dynamic shapes, a loop's 0-dim counter is kept on the host, where its start can overwrite
    another constant, such as its step. The loop then never ends, or takes other steps.
  instead: A loop carries a 0-dim tensor with one axis.
  samples:
    # The second counter ends the loop in any case.
    - run: |
        count, guard, state = repeating([constant(0, float32), expand(constant(0, float32), [2]), x])
        going = logical_and(count < 3, reduce_sum(guard, [0]) < 20)
        repeated_while(going, [count, guard, state], [count + 1, guard + 1, state + x])[2]
      x: {shape: [3, 4], up_to: [7, 4]}
      values: tame

loop_oversteps:
  what: >
    A `while_loop` whose only work is to count, and to look up its condition by that count, takes two steps
    for each test. It stops a step late, or never.
  instead: A step changes the states only if the condition holds.
  samples:
    # The second condition ends the loop in any case.
    - run: |
        at = repeating([constant([0], int64)])[0]
        going = logical_and(take(x, at, 0) < 10, at < 7)
        repeated_while(reduce_sum(cast(logical_not(going), int32), [0]) < 1, [at], [at + 1])[0]
      x: {shape: [10], data: [1, 2, 3, 4, 10, 6, 7, 8, 9, 9]}
