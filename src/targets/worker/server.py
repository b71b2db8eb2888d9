"""A worker's side in Python: the fork server of server.h, with the messages of wire.h."""

import ctypes
import os
import resource
import signal
import socket
import struct
from collections.abc import Callable

Message = list[bytes]
Answer = Callable[[Message], Message]

WORKER_SOCKET = 3
PR_SET_PDEATHSIG = 1
# How a serving process says that it left by plan.
RESTART, FINISHED = 90, 91

channel = socket.socket(fileno=WORKER_SOCKET)
channel.set_inheritable(False)


def send(fields: Message) -> None:
    body = b"".join(struct.pack("Q", len(field)) + field for field in fields)
    channel.sendall(struct.pack("Q", len(body)) + body)


def receive() -> Message:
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


def set_watchdogs(cpu_seconds: float) -> None:
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    signal.setitimer(signal.ITIMER_REAL, cpu_seconds and cpu_seconds + max(cpu_seconds, 3))


def answer_requests(answer: Answer) -> int:
    while request := receive():
        if request[0] == b"new":
            return RESTART
        set_watchdogs(struct.unpack("d", request[1])[0])
        reply = answer(request[2:])
        set_watchdogs(0)
        send([b"reply", *reply])
    return FINISHED


def serve(greeting: str, start: Callable[[], Answer]) -> None:
    """Calls `start` in each new process, for what must not be forked."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    send([b"reply", greeting.encode()])
    while True:
        child = os.fork()
        if child == 0:
            ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
            os._exit(answer_requests(start()))
        status = os.waitpid(child, 0)[1]
        code = os.waitstatus_to_exitcode(status)
        if code == FINISHED:
            return
        if code != RESTART:
            send([b"died", str(status).encode()])
