# What must be known of an op besides its rule. A spelling may end in *.
format: 1

# They hand a tensor's value to Python, where an engine would freeze it.
reads_value: [aten.item, aten._local_scalar_dense, aten.is_nonzero, aten.equal]

# They only raise: unless their operand is true, or unless a solver's status is all zeros.
asserts: [aten._assert_async, aten._functional_assert_async]
asserts_no_info: [aten._linalg_check_errors]

# They see a tensor's memory, which an engine does not model.
addresses_memory: [aten.as_strided*, aten.resize*]

# They run code of which nothing says what it writes.
launches_kernel: [torch.triton_kernel_wrapper*]

# They stand around what vmap maps. Tracing the graph again leaves plain ops on whole batches.
maps_over_batch: [torch._add_batch_dim, torch._vmap_increment_nesting]

# By these three, two traces that differ only in layout are known to compute the same.
keeps_values: [aten.alias, aten.clone, aten.contiguous, aten.detach, aten.lift_fresh_copy]
slices: [aten.slice]
reshapes: [aten._unsafe_view, aten.reshape, aten.view]

# Their results are zeroed when a model is run for comparison, so that two runs agree.
leaves_unwritten: [aten.empty*, aten.new_empty*]

# By these two, a later call is known to compute what a first one did. The first take only a
# tensor's shape, dtype or device. The others give the same from a table that has grown.
ignores_values: [aten.new_*, aten.empty_like, aten.full_like, aten.ones_like, aten.zeros_like]
looks_up: [aten.embedding, aten.index_select]

# They write to their first operand without reading it.
overwrites: [aten.copy_]

# A failed assertion ends the process's use of the GPU, so these are tried on the CPU first, as is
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

# They take a table, indices and offsets, and the CPU does not check all that CUDA asserts of those.
trusts_offsets: [aten.embedding_bag, aten._embedding_bag, aten._embedding_bag_forward_only]

# A fused CUDA kernel of theirs can crash on a mask of other sizes than the model would make.
trusts_masks: [aten.scaled_dot_product_attention]

# They read outside the image for a box whose first number is no image's index, or that lies far off.
trusts_boxes: [torchvision.roi_align, torchvision.roi_pool, torchvision.ps_roi_align, torchvision.ps_roi_pool]

# Python functions that compare sizes only to pick a kernel or a layout, which makes no path.
picks_layout: [contiguous, adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d]
picks_layout_by_weight: [linear, conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, conv_transpose3d]

# Of no complex numbers, these give another result on CUDA than on the CPU, so their rule gives it.
differs_when_empty: [aten.mean]

# Python functions on some of whose calls export fails before torch 2.11. The refusal says so.
needs_newer_export: [bucketize, split]

# Functions that raise at some sizes, though export records no guard for that. They need:
# a result with elements on each spatial axis; one with no negative size; an index within the axis;
# a source of the shape of the view, which the name without `_scatter` gives; and a pivot for each
# step of an elimination.
needs_spatial_result: [conv1d, conv2d, conv3d, interpolate]
needs_valid_result: [conv_transpose1d, conv_transpose2d, conv_transpose3d]
needs_index_in_axis: [select, select_copy]
needs_source_like_view: [select_scatter, slice_scatter, diagonal_scatter]
needs_all_pivots: [lu_unpack]

# Entries in which, since torch 2.15, a number beyond an integer dtype counts as its nearest end. Elsewhere it wraps.
saturates_numbers: [clamp, clamp_min, clamp_max, hardtanh]

# Overloads whose own kernels would fix a size or read a value under export.
traced_as_elementwise:
  - aten.fake_quantize_per_tensor_affine.default
  - aten.fake_quantize_per_tensor_affine.tensor_qparams
  - aten.fake_quantize_per_channel_affine.default
traced_as_recurrent: [aten.lstm.input, aten.gru.input, aten.rnn_tanh.input, aten.rnn_relu.input]
traced_as_max_pooling: [aten.max_pool1d.default]
traced_as_broadcast_gather: [aten.take_along_dim.default]
traced_as_kronecker: [aten.kron.default]
# And those whose kernels do so before torch 2.14.
traced_as_quantile: [aten.quantile.default, aten.quantile.scalar, aten.nanquantile.default, aten.nanquantile.scalar]
traced_as_combinations: [aten.combinations.default]

# They give a tensor like their first and a mask. PyTorch cannot trace them, so Dynamo would leave
# a whole loop around one to PyTorch.
traced_as_masked:
  - aten.fake_quantize_per_tensor_affine_cachemask.default
  - aten._fake_quantize_per_tensor_affine_cachemask_tensor_qparams.default
  - aten.fake_quantize_per_channel_affine_cachemask.default
