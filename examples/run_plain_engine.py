"""Runs a plain engine, or a folder of engines, from its description. It needs no PyTorch.

python run_plain_engine.py model.engine inputs.npz outputs.npz, where both have arrays by name.
NumPy has no bfloat16, so those tensors are float32 in the files.
"""

import functools
import importlib
import json
import math
import operator
import sys
import weakref
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from cuda.bindings import driver

Arrays = dict[str, np.ndarray]
_ON_PAIRS = {
    **{"Add": operator.add, "Mul": operator.mul, "And": operator.and_, "Or": operator.or_},
    **{"Equality": operator.eq, "Unequality": operator.ne, "Max": max, "Min": min},
    **{"StrictLessThan": operator.lt, "LessThan": operator.le, "StrictGreaterThan": operator.gt},
    **{"GreaterThan": operator.ge, "FloorDiv": np.floor_divide, "CleanDiv": np.floor_divide},
    **{"Mod": np.mod, "PythonMod": np.mod, "IntTrueDiv": np.divide, "FloatTrueDiv": np.divide},
    **{"BitwiseFn_bitwise_and": operator.and_, "BitwiseFn_bitwise_or": operator.or_},
    **dict.fromkeys(("Pow", "PowByNatural", "FloatPow"), np.float_power),
}
FUNCTIONS: dict[str, Any] = {
    **{name: lambda *x, f=f: functools.reduce(f, x) for name, f in _ON_PAIRS.items()},
    **{f"OpaqueUnaryFn_{x}": getattr(np, x) for x in ("sqrt", "log2", "sin", "cos", "tan")},
    **{"Not": operator.not_, "Abs": abs, "RoundToInt": np.rint, "ToFloat": float},
    **{"TruncToInt": np.trunc, "TruncToFloat": np.trunc, "FloorToInt": np.floor, "floor": np.floor},
    **{"CeilToInt": np.ceil, "ceiling": np.ceil, "Identity": np.positive},
    "ExprCondPair": lambda *pair: pair,
    "Piecewise": lambda *pairs: next((value for value, holds in pairs if holds), 0),
}


def evaluate(formula: Any, shapes: list[tuple[int, ...]]) -> Any:
    if not isinstance(formula, list):
        return formula
    name, *operands = formula
    if name == "axis":
        return shapes[operands[0]][operands[1]]
    with np.errstate(all="ignore"):
        return FUNCTIONS[name](*(evaluate(operand, shapes) for operand in operands))


def why_unfit(path: dict[str, Any], given: Arrays) -> str | None:
    """Why a path's engines do not take these inputs."""
    dims: dict[str, float] = {}
    for binding in path["inputs"]:
        name, low, high = binding["name"], binding["min_shape"], binding["max_shape"]
        if name not in given:
            return f"the input {name} is missing"
        shape = given[name].shape
        if len(shape) != len(low) or not all(a <= n <= b for a, n, b in zip(low, shape, high)):
            return f"{name} must be from {low} to {high}"
        least, most = binding.get("limits", (None, None))
        if least is not None and not least <= given[name] <= most:
            return f"{name} is {given[name]}, and must be from {least} to {most}"
        for size, relation in zip(shape, binding.get("relations", ())):
            whole = relation and (size - relation["offset"]) / relation["scale"]
            if relation and (whole % 1 or dims.setdefault(relation["dim"], whole) != whole):
                return f"an axis of {name} must be {{scale}} * {{dim}} + {{offset}}".format(
                    **relation
                )
    for axes in path["equal_axes"]:
        if len({given[name].shape[axis] for name, axis in axes}) > 1:
            return f"the axes {axes} must be equal"
    shapes = [given[binding["name"]].shape for binding in path["inputs"]]
    return None if evaluate(path.get("guard", True), shapes) else f"the model fails at {shapes}"


def as_given(binding: dict[str, Any], array: np.ndarray) -> np.ndarray:
    """Raises where a cast to the model's integers would change a value."""
    dtype = binding.get("torch_dtype", binding["dtype"])
    if not dtype.startswith(("int", "uint", "bool")):
        return array
    with np.errstate(invalid="ignore"):
        whole = np.asarray(array).astype(dtype)
    if not np.array_equal(whole, array):
        raise ValueError(f"{binding['name']} has values that {dtype} does not hold")
    return whole


def cuda(function: Any, *arguments: Any) -> Any:
    status, *results = function(*arguments)
    if status:
        raise RuntimeError(f"CUDA fails with {status.name}")
    return results[0] if results else None


