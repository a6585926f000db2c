# What an op can get in place of its usual form, where an engine is wrong, too far off, or does not build or run.
# `tune` tries those that have `tunes`, in that order.
# For a mend they are tried in this order, the cheapest first.
# A rewrite with `alternative: NAME` applies only to ops that get it.
format: 1

one_stream:
  does: the engine runs its kernels one after another
  first_for: [race]
  tunes: 3
  whole: true

general_kernels:
  does: the engine compiles no kernels for single shapes
  only_for: [specialised, race]
  whole: true
  unless: single_engine  # a plain engine's runtime decides that

unpacked:
  does: padded places are computed too

fusion_barrier:
  does: a barrier keeps it out of a product's kernel
  barrier: fusion

indexing_barrier:
  does: a gather keeps TensorRT from merging its indices
  barrier: indexing

rounded_operands:
  does: its operands are rounded to TF32 beforehand
  first_for: [rounding]

float32:
  does: it is computed in float32
  first_for: [overflow, rounding]

exact:
  does: it is computed in float32, with no TF32
  first_for: [rounding]
  includes: [float32]

other_spelling:
  does: it is made of simpler layers
  tunes: 4

other_default:
  does: its rewrites for speed are turned off, or those of another TensorRT on
  tunes: 2

storing_barrier:
  does: its tensors are written to memory
  barrier: recomputation

cut:
  does: a new engine begins after it
  divides: true
  unless: single_engine
  most_ops: 24

pytorch:
  does: it runs in PyTorch
  divides: true
  needs: fallback
  tunes: 1
