# The generated cases that may be refused, by entry and reason. Some are refused only by one
# host or one release of PyTorch. `trtrules validate --accept-refusals` adds to this file.
avg_pool1d:
  its rule does not cover int64:
  - torch.avg_pool1d(int64[2, 3, 8], [3], [2], [1], True)
avg_pool2d:
  its rule does not cover int64:
  - torch.nn.functional.avg_pool2d(int64[2, 3, 7, 8], [3, 2], [2, 3], [1], True, False)
  - torch.nn.functional.avg_pool2d(int64[3, 7, 7], [2], padding=[1], divisor_override=3)
avg_pool3d:
  its rule does not cover int64:
  - torch.nn.functional.avg_pool3d(int64[2, 5, 6, 7], [2, 3, 2], padding=[1, 1, 0], count_include_pad=False)
bilinear:
  its rule does not cover int16:
  - torch.bilinear(int16[2, 3], int16[2, 4], int16[5, 3, 4], int16[5])
  its rule does not cover int32:
  - torch.bilinear(int32[2, 3], int32[2, 4], int32[5, 3, 4], int32[5])
  its rule does not cover int64:
  - torch.bilinear(int64[2, 3], int64[2, 4], int64[5, 3, 4], int64[5])
  its rule does not cover int8:
  - torch.bilinear(int8[2, 3], int8[2, 4], int8[5, 3, 4], int8[5])
  its rule does not cover uint8:
  - torch.bilinear(uint8[2, 3], uint8[2, 4], uint8[5, 3, 4], uint8[5])
combinations:
  it needs a fixed size where input_0.shape[0] varies:
  - torch.combinations(float32[4]..[8], 3, True)
conv2d:
  it needs a fixed size where input_0.shape[0] varies:
  - torch.conv1d(float32[2, 7]..[4, 7], float32[4, 2, 3]..[4, 4, 3])
  it needs a fixed size where input_0.shape[1] varies:
  - torch.conv3d(float32[1, 2, 5, 5, 5]..[1, 4, 5, 5, 5], float32[3, 2, 2, 1, 3]..[3, 4, 4, 1, 3])
  its rule does not cover int16:
  - torch.conv1d(int16[2, 7], int16[4, 2, 3])
  its rule does not cover int32:
  - torch.conv1d(int32[2, 7], int32[4, 2, 3])
  its rule does not cover int64:
  - torch.conv1d(int64[2, 7], int64[4, 2, 3])
  - torch.conv2d(int64[5, 4, 7, 8], int64[6, 2, 3, 2], int64[6], [2, 1], [1], [1, 2], 2)
  its rule does not cover int8:
  - torch.conv1d(int8[2, 7], int8[4, 2, 3])
  its rule does not cover uint8:
  - torch.conv1d(uint8[2, 7], uint8[4, 2, 3])
conv2d.padding:
  it needs a fixed size where input_0.shape[1] varies:
  - torch.conv1d(float32[1, 2, 7]..[1, 4, 7], float32[3, 2, 4]..[3, 4, 4], padding='valid')
  - torch.conv2d(float32[1, 2, 7, 7]..[1, 4, 7, 7], float32[3, 2, 4, 2]..[3, 4, 4, 4], padding='same', dilation=[1, 3])
conv_transpose2d:
  it needs a fixed size where input_0.shape[0] varies:
  - torch.conv_transpose1d(float32[2, 5]..[4, 5], float32[2, 4, 3]..[4, 4, 3])
  it needs a fixed size where input_0.shape[1] varies:
  - torch.conv_transpose2d(float32[1, 4, 5, 5]..[1, 8, 5, 5], float32[4, 3, 3, 2]..[8, 3, 3, 2], float32[6], [2, 3], [1, 0], [1, 2], 2, [2, 1])
  - torch.conv_transpose2d(float32[2, 4, 5, 4]..[2, 8, 5, 8], float32[4, 3, 3, 4]..[8, 3, 3, 8], float32[3], 2, 1, [1, 0])
  - torch.conv_transpose3d(float32[1, 2, 4, 4, 4]..[1, 4, 4, 4, 4], float32[2, 3, 2, 1, 3]..[4, 3, 4, 1, 3], stride=[2, 1, 2])
  its rule does not cover int64:
  - torch.conv_transpose2d(int64[1, 4, 5, 5], int64[4, 3, 3, 2], int64[6], [2, 3], [1, 0], [1, 2], 2, [2, 1])
  - torch.conv_transpose2d(int64[2, 4, 5, 4], int64[4, 3, 3, 4], int64[3], 2, 1, [1, 0])
