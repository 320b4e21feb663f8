"""A broker from before topic ids, played by a relay that has a real one offer less."""

import socket
import socketserver
import struct
import threading
from contextlib import contextmanager, suppress

import pytest

from scripts.servers import HOST
from tests.harness import roundcast
from tests.shipping.processes import environment

METADATA, API_VERSIONS = 3, 18
NEWEST_IN_KAFKA_2_7 = 9


def read_frame(stream):
    (size,) = struct.unpack(">i", stream.read(4))
    return struct.pack(">i", size) + stream.read(size)


def with_older_metadata(reply):
    head, offers = reply[:14], struct.iter_unpack(">hhh", reply[14:])
    return head + b"".join(
        struct.pack(">hhh", api, oldest, NEWEST_IN_KAFKA_2_7 if api == METADATA else newest)
        for api, oldest, newest in offers
    )


@contextmanager
def old_broker(kafka):
    def advertised(port):
        return HOST.encode() + struct.pack(">i", port)

    class Relay(socketserver.StreamRequestHandler):
        def handle(self):
            with (
                socket.create_connection((HOST, kafka.port)) as broker,
                broker.makefile("rb") as replies,
                suppress(OSError, struct.error),
            ):
                while request := read_frame(self.rfile):
                    broker.sendall(request)
                    reply = read_frame(replies)
                    if struct.unpack_from(">hh", request, 4) == (API_VERSIONS, 0):
                        reply = with_older_metadata(reply)
                    self.wfile.write(reply.replace(advertised(kafka.port), advertised(port)))

    with socketserver.ThreadingTCPServer((HOST, 0), Relay) as relay:
        port = relay.server_address[1]
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"{HOST}:{port}"
        finally:
            relay.shutdown()


@pytest.mark.parametrize("command", ["serve --port 0", "dump"])
def test_a_broker_without_topic_ids_is_refused_in_one_line(
    tmp_path, secured_kafka, redis_server, command
):
    with old_broker(secured_kafka) as address:
        servers = {"ROUNDCAST_KAFKA": address, "ROUNDCAST_REDIS": redis_server.url}
        refused = roundcast(*command.split(), cwd=tmp_path, env=environment(**servers))
    assert refused.returncode == 1
    assert refused.stderr.splitlines() == [
        f"Error: Kafka at {address} is too old: "
        "Roundcast needs topic ids, which came with Metadata v10 in Kafka 2.8"
    ]
