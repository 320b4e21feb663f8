"""The README's own curl command and Python reader, with only their ports changed."""

import json
import re
from urllib.parse import urlsplit

from scripts import programs
from tests.harness import Serve
from tests.shipping.processes import ROOT, Program, run


def snippet(start, port, new_port):
    """The README's one code block that starts so."""
    blocks = re.findall(r"^```\w+\n(.*?)^```$", (ROOT / "README.md").read_text(), re.M | re.S)
    (block,) = [block for block in blocks if block.startswith(start)]
    assert block.count(str(port)) == 1, block
    return block.replace(str(port), str(new_port))


def test_the_readmes_round_and_its_correction_reach_the_readmes_reader(tmp_path):
    programs.redis_server()
    with Serve(tmp_path) as serve:
        send = snippet("curl ", 8080, serve.port)
        read = snippet("import json, redis", 6380, urlsplit(serve.redis_url).port)

        with Program(["python", "-u", "-c", read], tmp_path / "reader") as reader:
            sent = run(["sh", "-c", send], tmp_path)
            assert sent.returncode == 0, sent.stderr
            assert json.loads(sent.stdout)["accepted"] == 2
            # WP(+4, 23) is 0.7923 in the published table, and WP(+1, 23) is 0.5818.
            reader.wait_to_print(r"(?m)^4 0 0\.792\d*$")

            first_round = json.loads(send.splitlines()[-1].rstrip("'"))
            serve.publish(first_round | {"home_points": 1})
            reader.wait_to_print(r"(?m)^1 0 0\.58\d*$")