convolution:
  it needs a fixed size where input_0.shape[1] varies:
  - torch.convolution(float32[1, 2, 7]..[1, 4, 7], float32[2, 4, 3]..[4, 4, 3], None, [2], [1], [1], True, [1], 1)
  - torch.convolution(float32[1, 2, 7]..[1, 4, 7], float32[4, 2, 3]..[4, 4, 3], float32[4], [2], [1], [1], False, [0], 1)
convolution_backward:
  it needs a fixed size where input_2.shape[1] varies:
  - aten.convolution_backward(float32[1, 4, 14]..[1, 8, 14], float32[1, 2, 7], float32[2, 4, 3]..[2, 8, 3], None, [2], [1], [1], True, [1], 1, [True, False, False])
cosine_similarity:
  only one operand has axes:
  - torch.cosine_similarity(bfloat16[3, 4], bfloat16[])
  - torch.cosine_similarity(bfloat16[3, 4], bool[])
  - torch.cosine_similarity(bfloat16[3, 4], float16[])
  - torch.cosine_similarity(bfloat16[3, 4], float32[])
  - torch.cosine_similarity(bfloat16[3, 4], int16[])
  - torch.cosine_similarity(bfloat16[3, 4], int32[])
  - torch.cosine_similarity(bfloat16[3, 4], int64[])
  - torch.cosine_similarity(bfloat16[3, 4], int8[])
  - torch.cosine_similarity(bfloat16[3, 4], uint8[])
  - torch.cosine_similarity(bool[3, 4], bfloat16[])
  - torch.cosine_similarity(bool[3, 4], float16[])
  - torch.cosine_similarity(bool[3, 4], float32[])
  - torch.cosine_similarity(float16[3, 4], bfloat16[])
  - torch.cosine_similarity(float16[3, 4], bool[])
  - torch.cosine_similarity(float16[3, 4], float16[])
  - torch.cosine_similarity(float16[3, 4], float32[])
  - torch.cosine_similarity(float16[3, 4], int16[])
  - torch.cosine_similarity(float16[3, 4], int32[])
  - torch.cosine_similarity(float16[3, 4], int64[])
  - torch.cosine_similarity(float16[3, 4], int8[])
  - torch.cosine_similarity(float16[3, 4], uint8[])
  - torch.cosine_similarity(float32[3, 4], bfloat16[])
  - torch.cosine_similarity(float32[3, 4], bool[])
  - torch.cosine_similarity(float32[3, 4], float16[])
  - torch.cosine_similarity(float32[3, 4], float32[])
  - torch.cosine_similarity(float32[3, 4], int16[])
  - torch.cosine_similarity(float32[3, 4], int32[])
  - torch.cosine_similarity(float32[3, 4], int64[])
  - torch.cosine_similarity(float32[3, 4], int8[])
  - torch.cosine_similarity(float32[3, 4], uint8[])
  - torch.cosine_similarity(int16[3, 4], bfloat16[])
  - torch.cosine_similarity(int16[3, 4], float16[])
  - torch.cosine_similarity(int16[3, 4], float32[])
  - torch.cosine_similarity(int32[3, 4], bfloat16[])
  - torch.cosine_similarity(int32[3, 4], float16[])
  - torch.cosine_similarity(int32[3, 4], float32[])
  - torch.cosine_similarity(int64[3, 4], bfloat16[])
  - torch.cosine_similarity(int64[3, 4], float16[])
  - torch.cosine_similarity(int64[3, 4], float32[])
  - torch.cosine_similarity(int8[3, 4], bfloat16[])
  - torch.cosine_similarity(int8[3, 4], float16[])
  - torch.cosine_similarity(int8[3, 4], float32[])
  - torch.cosine_similarity(uint8[3, 4], bfloat16[])
  - torch.cosine_similarity(uint8[3, 4], float16[])
  - torch.cosine_similarity(uint8[3, 4], float32[])
