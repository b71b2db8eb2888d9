"""The XLA worker: a fork server that speaks the protocol of targets/worker/wire.h.

A request is the module, the disabled passes, "quick" or nothing, the number of parameters, and then
each set of inputs. A reply is an error or nothing, the seconds taken, the optimized module, and then
each set of outputs. A tensor takes three fields: its type, its shape and its bytes.
"""

import ctypes
import os
import resource
import signal
import socket
import struct
import time

from runner import Runner, np, numpy_type

WORKER_SOCKET = 3
PR_SET_PDEATHSIG = 1
# How a serving process says that it left by plan.
RESTART, FINISHED = 90, 91

channel = socket.socket(fileno=WORKER_SOCKET)


def send(fields: list[bytes]) -> None:
    body = b"".join(struct.pack("Q", len(field)) + field for field in fields)
    channel.sendall(struct.pack("Q", len(body)) + body)


def receive() -> list[bytes]:
    header = channel.recv(8, socket.MSG_WAITALL)
    if len(header) < 8:
        return []
    body = channel.recv(struct.unpack("Q", header)[0], socket.MSG_WAITALL)
    fields, at = [], 0
    while at < len(body):
        (size,) = struct.unpack_from("Q", body, at)
        fields.append(body[at + 8 : at + 8 + size])
        at += 8 + size
    return fields


def answer(runner: Runner, request: list[bytes]) -> list[bytes]:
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


def set_watchdogs(cpu_seconds: float) -> None:
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    signal.setitimer(signal.ITIMER_REAL, cpu_seconds and cpu_seconds + max(cpu_seconds, 3))


def answer_requests() -> int:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    runner = Runner()
    while request := receive():
        if request[0] == b"new":
            return RESTART
        set_watchdogs(struct.unpack("d", request[1])[0])
        reply = answer(runner, request[2:])
        set_watchdogs(0)
        send([b"reply", *reply])
    return FINISHED


def serve() -> None:
    from jaxlib.version import __version__

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    send([b"reply", __version__.encode()])
    while True:
        child = os.fork()
        if child == 0:
            os._exit(answer_requests())
        status = os.waitpid(child, 0)[1]
        code = os.waitstatus_to_exitcode(status)
        if code == FINISHED:
            return
        if code != RESTART:
            send([b"died", str(status).encode()])


if __name__ == "__main__":
    serve()
