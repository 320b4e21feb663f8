"""A TCP relay on loopback that a test can cut, as a network would."""

import socket
import threading
from contextlib import suppress

from scripts.servers import HOST, free_port


class Proxy:
    def __init__(self, target_port):
        self.port = free_port()
        self._target = (HOST, target_port)
        self._listener = socket.create_server((HOST, self.port))
        self._sockets = []
        self._is_cut = False

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.cut()
        _close(self._listener)

    def cut(self):
        """Drop every connection, and each new one until `mend`."""
        self._is_cut = True
        while self._sockets:
            _close(self._sockets.pop())

    def mend(self):
        self._is_cut = False

    def _accept(self):
        with suppress(OSError):
            while True:
                self._relay(self._listener.accept()[0])

    def _relay(self, client):
        try:
            server = socket.create_connection(self._target)
        except OSError:
            return _close(client)
        self._sockets += [client, server]
        if self._is_cut:
            return self.cut()
        for ends in ((client, server), (server, client)):
            threading.Thread(target=_pump, args=ends, daemon=True).start()
        return None


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _close(sink)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
