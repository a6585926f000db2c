format: 1

to:
  sig: "(input: Tensor, dtype: DType = None, non_blocking: bool = False, copy: bool = False, memory_format: Any = None)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  emit: input
  values: castable
  samples:
    - {dtype: bool}
    - {dtype: uint8}
    - {dtype: int8}
    - {dtype: int16}
    - {dtype: int32}
    - {dtype: int64}
    - {dtype: float16}
    - {dtype: bfloat16}
    - {dtype: float32}

to.other:
  sig: "(input: Fill, other: Tensor, non_blocking: bool = False, copy: bool = False, memory_format: Any = None)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  emit: input
  values: castable

to.device:
  sig: "(input: Tensor, device: Any, dtype: DType = None, non_blocking: bool = False, copy: bool = False,
         memory_format: Any = None)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  emit: input
  samples: [{device: cpu, dtype: float16}]

_to_copy:
  sig: "(input: Tensor, *, dtype: DType = None)"
  binds: [aten]
  promote: move
  dtypes: [any, complex64]
  emit: input
  samples: [{dtype: float16}]

type:
  sig: "(input: Tensor, dtype: DType, non_blocking: bool = False)"
  binds: [Tensor]
  promote: move
  dtypes: [any, complex64]
  emit: input
  samples: [{dtype: float16}]

type_as:
  sig: "(input: Fill, other: Tensor)"
  binds: [Tensor, aten]
  promote: move
  dtypes: [any, complex64]
  emit: input
  values: castable

bool:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: bool}
  emit: input

byte:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: uint8}
  emit: input
  values: castable

char:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: int8}
  emit: input
  values: castable

short:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: int16}
  emit: input
  values: castable

int:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: int32}
  emit: input
  values: castable

long:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: int64}
  emit: input
  values: castable

half:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: float16}
  emit: input

bfloat16:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: bfloat16}
  emit: input

float:
  sig: "(input: Tensor)"
  binds: [Tensor]
  promote: {common: float32}
  emit: input

clone:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, aten, aten.lift_fresh_copy, aten.alias_copy, aten.detach_copy]
  promote: move
  dtypes: [any, complex64]
  emit: input

detach:
  sig: "(input: Tensor)"
  binds: [torch, Tensor, aten, aten.alias, Tensor.contiguous, aten.contiguous]
  inplace: [aten]
  promote: move
  dtypes: [any, complex64]
  emit: input

copy:
  sig: "(input: Tensor, src: Fill, non_blocking: bool = False)"
  binds: [aten]
  inplace: true
  promote: move
  dtypes: [any, complex64]
  emit: expand(src, input.shape)
  values: castable
  samples: [{}, {src: [16]}]
