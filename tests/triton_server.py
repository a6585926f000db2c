"""Starts the real Triton server of NVIDIA's wheel `nvidia-pytriton`, on this machine alone."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import ExitStack, contextmanager, suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

HOST = "127.0.0.1"
WHEEL = PathFinder.find_spec("pytriton", [str(Path(sys.prefix, "triton")), *sys.path])
STARTING_SECONDS = 600


class Server(NamedTuple):
    http: str
    grpc: str
    log: Path


def free_ports(count):
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1]
            for _ in range(count)
        ]


def backends_in(folder, home):
    """The wheel has the Python backend's stub apart, once for each release of Python."""
    own = shutil.copytree(home / "backends/python", folder / "backends/python")
    stub = home / "python_backend_stubs" / sysconfig.get_python_version()
    Path(shutil.copy(stub / "triton_python_backend_stub", own)).chmod(0o755)
    return own.parent


def python_in(folder):
    """This server ignores PYTHONPATH, so it gets an environment with this process's paths."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/python*/site-packages")
    lines = (f"import site; site.addsitedir({os.path.abspath(each)!r})\n" for each in sys.path)
    (packages / "tested.pth").write_text("".join(lines))
    return folder / "bin"


def environment(package, scratch):
    def joined(name, *folders):
        return os.pathsep.join([*map(str, folders), *filter(None, [os.environ.get(name)])])

    libraries = package.parent / "nvidia_pytriton.libs", sysconfig.get_config_var("LIBDIR")
    return os.environ | {
        "PATH": joined("PATH", python_in(scratch / "python")),
        "LD_LIBRARY_PATH": joined("LD_LIBRARY_PATH", *libraries),
    }


@contextmanager
def running(repository, scratch):
    package, (http, grpc) = Path(WHEEL.origin).parent, free_ports(2)
    (program := package / "tritonserver/bin/tritonserver").chmod(0o755)
    flags = {
        "model-repository": repository,
        "backend-directory": backends_in(scratch, package / "tritonserver"),
        "backend-config": "python,shm-default-byte-size=1048576",
        **{"http-address": HOST, "http-port": http, "grpc-address": HOST, "grpc-port": grpc},
        **dict.fromkeys(("allow-metrics", "allow-sagemaker", "allow-vertex-ai"), "false"),
        "exit-timeout-secs": 1,
    }
    words, server = (
        [program, *(f"--{k}={v}" for k, v in flags.items())],
        Server(f"{HOST}:{http}", f"{HOST}:{grpc}", scratch / "server.log"),
    )
    with (
        server.log.open("w") as log,
        subprocess.Popen(
            words, stdout=log, stderr=log, env=environment(package, scratch)
        ) as process,
    ):
        try:
            wait_for(server, process)
            yield server
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()


def wait_for(server, process):
    deadline, direct = time.monotonic() + STARTING_SECONDS, build_opener(ProxyHandler({}))
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(f"http://{server.http}/v2/health/ready", timeout=5):
            return
        time.sleep(0.3)
    raise RuntimeError(f"Triton did not start:\n{server.log.read_text()[-5000:]}")
