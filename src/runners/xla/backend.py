"""Compiles and runs HLO text on XLA's CPU back end. It needs jaxlib alone, not jax."""

import functools
from collections.abc import Callable
from typing import Any

import jaxlib.version

SERVED = "rwfuzz serves jaxlib 0.7, 0.9 and 0.10"
if jaxlib.version.__version_info__ < (0, 7):
    raise SystemExit(f"this is jaxlib {jaxlib.version.__version__}, and {SERVED}")

from jaxlib import _jax, xla_client  # noqa: E402 - older versions lack these.

# A fifth of the usual compile time, with the same HLO passes before the code generator.
QUICK_CODE = [("xla_cpu_use_fusion_emitters", False), ("xla_cpu_parallel_codegen_split_count", 1)]
# The parser moved in 0.10.
parse_hlo = getattr(xla_client, "hlo", _jax).hlo_module_from_text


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


class Backend:
    plain_title = ""
    optimized_title = "with all passes"

    def __init__(self, _arguments: list[str]) -> None:
        self.version: str = jaxlib.version.__version__
        self.executable: Any = None

    @functools.cached_property
    def client(self) -> Any:
        """It has threads, so it is made after the fork."""
        return xla_client.make_cpu_client(asynchronous=False)

    def load(
        self, program: bytes, options: list[str], disabled: list[str]
    ) -> Callable[[dict[str, Any], list[str]], list[Any]]:
        proto = parse_hlo(program.decode(errors="replace")).as_serialized_hlo_module_proto()
        module = _jax.mlir.xla_computation_to_mlir_module(xla_client.XlaComputation(proto))
        settings = xla_client.CompileOptions()
        debug = settings.executable_build_options.debug_options
        debug.xla_disable_hlo_passes = ",".join(disabled)
        if "quick" in options:
            debug.xla_backend_optimization_level = 0
            settings.env_option_overrides = QUICK_CODE
        devices = self.client.devices()[:1]
        sharding = OneDevice(devices[0])
        self.executable = executable = self.client.compile_and_load(module, devices, settings)

        def run(inputs: dict[str, Any], _names: list[str]) -> list[Any]:
            buffers = [
                _jax.batched_device_put(Abstract(x), sharding, [x], devices, enable_x64=True)
                for x in inputs.values()
            ]
            results = executable.execute_sharded(buffers).disassemble_into_single_device_arrays()
            return [shards[0]._single_device_array_to_np_array_did_copy()[0] for shards in results]

        return run

    def describe(self, error: BaseException) -> str:
        return str(error) or repr(error)

    def optimized_program(self) -> bytes:
        return str.encode(self.executable.hlo_modules()[0].to_string())
