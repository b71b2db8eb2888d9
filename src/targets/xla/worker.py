"""The XLA worker.

A request is the module, the disabled passes, "quick" or nothing, the number of parameters, and then
each set of inputs. A reply is an error or nothing, the seconds taken, the optimized module, and
then each set of outputs. A tensor takes three fields: its type, its shape and its bytes.
"""

import functools
import struct
import time

from runner import Runner, np, numpy_type
from server import Message, serve


def answer(runner: Runner, request: Message) -> Message:
    text, disabled, quick, counts, *fields = request
    parameters, sets = struct.unpack("qq", counts)
    inputs = [
        np.frombuffer(data, numpy_type(name.decode())).reshape(np.frombuffer(shape, np.int64))
        for name, shape, data in zip(fields[0::3], fields[1::3], fields[2::3])
    ]
    start = time.perf_counter()
    try:
        executable = runner.compile(text.decode(errors="replace"), disabled.decode(), bool(quick))
        outputs = [
            output
            for first in range(sets)
            for output in runner.run(executable, inputs[first * parameters :][:parameters])
        ]
    except Exception as error:  # noqa: BLE001 - jaxlib's errors share no other base.
        return [(str(error) or repr(error)).encode(errors="replace"), struct.pack("d", 0), b""]
    reply = [b"", struct.pack("d", time.perf_counter() - start)]
    reply.append(executable.hlo_modules()[0].to_string().encode())
    for output in outputs:
        shape = np.array(output.shape, np.int64)
        reply += [output.dtype.name.encode(), shape.tobytes(), output.tobytes()]
    return reply


if __name__ == "__main__":
    from jaxlib.version import __version__

    serve(__version__, lambda: functools.partial(answer, Runner()))
