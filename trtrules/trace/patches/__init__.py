"""What replaces parts of PyTorch and Python while a model is exported."""
