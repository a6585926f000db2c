"""Makes TensorRT's networks of graphs, and builds them into engines."""
