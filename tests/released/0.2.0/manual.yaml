# The manual of 0.2.0. test_released_manual.py reads this.

# By page, the CRC-32 of each example with its fences.
examples:
  README: [713088191, 2191185185, 2039590773]
  adding-an-op: [1762533248, 2914343893, 1443283706, 4154983060, 3829240921, 3976834650, 456340191]
  api: [3487609232, 3967370972, 1843686009, 740839218, 3579878483, 4062179781, 1059965334]
  deploying: [149409844, 364021286, 3524934899]
  fallback: [2855183806, 1557059048]
  models: [3387924405, 650561415, 3432261377, 4001882455, 1968826315, 2731453132]
  precision: [4122173685]
  programs: [600071397, 3166569697]
  promotion: [3491061442, 1054646851]
  quantization: [3529986150]
  rewrites: [2327913035, 2918169536]
  rule-language: [1845232558, 1013796470, 957781386]
  state: [3950213082, 426013848]
  targets: [950622996, 2465363236, 1877191347, 2764702936]
  torch2trt: [1434351925, 201609842]

# The parameters of each function, of which the first five may be given by position.
parameters:
  convert: [module, inputs, min_shapes, opt_shapes, max_shapes, max_batch_size, input_names, output_names,
    fp16_mode, tf32, max_workspace_size, keep_network, check_results, single_engine, disabled_rewrites,
    dynamic_shapes, truncate_double, fallback, stateful, refittable, int8_mode, fp8_mode, int8_calib_dataset,
    int8_calib_batch_size, int8_calib_algorithm, scales, unquantized, optimization_level]
  explain: [module, inputs, min_shapes, opt_shapes, max_shapes, max_batch_size, fp16_mode, target, tf32,
    disabled_rewrites, dynamic_shapes, truncate_double, fallback, stateful, int8_mode, fp8_mode,
    int8_calib_dataset, int8_calib_batch_size, int8_calib_algorithm, scales, unquantized]

backend_options: [fp16_mode, tf32, truncate_double, max_workspace_size, optimization_level, keep_network,
  check_results, single_engine, disabled_rewrites, fallback, stateful, refittable]

members:
  trtrules: [convert, explain, result_type, TRTModule, ConversionError]
  module: [state_dict, load_state_dict, save_engine, prepare, network, engine, input_names, output_names,
    left_to_pytorch, scales, reset_state, refit]
  explanation: [target, calls, rewrites, graphs, other_paths, left_to_pytorch, quantization, unsupported]
  call: [op, operands, line, common, compute, result, casts, rewrites, layers]
  quantization: [error, layers, in_floats, scales]

flags:
  convert: [--output, -o, --triton, --shapes, --optShapes, --opt-shapes, --minShapes, --min-shapes,
    --maxShapes, --max-shapes, --max-batch-size, --input-names, --output-names, --fp16, --fp16-mode, --tf32,
    --no-tf32, --truncate-double, --max-workspace-size, --optimization-level, --check-results,
    --no-check-results, --single-engine, --disabled-rewrites, --fallback, --stateful, --refittable, --int8,
    --int8-mode, --fp8, --fp8-mode, --int8-calib-dataset, --int8-calib-batch-size, --int8-calib-algorithm,
    --scales, --unquantized]
  inspect: []
  doctor: []
  generate: [--check, --rules, --out]
  diff: [--rules]
  validate: [--workers, --most, --show, --host, --pack, --accept-refusals]
  conformance: [--dtypes, --samples, --seed, --workers, --show, --json]
  probe: [--table, --write, --faults]
  explain: [--target]
