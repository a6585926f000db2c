# What the tracing code must know of an op besides its rule. This file is the only list of traits.
#
# Most traits are lists of op names, in which * stands for any text. The last ones are lists of formulas:
#   ops:     the ops that the formula is for
#   sig:     its parameters, as Python writes them
#   raises:  the conditions under which it raises, in the order in which they are tested
#   let:     names for parts of its result
#   gives:   its result
# A formula is a Python expression that runs in PyTorch, and not in an engine. It can use torch, math and itertools.
format: 1

# Python functions that really run on the index of a loop's step, so that the model can read the result.
runs_on_indices:
  [__getitem__, squeeze, item, tolist, __int__, __index__, __bool__, __format__, __repr__,
   eq, ne, lt, le, gt, ge, __eq__, __ne__, __lt__, __le__, __gt__, __ge__,
   add, sub, mul, remainder, __mod__, __floordiv__, __rsub__, __rmul__, __radd__]

# Python functions that give a tensor's values as something other than a tensor.
gives_values: [item, tolist, numpy, __array__, __bool__, __int__, __float__, __index__, __complex__, __contains__,
               __format__, __repr__, is_nonzero, equal, allclose]

# They hand a tensor's value to Python, where an engine would freeze it.
reads_value: [aten.item, aten._local_scalar_dense, aten.is_nonzero, aten.equal]

# They only raise: unless their operand is true, or unless a solver's status is all zeros.
asserts: [aten._assert_async, aten._functional_assert_async]
asserts_no_info: [aten._linalg_check_errors]

# Their results depend on strides, which an engine does not model.
addresses_memory: [aten.as_strided*, aten.resize*]

# Left to PyTorch, they are fastest on images whose channels are last in memory.
likes_channels_last: [aten.conv2d, aten.convolution, aten.conv_transpose2d]

# Left to PyTorch, they are called at each call: their libraries work on the host too, where no CUDA graph sees it.
works_on_host: [aten.*linalg*, aten.*fft*, aten.*stft, aten.cholesky*, aten.*lu_solve, aten.lu_*, aten._lu_*, aten.svd,
                aten.qr, aten.geqrf, aten.or?qr, aten.triangular_solve, aten.*inverse, aten.det, aten.*logdet,
                aten.matrix_*, aten.nuclear_norm, aten.*ctc_loss*, aten._print, aten.*sparse*]

# They launch a kernel whose writes are unknown.
launches_kernel: [torch.triton_kernel_wrapper*]

# They open a vmap. Tracing the graph again turns it into plain ops on whole batches.
maps_over_batch: [torch._add_batch_dim, torch._vmap_increment_nesting]

# With these three, two graphs that differ only in layout are shown to be equal.
keeps_values: [aten.alias, aten.clone, aten.contiguous, aten.detach, aten.detach_, aten.lift_fresh_copy]
slices: [aten.slice]
reshapes: [aten._unsafe_view, aten.reshape, aten.view]

# They give their second operand, in the shape and dtype of the first.
copies_into: [aten.copy, aten.copy_]

# They give uninitialized memory. Reference runs zero it, so that two runs agree.
leaves_unwritten: [aten.empty*, aten.new_empty*]

# In float16 on most CPUs they take 10 to 70 times as long. Reference runs there compute in float32, and round.
slow_in_float16_on_cpu: [aten.convolution.default, aten.mm.default, aten.addmm.default, aten.bmm.default]

# With these two, a later call is shown to compute what the first one did. The first use only a
# tensor's shape, dtype or device. The others give the same result after their table has grown.
ignores_values: [aten.new_*, aten.empty_like, aten.full_like, aten.ones_like, aten.zeros_like]
looks_up: [aten.embedding, aten.index_select]

# They write to their first operand without reading it.
overwrites: [aten.copy_]

