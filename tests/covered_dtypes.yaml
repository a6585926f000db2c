# The dtypes that each entry covers on every target. An entry may gain some, and must lose none.

bool uint8 int8 int16 int32 int64 float16 bfloat16 float32: >
  _to_copy abs add addr adjoint all amax amin aminmax any argsort as_strided as_strided_scatter
  atleast_1d atleast_2d atleast_3d block_diag bucketize bucketize.int32 cartesian_prod cat
  channel_shuffle chunk clamp clamp_max clamp_min clone column_stack combinations conj
  constant_pad_nd copy count_nonzero cummax cummin cumsum detach diag diag_embed diagflat diagonal
  diagonal_scatter diff dropout dropout.alpha dropout.functional dsplit dsplit.indices dstack
  embedding empty empty_like empty_strided eq expand expand_as eye fill fill_diagonal flatten flip
  fliplr flipud fmax fmin full full_like gather ge getitem gt heaviside hsplit hsplit.indices hstack
  im2col index index_add index_copy index_fill index_put index_put.accumulate index_reduce
  index_select isclose isfinite isinf isnan isneginf isposinf isreal kron le linalg_diagonal
  logical_and logical_not logical_or logical_xor lt masked_fill masked_scatter max max.dim max.other
  max_unpool2d max_unpool3d maximum meshgrid min min.dim min.other minimum mode movedim msort mul
  nan_to_num nansum narrow ne new_empty new_empty_strided new_full new_ones new_zeros ones ones_like
  outer pad permute pixel_shuffle pixel_unshuffle prod put put.accumulate ravel reflection_pad2d
  repeat repeat_interleave repeat_interleave.each replication_pad2d reshape resize resize_as roll
  rot90 scalar_tensor scatter scatter.reducing scatter_add scatter_reduce searchsorted
  searchsorted.int32 select select_scatter setitem sign signbit slice slice_scatter sort split
  split.sizes squeeze stack sum t take take_along_dim tensor tensor.floats tensor.integers
  tensor_split tensor_split.indices to to.device to.other transpose tril triu type type_as unbind
  unflatten unfold unsqueeze upsample_nearest2d upsample_nearest_exact2d view view_as vsplit
  vsplit.indices vstack where where.method zero zeros zeros_like

float16 bfloat16 float32: >
  acos acosh adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d adaptive_max_pool1d
  adaptive_max_pool2d adaptive_max_pool3d addcdiv affine_grid_generator angle asin asinh atan atan2
  atanh avg_pool1d avg_pool2d avg_pool3d batch_norm batch_norm.native batch_norm.no_stats
  batch_norm.no_training bessel_j0 bessel_j1 bessel_y0 bessel_y1 bilinear binary_cross_entropy
  binary_cross_entropy_with_logits cdist celu col2im conv2d conv2d.padding conv_transpose2d
  convolution convolution_backward copysign corrcoef cos cosh cosine_embedding_loss
  cosine_similarity cov cross_entropy cross_entropy.probabilities deg2rad digamma dist div elu
  embedding_bag entr erf erfc erfcx erfinv exp exp2 expm1 fake_quantize_per_channel_affine
  fake_quantize_per_tensor_affine frac frexp gelu glu grid_sampler group_norm gru gru_cell
  hardshrink hardsigmoid hardswish hinge_embedding_loss huber_loss hypot i0 i0e i1 i1e instance_norm
  kl_div l1_loss layer_norm ldexp leaky_relu lerp lgamma linalg_norm linspace log log10 log1p log2
  log_ndtr log_softmax logaddexp logaddexp2 logcumsumexp logit logsigmoid logspace logsumexp lstm
  lstm_cell margin_ranking_loss matrix_norm max_pool1d max_pool1d_with_indices max_pool2d
  max_pool2d_with_indices max_pool3d max_pool3d_with_indices mean mish modified_bessel_k0
  modified_bessel_k1 mse_loss multi_margin_loss multilabel_margin_loss mvlgamma nanmean ndtr ndtri
  nextafter nll_loss norm pairwise_distance pdist poisson_nll_loss polygamma prelu rad2deg rdiv
  reciprocal renorm rms_norm rnn_relu rnn_relu_cell rnn_tanh rnn_tanh_cell rsqrt
  scaled_dot_product_attention scaled_modified_bessel_k0 scaled_modified_bessel_k1 segment_reduce
  selu sigmoid silu sin sinc sinh smooth_l1_loss soft_margin_loss softmax softplus softshrink
  spherical_bessel_j0 sqrt std std.unbiased std_mean tan tanh triplet_margin_loss upsample_bicubic2d
  upsample_bicubic2d_aa upsample_bilinear2d upsample_bilinear2d_aa upsample_bilinear2d_aa.scales
  upsample_lanczos2d_aa var var.unbiased var_mean vecdot vector_norm xlog1py xlogy zeta

uint8 int8 int16 int32 int64 float16 bfloat16 float32: >
  addbmm addcmul addmm addmv arange arange.range argmax argmin baddbmm ceil cross cumprod
  div.rounding dot einsum floor floor_divide fmod hardtanh inner isin kthvalue linalg_cross linear
  matmul median median.dim mm mv nanmedian nanmedian.dim nansum.cast neg positive pow relu relu6
  remainder round rsub square sub tensordot threshold topk trunc vdot

float32: >
  chebyshev_polynomial_t chebyshev_polynomial_u chebyshev_polynomial_v chebyshev_polynomial_w
  cholesky cholesky_ex cholesky_inverse cholesky_solve ctc_loss dequantize_per_channel
  dequantize_per_tensor det eigh eigvalsh float geqrf hermite_polynomial_h hermite_polynomial_he
  histc histogram histogram.edges householder_product inv inv_ex laguerre_polynomial_l
  legendre_polynomial_p linalg_svd logdet lstsq lu lu_factor_ex lu_solve lu_unpack matrix_exp
  matrix_rank matrix_rank.tol nanquantile ormqr pinv pinv.rcond qr quantile
  shifted_chebyshev_polynomial_t shifted_chebyshev_polynomial_u shifted_chebyshev_polynomial_v
  shifted_chebyshev_polynomial_w slogdet solve solve_ex solve_triangular svd svdvals
  triangular_solve

uint8 int8 int16 int32 int64: >
  bitwise_left_shift bitwise_right_shift gcd lcm quantize_per_channel quantize_per_tensor
  repeat_interleave.positions

uint8: >
  all.byte any.byte byte quantized_batch_norm

bool uint8 int8 int16 int32 int64: >
  bitwise_and bitwise_not bitwise_or bitwise_xor

int64: >
  long nonzero_static one_hot

bfloat16: >
  bfloat16

bool: >
  bool

int8: >
  char

float16: >
  half

int32: >
  int

int16: >
  short

int64 float16 bfloat16 float32: >
  trace
