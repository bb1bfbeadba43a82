"""Local jobs are forks of one process that has done their imports, which take longer than most stages do.

A job's own process only lends the fork its standard streams and waits for it, so Snakemake sees an ordinary
shell command. It starts for every job: import nothing slow here.
"""

import os
import signal
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from select import select
from threading import Thread
from typing import NoReturn

ADDRESS = "WHICHWAY_FORK_SERVER"  # the variable that tells jobs where the server is
STREAMS = (0, 1, 2)

Job = Callable[[], int]  # returns an exit status


def listen() -> socket.socket:
    """The socket at which the jobs started from now on will ask. It has no file, so it leaves none behind."""
    listener = socket.create_server("", family=socket.AF_UNIX)
    os.environ[ADDRESS] = listener.getsockname().hex()
    return listener


def delegate() -> None:
    """Have the server do this process's job, and exit. Returns only if there is no server."""
    with socket.socket(socket.AF_UNIX) as server:
        if ADDRESS not in os.environ or server.connect_ex(bytes.fromhex(os.environ[ADDRESS])):
            return
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the fork gets Ctrl-C too, and needs time to tidy up
        socket.send_fds(server, [b"."], STREAMS)
        status = server.recv(1)
    sys.exit(status[0] if status else "Killed, perhaps for lack of memory")


def serve(listener: socket.socket, prepare: Callable[[bytes], Job], chores: list[Callable[[], None]]) -> None:
    """Until standard input closes, fork for each job. `prepare` gets that job's input, before the fork.

    The `chores` are done while no job is waiting.
    """
    while sys.stdin not in (ready := select([listener, sys.stdin], [], [], 0 if chores else None)[0]):
        if not ready:
            chores.pop(0)()
            continue
        with listener.accept()[0] as client, suppress(OSError):
            if _user(client) == os.geteuid() and (streams := socket.recv_fds(client, 1, len(STREAMS))[1]):
                with open(streams[0], "rb") as request, open(streams[1], "wb"), open(streams[2], "wb"):  # noqa: PTH123
                    job = prepare(request.read())
                    if not os.fork():
                        listener.close()
                        _as_fork(job, client, streams)
        _reap(os.WNOHANG)
    _reap(0)


def _as_fork(job: Job, client: socket.socket, streams: list[int]) -> NoReturn:
    def die_with_client() -> None:
        client.recv(1)
        os._exit(1)

    try:
        for stream, number in zip(streams, STREAMS, strict=True):
            os.dup2(stream, number)
        Thread(target=die_with_client, daemon=True).start()
        client.send(bytes([job()]))
    finally:
        os._exit(0)


def _user(client: socket.socket) -> int:
    return struct.unpack("iII", client.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[1]


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass
