"""The host inside torch2trt: it follows an eager run, and shares a network with its converters."""
