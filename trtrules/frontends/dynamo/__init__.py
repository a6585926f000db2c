"""The host of `torch.compile(model, backend="trtrules")`."""
