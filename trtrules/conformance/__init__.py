"""Tests `convert` on PyTorch's own database of ops and samples, `op_db`."""
