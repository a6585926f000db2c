"""Runs a plain engine from its description, with TensorRT and PyTorch's memory alone.

python run_plain_engine.py model.engine inputs.pt outputs.pt, where both files are dicts by name.
"""

import importlib
import json
import sys
import zlib
from pathlib import Path

import torch


def run(path: str, given: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    description = json.loads(Path(f"{path}.json").read_bytes())
    plan = Path(path).read_bytes()
    actual = {"length": len(plan), "crc32": zlib.crc32(plan)}
    if any(description.get(key, own) != own for key, own in actual.items()):
        raise ValueError(f"{path} is damaged, or does not belong to its description")
    trt = importlib.import_module(description["tensorrt"].split()[0])
    runtime = trt.Runtime(trt.Logger())
    engine = runtime.deserialize_cuda_engine(plan)
    context = engine.create_execution_context()
    inputs, outputs = {}, {}
    for binding in description["inputs"]:
        name, dtype = binding["name"], getattr(torch, binding["dtype"])
        inputs[name] = given[name].to("cuda", dtype).contiguous()
        if not context.set_input_shape(name, inputs[name].shape):
            raise ValueError(
                f"{name} must be from {binding['min_shape']} to {binding['max_shape']}"
            )
    for binding in description["outputs"]:
        name, dtype = binding["name"], getattr(torch, binding["dtype"])
        outputs[name] = torch.empty([*context.get_tensor_shape(name)], dtype=dtype, device="cuda")
        if "overwrites" in binding:
            outputs[name] = inputs[binding["overwrites"]]
    for name, tensor in (inputs | outputs).items():
        context.set_tensor_address(name, tensor.data_ptr())
    if not context.execute_async_v3(torch.cuda.current_stream().cuda_stream):
        raise RuntimeError("the engine did not run")
    for binding in description["outputs"]:
        name = binding["name"]
        if "messages" in binding and (failed := int(outputs[name].max())):
            raise ValueError(binding["messages"][failed - 1])
        for axis, count in enumerate(binding.get("counts", ())):
            if count:
                outputs[name] = outputs[name].narrow(axis, 0, int(outputs[count]))
    return {name: tensor.cpu() for name, tensor in outputs.items()}


if __name__ == "__main__":
    engine_path, inputs_path, outputs_path = sys.argv[1:]
    torch.save(run(engine_path, torch.load(inputs_path)), outputs_path)