# After a device-side assert the process cannot use the GPU, so these are tried on the CPU first, as is
# any op that takes indices.
asserts_on_cuda:
  - aten._assert_async
  - aten._functional_assert_async
  - aten.bernoulli*
  - aten.binary_cross_entropy
  - aten.binomial
  - aten.masked_scatter*
  - aten.multinomial
  - aten.normal
  - aten.poisson

# Their fused CUDA kernels can crash on a mask of other sizes than the model would make.
trusts_masks: [aten.scaled_dot_product_attention]

# On an empty complex tensor, CUDA and the CPU differ, so these are not folded.
differs_when_empty: [aten.mean]

# Python functions on some of whose calls export fails before torch 2.11. The refusal says so.
needs_newer_export: [bucketize, split]
# Those on which it fails for a position that only a call knows.
takes_positions: [__getitem__, __setitem__, narrow, select, select_scatter]

# Functions whose kernels for export, in torch 2.11, look for a shortcut such as an exponent of 1.
# The result's shape is the same without it.
tests_its_number: [pow, pow_, __pow__, __ipow__, __rpow__]

# Entries in which, since torch 2.15, a number beyond an integer dtype counts as its nearest end. Elsewhere it wraps.
saturates_numbers: [clamp, clamp_min, clamp_max, hardtanh]

# Entries that raise for a number beyond their integer dtype, unless they saturate it.
refuses_overflow: [full, full_like, new_full, scalar_tensor, fill, masked_fill, index_fill, where,
  clamp, clamp_min, clamp_max, hardtanh]
# Of those, all but these also raise for a finite number beyond their float dtype.
rounds_to_infinity: [scalar_tensor, where]

# They give a tensor like their first and a mask. PyTorch cannot trace them, so Dynamo would leave
# a whole loop around one to PyTorch.
traced_as_masked:
  - aten.fake_quantize_per_tensor_affine_cachemask.default
  - aten._fake_quantize_per_tensor_affine_cachemask_tensor_qparams.default
  - aten.fake_quantize_per_channel_affine_cachemask.default

# Rewrites that give a product exact float32, at several times the cost. A model with many is told so.
slow_exact_rewrites: [exact_product, exact_large_product, exact_convolution]

# They give a tensor another dtype, if it has another.
sets_dtype: [aten.to, aten.type_as, aten._to_copy]

# Functions that run autograd, also within torch.func.grad.
takes_gradients: [grad]

# These three name arguments, and not ops, so that they also hold for the ops of a rule pack.
# Positions in a tensor. An op with `open_ties`, one of these and one result is a scatter.
index_arguments: [index, indices]
# If one is set, a scatter combines its writes to one element, so their order does not matter.
combining_arguments: [accumulate, reduce]
# If one is 0 or false, a random op such as dropout draws nothing.
draw_switches: [train, training, dropout, dropout_p]

# The operands that an op writes though its schema does not say so. The formula gets all arguments by name.
undeclared_writes:
  - ops: ["*_norm", aten._batch_norm_impl_index, aten.batch_norm_*_stats*]
    sig: running_mean=None, running_var=None, training=True, use_input_stats=True, **_
    gives: "[running_mean, running_var] if training and use_input_stats else []"

# A bound on what an op holds on the way to its result, by which it may be kept out of float16.
inner_peak:
  - ops: [aten.scaled_dot_product_attention]
    sig: query, key, *_, scale=None, **__
    let:
      lengths: "[x.float().norm(dim=-1).max() if x.numel() else 0 for x in (query, key)]"
    gives: math.prod(lengths) * (query.shape[-1] ** -0.5 if scale is None else scale)

# The shape of a tensor that would take as long to compute as the op, where that is far more than its result.
work_shape:
  - ops: [torchvision.nms, trtrules.batched_nms]
    sig: boxes, *_, **__
    gives: "[boxes.shape[0], boxes.shape[0] // 8]"