class Tensor:
    """Memory on the card, with its shape."""

    def __init__(self, shape: tuple[int, ...], itemsize: int) -> None:
        self.shape, self.size = shape, math.prod(shape) * itemsize
        self.address = int(cuda(driver.cuMemAlloc, max(self.size, 1)))
        weakref.finalize(self, driver.cuMemFree, self.address)

    @staticmethod
    def of(array: np.ndarray, dtype: str) -> "Tensor":
        if dtype == "bfloat16":  # round to the nearest, or to even
            bits = np.where(np.isnan(array), np.nan, array).astype(np.float32).view(np.uint32)
            array = (bits + (bits >> 16 & 1) + 0x7FFF) >> 16
        array = np.array(array, np.uint16 if dtype == "bfloat16" else dtype, order="C")
        made = Tensor(array.shape, array.itemsize)
        cuda(driver.cuMemcpyHtoD, made.address, array.ctypes.data, made.size)
        return made

    def array(self, dtype: str) -> np.ndarray:
        array = np.empty(self.shape, np.uint16 if dtype == "bfloat16" else dtype)
        cuda(driver.cuMemcpyDtoH, array.ctypes.data, self.address, self.size)
        return (
            np.asarray(array.astype(np.uint32) << 16, np.uint32).view(np.float32)
            if dtype == "bfloat16"
            else array
        )


def launch(trt: Any, plan: bytes, path: dict[str, Any], tensors: dict[str, Tensor]) -> None:
    """Runs one engine. It takes its inputs from `tensors` by their names, and adds its outputs."""
    runtime = trt.Runtime(trt.Logger())
    if (engine := runtime.deserialize_cuda_engine(plan)) is None:
        raise RuntimeError("this TensorRT, or this card, cannot load the engine")
    settings = []
    if path.get("general_kernels") and hasattr(trt, "DynamicShapesKernelSpecializationStrategy"):
        settings = [engine.create_runtime_config()]
        never = trt.DynamicShapesKernelSpecializationStrategy.NONE
        settings[0].dynamic_shapes_kernel_specialization_strategy = never
    context = engine.create_execution_context(*settings)
    names = [engine.get_tensor_name(at) for at in range(engine.num_io_tensors)]
    inputs = [name for name in names if engine.get_tensor_mode(name) == trt.TensorIOMode.INPUT]
    is_taken = all(context.set_input_shape(name, tensors[name].shape) for name in inputs)
    in_place = {x["name"]: x["overwrites"] for x in path["outputs"] if "overwrites" in x}
    for name in (name for name in names if is_taken and name not in inputs):
        shape, itemsize = context.get_tensor_shape(name), engine.get_tensor_dtype(name).itemsize
        tensors[name] = (
            tensors[in_place[name]] if name in in_place else Tensor(tuple(shape), itemsize)
        )
    is_bound = is_taken and all(context.set_tensor_address(x, tensors[x].address) for x in names)
    if not (is_bound and context.execute_async_v3(0)):
        raise RuntimeError("the engine did not run")
    cuda(driver.cuCtxSynchronize)
    del context  # before its settings


def opened(model: Path) -> tuple[Path, dict[str, Any]]:
    """The files' folder, and the description. One engine is one path with one engine."""
    if model.is_dir():
        return model, json.loads((model / "engines.json").read_bytes())
    own = json.loads(Path(f"{model}.json").read_bytes())
    return model.parent, own | {
        "paths": [own | {"engines": [own | {"file": model.name}], "weights": []}]
    }


def content(folder: Path, file: dict[str, Any]) -> bytes:
    found = (folder / file["file"]).read_bytes()
    actual = {"length": len(found), "crc32": zlib.crc32(found)}
    if any(file.get(key, own) != own for key, own in actual.items()):
        raise ValueError(f"{file['file']} is damaged, or does not belong to its description")
    return found


def results(path: dict[str, Any], tensors: dict[str, Tensor]) -> Arrays:
    outputs = {x["name"]: tensors[x["name"]].array(x["dtype"]) for x in path["outputs"]}
    for binding in path["outputs"]:
        name = binding["name"]
        if "messages" in binding and (failed := int(outputs[name].max())):
            raise ValueError(binding["messages"][failed - 1])
        if binding.get("torch_dtype") in ("int8", "int16"):  # the engine has uint8 and int32
            outputs[name] = outputs[name].astype(binding["torch_dtype"])
        if counts := binding.get("counts"):
            outputs[name] = outputs[name][tuple(slice(x and int(outputs[x])) for x in counts)]
    return outputs


def run(model: str | Path, given: Arrays) -> Arrays:
    folder, description = opened(Path(model))
    causes = [why_unfit(path, given) for path in description["paths"]]
    if all(causes):
        raise ValueError(", or ".join(dict.fromkeys(map(str, causes))))
    path = description["paths"][causes.index(None)]
    plans = [content(folder, file) for file in path["engines"]]
    trt = importlib.import_module(description["tensorrt"].split()[0])
    cuda(driver.cuInit, 0)
    cuda(driver.cuCtxSetCurrent, cuda(driver.cuDevicePrimaryCtxRetain, cuda(driver.cuDeviceGet, 0)))
    tensors = {
        x["name"]: Tensor.of(as_given(x, given[x["name"]]), x["dtype"]) for x in path["inputs"]
    }
    for weight in path["weights"]:
        tensors[weight["name"]] = Tensor.of(
            np.frombuffer(content(folder, weight), np.uint8), "uint8"
        )
        tensors[weight["name"]].shape = tuple(weight["shape"])
    for plan in plans:
        launch(trt, plan, path, tensors)
    return results(path, tensors)


if __name__ == "__main__":
    model_path, inputs_path, outputs_path = sys.argv[1:]
    np.savez(outputs_path, **run(model_path, dict(np.load(inputs_path))))
