"""A `whydocs` for shell scripts that starts at once: it hands its streams to a copy of this process, and waits."""

import marshal
import os
import socket
import socketserver
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from forked import run_on_streams

_LARGEST_REQUEST = 200_000
_SCRIPT = """#!{python} -IS
import marshal, os, socket, sys
line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
line.connect({address!r})
socket.send_fds(line, [marshal.dumps((os.getcwd(), dict(os.environ), sys.argv[1:]))], [0, 1, 2])
sys.exit(int(line.recv(10)))
"""


class _Command(socketserver.BaseRequestHandler):
    def handle(self):
        request, streams, _, _ = socket.recv_fds(self.request, _LARGEST_REQUEST, 3)
        folder, environment, words = marshal.loads(request)
        os.environ.clear()
        os.environ.update(environment)
        try:
            run_on_streams(folder, words, streams)
        except SystemExit as ending:
            sys.stdout.flush()
            self.request.send(str(ending.code).encode())


@contextmanager
def quick_command():
    """Gives the folder to put on the PATH. Only for Linux."""

    class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
        socket_type = socket.SOCK_SEQPACKET

    with TemporaryDirectory() as folder, Server(f"{folder}/socket", _Command) as server:
        script = Path(folder, "whydocs")
        script.write_text(_SCRIPT.format(python=sys.executable, address=server.server_address))
        script.chmod(0o755)
        serving = threading.Thread(target=server.serve_forever, args=[0.01])
        serving.start()
        try:
            yield folder
        finally:
            server.shutdown()
            serving.join()