cross_entropy.probabilities:
  'the model cannot be exported: RuntimeError: Cannot call numel() on tensor with symbolic [...]':
  - aten.cross_entropy_loss(float32[2, 3, 4]..[2, 6, 4], float32[2, 3, 4]..[2, 6, 4], float32[3]..[6], 1, -100, 0.25)
det:
  it is unrolled, so the matrix must have a fixed size of at most 32:
  - torch.det(float32[5, 3, 3]..[5, 6, 6])
eigh:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.eigh(float32[3, 2, 2]..[3, 4, 4])
  - torch.linalg.eigh(float32[4, 4]..[8, 8], 'U')
eigvalsh:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.eigvalsh(float32[3, 2, 2]..[3, 4, 4])
  - torch.linalg.eigvalsh(float32[3, 3]..[6, 6], 'U')
full:
  the model branches or loops on a size, or makes a Python int of one, and gives another result [...]:
  - aten.full([2, size], 2.5)
geqrf:
  'the model cannot be exported: UnsupportedOperatorException: aten.geqrf.default':
  - torch.geqrf(float32[2, 4, 3]..[2, 4, 6])
  - torch.geqrf(float32[2, 4, 3]..[2, 8, 3])
  - torch.geqrf(float32[2, 4, 3]..[4, 4, 3])
glu:
  'the model cannot be exported: PendingUnbackedSymbolNotFound: Pending unbacked symbols {u1, u2} [...]':
  - torch._C._nn.glu(float32[3, 8]..[3, 16])
  - torch._C._nn.glu(float32[4, 3]..[8, 3], 0)
gru_cell:
  'the model cannot be exported: UnsupportedOperatorException: aten._thnn_fused_gru_cell.default':
  - torch.gru_cell(float32[2, 3]..[4, 3], float32[2, 5]..[4, 5], float32[15, 3], float32[15, 5], float32[15], float32[15])
hinge_embedding_loss:
  its rule does not cover int16:
  - aten.hinge_embedding_loss(int16[4, 3], float32[3], 0.5, 0)
  its rule does not cover int32:
  - aten.hinge_embedding_loss(int32[4, 3], float32[3], 0.5, 0)
  its rule does not cover int64:
  - aten.hinge_embedding_loss(int64[4, 3], float32[3], 0.5, 0)
  its rule does not cover int8:
  - aten.hinge_embedding_loss(int8[4, 3], float32[3], 0.5, 0)
  its rule does not cover uint8:
  - aten.hinge_embedding_loss(uint8[4, 3], float32[3], 0.5, 0)
histogram:
  its rule does not cover bfloat16:
  - torch.histogram(bfloat16[0], 2)
  - torch.histogram(bfloat16[16, 16], 4, range=[-2, 2])
  its rule does not cover float16:
  - torch.histogram(float16[0], 2)
  - torch.histogram(float16[16, 16], 4, range=[-2, 2])
histogram.edges:
  its rule does not cover bfloat16:
  - torch.histogram(bfloat16[16, 16], bfloat16[6])
  - torch.histogram(bfloat16[4, 5], bfloat16[4], weight=bfloat16[4, 5], density=True)
  its rule does not cover float16:
  - torch.histogram(float16[16, 16], float16[6])
  - torch.histogram(float16[4, 5], float16[4], weight=float16[4, 5], density=True)
inner:
  its rule does not cover bool:
  - torch.inner(bool[2, 3, 4], bool[])
  - torch.inner(bool[], bool[3])
  - torch.inner(bool[], bool[])
isin:
  the CPU and CUDA promote a number or 0-dim operand differently here:
  - torch.isin(-3, uint8[2, 3])
  - torch.isin(size, uint8[2, 3])
  - torch.isin(uint8[4, 4], -3)
  - torch.isin(uint8[4, 4], 16777217)
  - torch.isin(uint8[4, 4], int64[])
  - torch.isin(uint8[4, 4], size)
  - torch.isin(uint8[4, 4], uint8[])
  - torch.isin(uint8[], uint8[])
