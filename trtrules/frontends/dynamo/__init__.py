"""The front end of `torch.compile(model, backend="trtrules")`."""
