"""The torch2trt host changes torch2trt for the whole process, so each test has its own."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import torch

TESTS = Path(__file__).parent
RTX_1_7 = Path(sys.prefix) / "rtx-1.7"
needs_torch2trt = pytest.mark.skipif(
    not find_spec("torch2trt"), reason="torch2trt is not importable, and PyPI does not have it"
)


def python(*arguments, path=()):
    folders = [*map(str, (TESTS, *path)), os.environ.get("PYTHONPATH", "")]
    done = subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, folders))},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-4000:]
    return done.stdout


def test_the_import_does_no_harm_without_torch2trt():
    python(
        "-c",
        "import sys; sys.modules['torch2trt'] = None\n"
        "import trtrules.converters\n"
        "assert 'trtrules.frontends.torch2trt' not in sys.modules\n"
        "assert not ('tensorrt' in sys.modules and 'tensorrt_rtx' in sys.modules)",
    )


def test_the_import_does_not_load_the_exporter():
    python("-c", "import sys, trtrules.converters; assert 'sympy' not in sys.modules")


@needs_torch2trt
@pytest.mark.parametrize("file", sorted(p.name for p in TESTS.glob("in_torch2trt/check_*.py")))
@pytest.mark.slow
def test_inside_torch2trt(file):
    python("-m", "pytest", "-q", "--tb=short", str(TESTS / "in_torch2trt" / file))


@needs_torch2trt
@pytest.mark.skipif(not RTX_1_7.is_dir(), reason="TensorRT-RTX 1.7 is not set up")
@pytest.mark.skipif(torch.cuda.is_available(), reason="TensorRT-RTX 1.7 refuses some cards")
@pytest.mark.slow
def test_where_tensorrt_has_no_calibrators():
    files = [str(TESTS / "in_torch2trt" / f"check_{name}.py") for name in ("stock", "options")]
    python("-m", "pytest", "-q", "--tb=short", *files, path=[RTX_1_7])


@needs_torch2trt
def test_torch2trt_may_be_imported_first():
    python(
        "-c",
        "import importlib.util, sys, torch\n"
        "if not importlib.util.find_spec('tensorrt'):\n"
        "    sys.modules['tensorrt'] = importlib.import_module('tensorrt_rtx')\n"
        "from torch2trt import TRTModule, torch2trt\n"
        "import trtrules.converters\n"
        "from support import DEVICE, assert_right, runner\n"
        "model = lambda n: n * 0.5\n"
        "loaded = TRTModule()\n"
        "converted = torch2trt(model, [torch.arange(4, device=DEVICE)])\n"
        "loaded.load_state_dict(converted.state_dict())\n"
        "run = loaded if DEVICE == 'cuda' else runner(converted)\n"
        "assert_right(run, model, [torch.arange(3, 7)])",
    )


@needs_torch2trt
def test_validate_runs_the_generated_cases_in_torch2trt():
    arguments = ["-m", "trtrules", "validate", "--host=torch2trt", "--workers=1", "lt", "full"]
    assert " 0 refused, 0 wrong" in python(*arguments)