kron:
  only one operand has axes:
  - torch.kron(bool[2, 3], bool[])
  - torch.kron(bool[2, 3], float16[])
  - torch.kron(bool[2, 3], float32[])
  - torch.kron(bool[2, 3], int8[])
  - torch.kron(float16[2, 3], bool[])
  - torch.kron(float16[2, 3], float16[])
  - torch.kron(float16[2, 3], float32[])
  - torch.kron(float16[2, 3], int8[])
  - torch.kron(float32[2, 3], bool[])
  - torch.kron(float32[2, 3], float16[])
  - torch.kron(float32[2, 3], float32[])
  - torch.kron(float32[2, 3], int8[])
  - torch.kron(int8[2, 3], bool[])
  - torch.kron(int8[2, 3], float16[])
  - torch.kron(int8[2, 3], float32[])
  - torch.kron(int8[2, 3], int8[])
linalg_svd:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.svd(float32[2, 5]..[4, 5], False)
  - torch.linalg.svd(float32[4, 5, 2]..[4, 5, 4])
lstsq:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 16:
  - torch.linalg.lstsq(float32[2, 4]..[4, 4], float32[2]..[4], driver='gels')
  - torch.linalg.lstsq(float32[3, 5, 2]..[3, 5, 4], float32[3, 5], driver='gelsy')
  - torch.linalg.lstsq(float32[4, 5, 2]..[4, 5, 4], float32[4, 5, 3], driver='gels')
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.lstsq(float32[5, 2]..[5, 4], float32[5, 3], driver='gelsd')
lu:
  it is unrolled, so the matrix must have a fixed size of at most 32:
  - torch.linalg.lu(float32[4, 3]..[4, 6])
lu_factor_ex:
  it is unrolled, so the matrix must have a fixed size of at most 32:
  - torch.linalg.lu_factor_ex(float32[2, 3, 4]..[2, 6, 4])
matmul:
  its rule does not cover bool:
  - torch.matmul(bool[3, 0], bool[0, 2])
matrix_exp:
  its rule does not cover bfloat16:
  - torch.matrix_exp(bfloat16[16, 1, 1])
  - torch.matrix_exp(bfloat16[2, 2])
  - torch.matrix_exp(bfloat16[2, 3, 3])
  its rule does not cover float16:
  - torch.matrix_exp(float16[16, 1, 1])
  - torch.matrix_exp(float16[2, 2])
  - torch.matrix_exp(float16[2, 3, 3])
  the matrix must have a fixed size of at most 32:
  - torch.matrix_exp(float32[2, 3, 3]..[2, 6, 6])
matrix_norm:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.matrix_norm(float32[2, 3, 4]..[4, 3, 4], 'nuc', [2, 0], True)
  - torch.linalg.matrix_norm(float32[3, 4, 2]..[3, 4, 4], -2)
matrix_rank:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.matrix_rank(float32[3, 4, 2]..[3, 4, 4])
  - torch.linalg.matrix_rank(float32[4, 2, 2]..[4, 4, 4], atol=1.5, hermitian=True)
matrix_rank.tol:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.matrix_rank(float32[3, 2, 4]..[3, 4, 4], 3.5)
max_pool1d_with_indices:
  its rule does not cover int16:
  - torch.max_pool1d_with_indices(int16[2, 3, 8], [3], [2], [1], ceil_mode=True)
  its rule does not cover int32:
  - torch.max_pool1d_with_indices(int32[2, 3, 8], [3], [2], [1], ceil_mode=True)
  its rule does not cover int64:
  - torch.max_pool1d_with_indices(int64[2, 3, 8], [3], [2], [1], ceil_mode=True)
  its rule does not cover int8:
  - torch.max_pool1d_with_indices(int8[2, 3, 8], [3], [2], [1], ceil_mode=True)
  its rule does not cover uint8:
  - torch.max_pool1d_with_indices(uint8[2, 3, 8], [3], [2], [1], ceil_mode=True)