# Bad operands that the CPU's kernel does not catch, and on which CUDA's asserts or reads out of bounds.
operand_checks:
  - ops: [aten.embedding_bag, aten._embedding_bag, aten._embedding_bag_forward_only]
    sig: table, indices, offsets, *_
    raises:
      - error: IndexError
        when: ((indices < 0) | (indices >= len(table))).any()
        says: an index is beyond the table
      - error: IndexError
        when: offsets.numel() and (offsets[0] != 0 or offsets[-1] > indices.numel())
        says: the offsets do not lie within the indices
      - error: IndexError
        when: (offsets.diff() < 0).any()
        says: the offsets are not in order
  - ops: [aten.repeat_interleave] # given output_size, torch 2.11's threads on the CPU write out of bounds
    sig: first, repeats=None, *_
    raises:
      - error: ValueError
        when: (torch.as_tensor(first if repeats is None else repeats) < 0).any()
        says: repeats can not be negative
  - ops: [torchvision.roi_align, torchvision.roi_pool, torchvision.ps_roi_align, torchvision.ps_roi_pool]
    sig: images, boxes, *_
    raises:
      - error: IndexError
        when: not (((boxes[:, 0] >= 0) & (boxes[:, 0] < len(images))).all() and (boxes.abs() <= 2**15).all())
        says: a box lies in none of the images

# Ops that give vectors, whose signs PyTorch leaves open, and their directions too where values repeat. The formula gets
# the result, and then the arguments. It gives the sorted values, and views with the vectors as columns.
open_bases:
  - ops: [aten.linalg_eigh, torch.linalg.eigh]
    sig: result, *_, **__
    gives: result[0], [result[1]]
  - ops: [aten.linalg_svd, torch.linalg.svd]
    sig: result, *_, **__
    gives: result[1], [result[0], result[2].mT]
  - ops: [aten.svd, torch.svd, torch.Tensor.svd]
    sig: result, input, some=True, compute_uv=True
    gives: result[1], [result[0], result[2]] if compute_uv else []

# Functions whose kernels leave elements unset in some older releases (pytorch/pytorch#187761). The formula gets the
# result, and then the arguments. It gives what the other releases do.
older_unset_results:
  - ops: ["torch.special.*_polynomial_*", "aten.special_*_polynomial_*"]
    sig: result, x, n
    gives: result.masked_fill((result.new_zeros(()) + x).isnan() & (result.new_zeros(()) + n >= 2), math.nan)

