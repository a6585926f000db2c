"""The base of the hosts' dispatch modes."""

from torch.utils._python_dispatch import TorchDispatchMode


class Mode(TorchDispatchMode):
    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Otherwise the first op imports Dynamo, which would take our hooks for PyTorch's own."""
        return False
