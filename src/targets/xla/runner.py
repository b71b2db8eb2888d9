"""Compiles and runs HLO text on XLA's CPU back end. It needs jaxlib alone, not jax."""

import os
from typing import Any

# XLA reads these as it loads. One thread leaves the process free to fork.
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import ml_dtypes
import numpy as np
from jaxlib import _jax, xla_client

# A script must take numpy from here, to get it after the settings above.
__all__ = ["Runner", "np", "numpy_type"]

# A fifth of the usual compile time, with the same HLO passes before the code generator.
QUICK_CODE = [("xla_cpu_use_fusion_emitters", False), ("xla_cpu_parallel_codegen_split_count", 1)]


def numpy_type(name: str) -> Any:
    return np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name)


class Abstract:
    """What jaxlib asks of jax's description of an array."""

    weak_type = False

    def __init__(self, array: Any) -> None:
        self.shape = array.shape
        self.dtype = array.dtype


class OneDevice(_jax.SingleDeviceSharding):  # type: ignore[misc]
    memory_kind = None

    def _to_xla_hlo_sharding(self, _rank: int) -> Any:
        return xla_client.HloSharding.replicate()


class Runner:
    def __init__(self) -> None:
        self.client = xla_client.make_cpu_client(asynchronous=False)
        self.devices = self.client.devices()[:1]
        self.sharding = OneDevice(self.devices[0])

    def compile(self, text: str, disabled: str, quick: bool = False) -> Any:
        proto = xla_client.hlo.hlo_module_from_text(text).as_serialized_hlo_module_proto()
        module = _jax.mlir.xla_computation_to_mlir_module(xla_client.XlaComputation(proto))
        options = xla_client.CompileOptions()
        debug = options.executable_build_options.debug_options
        debug.xla_disable_hlo_passes = disabled
        if quick:
            debug.xla_backend_optimization_level = 0
            options.env_option_overrides = QUICK_CODE
        return self.client.compile_and_load(module, self.devices, options)

    def run(self, executable: Any, inputs: list[Any]) -> list[Any]:
        buffers = [
            _jax.batched_device_put(Abstract(x), self.sharding, [x], self.devices, enable_x64=True)
            for x in inputs
        ]
        results = executable.execute_sharded(buffers).disassemble_into_single_device_arrays()
        return [shards[0]._single_device_array_to_np_array_did_copy()[0] for shards in results]
