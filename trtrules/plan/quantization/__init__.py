"""`int8_mode` and `fp8_mode`: calibrates a graph in PyTorch, and places its quantization."""
