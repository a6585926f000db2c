"""The graph of primitives that converters write, and its passes. It imports no TensorRT."""