# Conditions on sizes that a Python function's kernel tests, and for which export records no guard.
# The formula gets the result, and then the arguments.
size_guards:
  - ops: [conv1d, conv2d, conv3d]
    sig: result, input, weight, *_, **__
    gives: "[size > 0 for size in result.shape[2 - weight.ndim:]]"  # the spatial axes; there may be no batch
  - ops: [interpolate]
    sig: result, input, *_, **__
    gives: "[size > 0 for size in (*input.shape[1:], *result.shape[2:])]"
  - ops: [grid_sample, grid_sampler, grid_sampler_2d, grid_sampler_3d]
    sig: result, input, *_, **__
    gives: "[size > 0 for size in input.shape[2:]]"
  # A pool to one element is a mean, which takes an empty axis too.
  - ops: [adaptive_avg_pool1d]
    sig: result, input, *_, **__
    gives: "[(input.shape[-1] > 0) | (result.shape[-1] == 1)]"
  - ops: [adaptive_avg_pool2d]
    sig: result, input, *_, **__
    gives: "[(size > 0) | (math.prod(result.shape[-2:]) == 1) for size in input.shape[-2:]]"
  - ops: [adaptive_avg_pool3d]
    sig: result, input, *_, **__
    gives: "[(size > 0) | (math.prod(result.shape[-3:]) == 1) for size in input.shape[1:]]"
  - ops: [conv_transpose1d, conv_transpose2d, conv_transpose3d]
    sig: result, *_, **__
    gives: "[size >= 0 for size in result.shape]"
  # A constant pad crops first, so the other end's padding cannot make up for a crop. A circular one wraps once.
  - ops: [pad, constant_pad_nd]
    sig: result, input, pad, mode='constant', *_, **__
    gives: >
      [input.shape[-1 - at // 2] + count >= 0 for at, count in enumerate(pad)
       if mode not in ('reflect', 'replicate', 'circular') and not (type(pad[at ^ 1]) is int and pad[at ^ 1] <= 0)]
      + [input.shape[-1 - at // 2] >= count for at, count in enumerate(pad) if mode == 'circular']
  # `training` is the only bool, and its place differs among the overloads.
  - ops: [native_batch_norm, _native_batch_norm_legit, _native_batch_norm_legit_functional]
    sig: result, input, *args, training=False, **__
    gives: "[size > 0 for size in input.shape if training or any(each is True for each in args)]"
  # Slices are compared along `dim`, and only that axis may be empty.
  - ops: [unique_consecutive]
    sig: result, input, return_inverse=False, return_counts=False, dim=None
    gives: "[size > 0 for at, size in enumerate(input.shape) if dim is not None and at != dim % input.ndim]"
  - ops: [histogram]
    sig: result, *_, **__
    gives: "[result[0].shape[0] > 0]"
  - ops: [select, select_copy]
    sig: result, input, dim, index
    gives: "[-input.shape[dim] <= index, index < input.shape[dim]]"
  - ops: [select_scatter]
    sig: result, input, src, *args, **kwargs
    gives: "[a == b for a, b in zip(torch.ops.aten.select(input, *args, **kwargs).shape, src.shape)]"
  - ops: [slice_scatter]
    sig: result, input, src, *args, **kwargs
    gives: "[a == b for a, b in zip(torch.ops.aten.slice(input, *args, **kwargs).shape, src.shape)]"
  - ops: [diagonal_scatter]
    sig: result, input, src, *args, **kwargs
    gives: "[a == b for a, b in zip(torch.ops.aten.diagonal(input, *args, **kwargs).shape, src.shape)]"
  # The CPU's fused kernel does not test this either, and reads past the shorter of the two.
  - ops: [scaled_dot_product_attention]
    sig: result, query, key, value, *_, **__
    gives: "[key.shape[-2] == value.shape[-2]]"
  - ops: [lu_unpack]
    sig: result, LU_data, LU_pivots, *_, **__
    gives: >
      [LU_pivots.ndim == LU_data.ndim - 1]
      + [a == b for a, b in zip(LU_pivots.shape, [*LU_data.shape[:-2], torch.sym_min(*LU_data.shape[-2:])])]

# Whether a call of a Python function compares sizes only to pick a kernel or a layout, which needs no guard.
# The formula gets the positional arguments.
picks_layout:
  - ops: [contiguous, adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d]
    sig: "*_"
    gives: "True"
  # Dynamic channels must still be compared with the weight's.
  - ops: [linear, conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, conv_transpose3d]
    sig: input=None, weight=None, *_
    gives: >
      weight is not None and 1 < weight.ndim <= input.ndim + 1
      and all(type(size) is int for size in (input.shape[1 - weight.ndim], *weight.shape))

# What runs in place of a function in a model that takes gradients, where PyTorch would pick a fused kernel.
differentiable_calls:
  - ops: [scaled_dot_product_attention]
    sig: query, key, value, attn_mask=None, *args, **kwargs
    let:
      is_bool: attn_mask is not None and attn_mask.dtype == torch.bool
      bias: torch.where(attn_mask, 0, -math.inf).to(query.dtype) if is_bool else attn_mask
    gives: torch.ops.aten._scaled_dot_product_attention_math(query, key, value, bias, *args, **kwargs)[0]

# Functions that give a Python bool. The formula gives a tensor with that truth, which is traced both ways.
truths:
  - ops: [__bool__, is_nonzero]
    sig: input
    gives: input
  - ops: [equal]
    sig: input, other
    gives: input.shape == other.shape and (input == other).all()
  - ops: [allclose]
    sig: "*args, **kwargs"
    gives: torch.isclose(*args, **kwargs).all()

# What runs under export in place of a Python function. The formula gets that function, and then its arguments.
traced_calls:
  # Export takes the result for no longer than the input, though the mask may broadcast that.
  - ops: [masked_select]
    sig: function, input, mask, **kwargs
    gives: function(*torch.broadcast_tensors(input, mask), **kwargs)
  # Export takes this copy for its operand, which in a loaded program is a view.
  - ops: [lift_fresh_copy.default]
    sig: function, input
    gives: input.clone()
  # Export would fix a traced number here.
  - ops: [as_tensor]
    sig: function, data, dtype=None, device=None
    gives: >-
      (torch.tensor if isinstance(data, torch.SymInt | torch.SymFloat) else function)(data, dtype=dtype, device=device)
  # It reads only the tensor's memory, whose order an engine knows once the axes are in that order.
  - ops: [as_strided]
    sig: function, input, *args, **kwargs
    let:
      strides: "[n if type(n) is int else n.node.hint or math.inf for n in input.stride()]"
      order: "sorted(range(input.ndim), key=strides.__getitem__, reverse=True)"
    gives: function(input.permute(order), *args, **kwargs)
  - ops: [_shape_as_tensor]
    sig: function, input
    gives: torch.tensor(input.shape, dtype=torch.int64, device="cpu")
  # So that one rule takes lengths of either kind.
  - ops: [ctc_loss]
    sig: function, log_probs, targets, input_lengths, target_lengths, *args, **kwargs
    let:
      given: input_lengths, target_lengths
      lengths: "[n if torch.is_tensor(n) else torch.tensor(n, dtype=torch.int64, device='cpu') for n in given]"
    gives: function(log_probs, targets, *lengths, *args, **kwargs)
  # Export lets the other operands promote the result, and eager PyTorch does not. Autocast widens them all.
  - ops: [binary_cross_entropy, soft_margin_loss]
    sig: function, input, *args, **kwargs
    let:
      loss: function(input, *args, **kwargs)
    gives: loss if torch.is_autocast_enabled(input.device.type) else loss.to(input.dtype)
  # Its kernel counts a negative index from the end, and its decomposition takes it for 0.
  - ops: [_unsafe_masked_index, _unsafe_masked_index.default]
    sig: function, self, mask, indices, fill
    let:
      wrapped: "[at if at is None else torch.where(at < 0, at + n, at) for at, n in zip(indices, self.shape)]"
    gives: function(self, mask, wrapped, fill)
  # Its kernel does not write a traced `out`, so the graph would keep the old content.
  - ops: [linalg_matrix_rank, linalg_matrix_rank.out, linalg_matrix_rank.out_tol_tensor,
          linalg_matrix_rank.atol_rtol_tensor_out, linalg_matrix_rank.atol_rtol_float_out]
    sig: function, *args, out=None, **kwargs
    let:
      rank: (function if out is None else torch.linalg.matrix_rank)(*args, **kwargs)
    gives: rank if out is None else (out if out.shape == rank.shape else out.resize_(rank.shape)).copy_(rank)
  # A rule does not know the device.
  - ops: [linalg_lstsq]
    sig: function, input, *args, driver=None, **kwargs
    gives: function(input, *args, driver=driver or ("gels" if input.is_cuda else "gelsy"), **kwargs)

# Overloads whose own kernels would fix a size or read a value under export. The formula gives a tensor like the result.
result_shapes:
  - ops:
      - aten.fake_quantize_per_tensor_affine.default
      - aten.fake_quantize_per_tensor_affine.tensor_qparams
      - aten.fake_quantize_per_channel_affine.default
    sig: input, *_
    gives: torch.empty_like(input)
  - ops: [aten.max_pool1d.default]
    sig: "*args, **kwargs"
    gives: torch.max_pool1d_with_indices(*args, **kwargs)[0]
  - ops: [aten.take_along_dim.default]
    sig: input, indices, dim=None
    raises:
      - error: ValueError
        when: indices.dtype != torch.int64
        says: take_along_dim() takes int64 indices, not {indices.dtype}
      - error: ValueError
        when: dim is not None and input.ndim != indices.ndim
        says: take_along_dim() takes an input and indices of one rank
    let:
      row: dim is None or [*input.shape[:dim], 1, *input.shape[range(input.ndim)[dim] + 1:]]
    gives: input.new_empty(indices.numel() if dim is None else torch.broadcast_shapes(row, indices.shape))
  - ops: [aten.kron.default]
    sig: input, other
    let:
      pairs: itertools.zip_longest(reversed(input.shape), reversed(other.shape), fillvalue=1)
      dtype: torch.promote_types(input.dtype, other.dtype)
    gives: input.new_empty([a * b for a, b in pairs][::-1], dtype=dtype)
  - ops: [aten.cov.default, aten.corrcoef.default]
    sig: input, correction=1, fweights=None, aweights=None
    raises:
      - error: ValueError
        when: input.ndim > 2 or input.dtype == torch.bool
        says: a covariance takes numbers with at most two axes
      - error: ValueError
        when: >
          any(x.ndim > 1 or x.numel() != (input.shape[-1] if input.ndim else 1)
          for x in (fweights, aweights) if x is not None)
        says: cov() takes one weight for each observation
      - error: ValueError
        when: >
          (fweights is not None and fweights.is_floating_point()
          or aweights is not None and not aweights.is_floating_point())
        says: cov() takes integers as fweights, and floats as aweights
    let:
      count: input.shape[0] if input.ndim == 2 else 1
      dtype: torch.result_type(input, 1.0 if aweights is None else aweights)
    gives: input.new_empty(() if count == 1 else (count, count), dtype=dtype)
  - ops: [aten.histogram.bin_ct, aten.histogram.bins_tensor]
    sig: input, bins=100, weight=None, **_
    raises:
      - error: ValueError
        when: weight is not None and weight.numel() != input.numel()
        says: histogram() takes one weight for each element
    let:
      count: bins.shape[0] - 1 if torch.is_tensor(bins) else bins
    gives: input.new_empty(count), input.new_empty(count + 1)
  - ops: [aten.ctc_loss.Tensor]
    sig: log_probs, targets, input_lengths, target_lengths, blank=0, reduction=1, zero_infinity=False
    raises:
      - error: ValueError
        when: >
          any(n != (log_probs.shape[1] if log_probs.ndim == 3 else 1)
          for n in (input_lengths.numel(), target_lengths.numel(), *targets.shape[:-1]))
        says: ctc_loss() takes lengths and targets for each item of the batch
    gives: log_probs.new_empty(() if reduction else log_probs.shape[1:-1])
  - ops: [aten.linalg_lstsq.default]
    sig: A, B, rcond=None, driver=None
    raises:
      - error: ValueError
        when: A.ndim < 2 or A.ndim - B.ndim not in (0, 1) or A.dtype != B.dtype
        says: lstsq() takes matrices, and matrices or vectors of the same dtype
      - error: ValueError
        when: A.shape[-2] != B.shape[A.ndim - 2]
        says: lstsq() takes operands with equally many rows
    let:
      is_vector: B.ndim == 1 or (B.ndim == A.ndim - 1 and B.shape == A.shape[:-1])
      batch: torch.broadcast_shapes(A.shape[:-2], B.shape[:-1 if is_vector else -2])
      width: () if is_vector else B.shape[-1:]
      has_residuals: driver != "gelsy" and A.shape[-2] > A.shape[-1]
    gives: >
      (A.new_empty(*batch, A.shape[-1], *width),
      A.new_empty((*batch, *(width or [1])) if has_residuals else 0),
      A.new_empty(0 if driver == "gels" else A.shape[:-2], dtype=torch.int64),
      A.new_empty((*A.shape[:-2], torch.sym_min(*A.shape[-2:])) if driver in ("gelsd", "gelss") else 0))
  - ops: [aten.lstm.input, aten.gru.input, aten.rnn_tanh.input, aten.rnn_relu.input]
    sig: input, hx, params, has_biases, num_layers, dropout, train, bidirectional, batch_first
    raises:
      - error: ConversionError
        when: torch.is_autocast_enabled(input.device.type)
        says: >
          under autocast, a recurrent layer's dtype depends on the kernel that PyTorch picks;
          call the layer within torch.autocast(..., enabled=False)
    let:
      states: hx if isinstance(hx, list | tuple) else [hx]
      # Laid out as the real result is, so that .view and .contiguous are traced alike.
      steps: input.transpose(0, 1) if batch_first else input
      output: input.new_empty(*steps.shape[:2], states[0].shape[-1] * (1 + bidirectional))
    gives: (output.transpose(0, 1) if batch_first else output), *(state.new_empty(state.shape) for state in states)

# The same, for kernels that do so only in older releases of torch. trtrules/versions.py says in which.
older_result_shapes:
  - ops: [aten.quantile.default, aten.quantile.scalar, aten.nanquantile.default, aten.nanquantile.scalar]
    sig: input, q, dim=None, keepdim=False, interpolation="linear"
    raises:
      - error: ValueError
        when: interpolation not in ("linear", "lower", "higher", "midpoint", "nearest")
        says: quantile() has no interpolation {interpolation!r}
      - error: ValueError
        when: not (q.ndim <= 1 and q.dtype == input.dtype if torch.is_tensor(q) else 0 <= q <= 1)
        says: quantile() q must be a number in [0, 1], or a 0D or 1D tensor of the input's dtype
    gives: input.new_empty((*getattr(q, "shape", ()), *input.sum(dim, keepdim).shape))
  - ops: [aten.combinations.default]
    sig: input, r=2, with_replacement=False
    raises:
      - error: ValueError
        when: input.ndim != 1
        says: combinations() takes a 1D vector, not the shape {list(input.shape)}
    gives: input.new_empty((math.comb(int(input.shape[0]) + (r - 1) * with_replacement, r), r) if r else (0,))

# Functions that cut an axis into a tuple, over which a model may loop. Each gives the tensor, the axis and the width
# of a piece, which is None if the pieces lose that axis.
cuts_into_items:
  - ops: [unbind]
    sig: input, dim=0
    gives: input, dim, None
  - ops: [split]
    sig: tensor, split_size_or_sections, dim=0
    gives: tensor, dim, split_size_or_sections

# Functions that give the indices at which a mask is true. The formula gives the mask.
gives_indices:
  - ops: [nonzero, argwhere]
    sig: input, **options
    gives: input
  - ops: [where]
    sig: "condition, *sides, **options"
    gives: None if sides or options else condition

# Functions that a model applies to sizes, and whose result it takes for a size. The formula computes it in Python.
integer_arithmetic:
  - ops: [tensor, as_tensor, scalar_tensor]
    sig: data, **options
    gives: data
  - ops: [add, __add__, __radd__]
    sig: input, other, alpha=1, **options
    gives: input + alpha * other
  - ops: [sub, __sub__]
    sig: input, other, alpha=1, **options
    gives: input - alpha * other
  - ops: [__rsub__]
    sig: input, other
    gives: other - input
  - ops: [mul, __mul__, __rmul__]
    sig: input, other, **options
    gives: input * other
  - ops: [floor_divide, __floordiv__]
    sig: input, other, **options
    gives: input // other if other > 0 else None
  - ops: [div, divide]
    sig: input, other, rounding_mode=None, **options
    gives: input // other if other > 0 and (rounding_mode == "floor" or input >= 0) else None

# What a function asks of a Python number, which its rule cannot tell from a tensor, or cannot compare.
number_checks:
  - ops: [pow, pow_, __pow__, __ipow__]
    sig: "input, exponent, **options"
    gives: type(exponent) is not torch.SymInt or input.is_floating_point() or input.is_complex() or exponent >= 0
  - ops: [renorm, renorm_]
    sig: "input, p, dim, maxnorm, **options"
    gives: type(maxnorm) not in (torch.SymInt, torch.SymFloat) or maxnorm >= 0
