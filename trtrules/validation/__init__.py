"""Tests converters against eager PyTorch. Nothing here runs during a conversion."""