max_pool2d:
  its rule does not cover int16:
  - torch.max_pool2d(int16[2, 3, 7, 8], [3, 2], [2, 3], [1], ceil_mode=True)
  - torch.max_pool2d(int16[3, 7, 7], [2], dilation=[2, 3])
  its rule does not cover int32:
  - torch.max_pool2d(int32[2, 3, 7, 8], [3, 2], [2, 3], [1], ceil_mode=True)
  - torch.max_pool2d(int32[3, 7, 7], [2], dilation=[2, 3])
  its rule does not cover int64:
  - torch.max_pool2d(int64[2, 3, 7, 8], [3, 2], [2, 3], [1], ceil_mode=True)
  - torch.max_pool2d(int64[3, 7, 7], [2], dilation=[2, 3])
  its rule does not cover int8:
  - torch.max_pool2d(int8[2, 3, 7, 8], [3, 2], [2, 3], [1], ceil_mode=True)
  - torch.max_pool2d(int8[3, 7, 7], [2], dilation=[2, 3])
  its rule does not cover uint8:
  - torch.max_pool2d(uint8[2, 3, 7, 8], [3, 2], [2, 3], [1], ceil_mode=True)
  - torch.max_pool2d(uint8[3, 7, 7], [2], dilation=[2, 3])
max_pool2d_with_indices:
  its rule does not cover int16:
  - torch._C._nn.max_pool2d_with_indices(int16[2, 7, 8], [3, 2], [2, 3], [1], [1, 2], True)
  its rule does not cover int32:
  - torch._C._nn.max_pool2d_with_indices(int32[2, 7, 8], [3, 2], [2, 3], [1], [1, 2], True)
  its rule does not cover int64:
  - torch._C._nn.max_pool2d_with_indices(int64[2, 7, 8], [3, 2], [2, 3], [1], [1, 2], True)
  its rule does not cover int8:
  - torch._C._nn.max_pool2d_with_indices(int8[2, 7, 8], [3, 2], [2, 3], [1], [1, 2], True)
  its rule does not cover uint8:
  - torch._C._nn.max_pool2d_with_indices(uint8[2, 7, 8], [3, 2], [2, 3], [1], [1, 2], True)
max_pool3d:
  its rule does not cover int16:
  - torch.max_pool3d(int16[2, 5, 6, 7], [2, 3, 2])
  its rule does not cover int32:
  - torch.max_pool3d(int32[2, 5, 6, 7], [2, 3, 2])
  its rule does not cover int64:
  - torch.max_pool3d(int64[2, 5, 6, 7], [2, 3, 2])
  its rule does not cover int8:
  - torch.max_pool3d(int8[2, 5, 6, 7], [2, 3, 2])
  its rule does not cover uint8:
  - torch.max_pool3d(uint8[2, 5, 6, 7], [2, 3, 2])
max_pool3d_with_indices:
  its rule does not cover int16:
  - torch._C._nn.max_pool3d_with_indices(int16[2, 5, 6, 7], [2, 3, 2])
  its rule does not cover int32:
  - torch._C._nn.max_pool3d_with_indices(int32[2, 5, 6, 7], [2, 3, 2])
  its rule does not cover int64:
  - torch._C._nn.max_pool3d_with_indices(int64[2, 5, 6, 7], [2, 3, 2])
  its rule does not cover int8:
  - torch._C._nn.max_pool3d_with_indices(int8[2, 5, 6, 7], [2, 3, 2])
  its rule does not cover uint8:
  - torch._C._nn.max_pool3d_with_indices(uint8[2, 5, 6, 7], [2, 3, 2])
ones:
  the model branches or loops on a size, or makes a Python int of one, and gives another result [...]:
  - aten.ones([2, size])
pinv:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.pinv(float32[3, 4, 2]..[3, 4, 4])
  - torch.linalg.pinv(float32[4, 2, 2]..[4, 4, 4], atol=1.5, hermitian=True)
pinv.rcond:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.pinv(float32[3, 2, 4]..[3, 4, 4], 0.5)
pow:
  its rule does not cover bool:
  - torch.pow(bool[16, 16], True)
qr:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 16:
  - torch.linalg.qr(float32[2, 3]..[4, 3], 'r')
  - torch.linalg.qr(float32[2, 4, 3]..[2, 4, 6])
  - torch.linalg.qr(float32[4, 2]..[4, 4], 'complete')
