"""Ranges of input shapes, the solver that searches them, and tensors made up for them."""
