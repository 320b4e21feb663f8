from pathlib import Path

import pytest

from roundcast.errors import Misconfigured
from roundcast.settings import Settings


def test_an_option_outranks_its_variable_which_outranks_the_default(monkeypatch):
    monkeypatch.setenv("ROUNDCAST_PORT", "81")
    monkeypatch.setenv("ROUNDCAST_KAFKA_SECURITY", "sasl_ssl")
    assert Settings.load(port=0).port == 0
    assert Settings.load(images=".") == Settings(port=81, kafka_security="SASL_SSL", images=Path())


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("port", "http", "--port: 'http' is not a valid whole number"),
        ("redis_port", 0, "--redis-port: 0 is not in the range 1<=x<=65535"),
        ("kafka_mechanism", "GSSAPI", "--kafka-mechanism: 'GSSAPI' is not one of"),
        ("images", __file__, "--images: .* is a file"),
        ("redis", "user:secret@host", "--redis: must start with redis://"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_shown(name, value, message):
    with pytest.raises(Misconfigured, match=message) as refusal:
        Settings.load(**{name: value})
    assert "secret@" not in str(refusal.value)