quantize_per_tensor:
  'cannot convert torch.Tensor.__float__: it takes a value out of a tensor, and an engine would [...]':
  - quantized_decomposed.quantize_per_tensor(float32[16, 16], bfloat16[], int64[], 0, 15, torch.uint8)
  - quantized_decomposed.quantize_per_tensor(float32[16, 16], bool[], int64[], 0, 15, torch.uint8)
  - quantized_decomposed.quantize_per_tensor(float32[16, 16], float16[], int64[], 0, 15, torch.uint8)
  - quantized_decomposed.quantize_per_tensor(float32[16, 16], float32[], int64[], 0, 15, torch.uint8)
  - quantized_decomposed.quantize_per_tensor(float32[16, 16], int16[], int64[], 0, 15, torch.uint8)
  - quantized_decomposed.quantize_per_tensor(float32[16, 16]..[32, 32], float32[], int64[], 0, 15, torch.uint8)
repeat_interleave:
  the export of torch 2.11 asks for the value:
  - torch.repeat_interleave(float32[2, 3, 4], int64[].item(), 1) raising for [[-1]]
resize:
  'the model cannot be exported: RuntimeError: tried to directly modify sizes for customized tensor':
  - aten.resize(float32[3, 4]..[3, 8], [5, 2])
  - aten.resize(float32[3, 4]..[6, 4], [5, 2])
resize_as:
  'the model cannot be exported: RuntimeError: tried to directly modify sizes for customized tensor':
  - aten.resize_as(float32[3, 4]..[3, 8], float32[2, 3])
split:
  it depends on whether input_0.shape[1] > 9, which changes within the shape range:
  - torch.split(float32[2, 7]..[2, 14], 3, -1)
  'the model cannot be exported: IndexError: list assignment index out of range':
  - torch.split(bfloat16[0], 2)
  - torch.split(bool[0], 2)
  - torch.split(complex64[0], 2)
  - torch.split(float16[0], 2)
  - torch.split(float32[0], 2)
  - torch.split(int16[0], 2)
  - torch.split(int32[0], 2)
  - torch.split(int64[0], 2)
  - torch.split(int8[0], 2)
  - torch.split(uint8[0], 2)
svd:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.svd(float32[2, 3]..[4, 3], False)
  - torch.svd(float32[2, 3]..[4, 3], True, False)
  - torch.svd(float32[3, 4, 2]..[3, 4, 4])
svdvals:
  it is unrolled, so the matrix's shorter side must have a fixed size of at most 8:
  - torch.linalg.svdvals(float32[2, 3]..[4, 3])
  - torch.linalg.svdvals(float32[3, 4, 2]..[3, 4, 4])
unbind:
  it needs a fixed size where input_0.shape[1] varies:
  - torch.unbind(float32[2, 3]..[2, 6], -1)
unique_dim:
  it needs a fixed size where input_0.shape[0] varies:
  - aten.unique_dim(float32[2, 9]..[4, 9], 1, return_inverse=True, return_counts=True)
upsample_bicubic2d:
  its rule does not cover uint8:
  - torch._C._nn.upsample_bicubic2d(uint8[1, 2, 4, 5], [9, 3], True, None)
upsample_bicubic2d_aa:
  its rule does not cover uint8:
  - torch._C._nn._upsample_bicubic2d_aa(uint8[1, 2, 11, 5], None, False, [0.3, 1.5])
upsample_bilinear2d:
  its rule does not cover uint8:
  - torch._C._nn.upsample_bilinear2d(uint8[1, 2, 4, 5], [9, 3], False, None)
upsample_bilinear2d_aa:
  its rule does not cover uint8:
  - torch._C._nn._upsample_bilinear2d_aa(uint8[1, 2, 11, 5], [3, 7], False, None)
upsample_lanczos2d_aa:
  its rule does not cover uint8:
  - aten._upsample_lanczos2d_aa(uint8[1, 2, 11, 5], [3, 7], False, None)
zeros:
  the model branches or loops on a size, or makes a Python int of one, and gives another result [...]:
  - aten.zeros([2, size])
