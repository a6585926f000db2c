"""The front end in torch2trt: it follows an eager run, and shares a network with converters."""
