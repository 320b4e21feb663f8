"""Heavy libraries that only some users install."""

from importlib.util import find_spec

from roundcast.errors import Misconfigured


def require(library: str, extra: str, purpose: str) -> None:
    """Fail early, and with the remedy, when an optional library is missing."""
    if find_spec(library) is None:
        raise Misconfigured(
            f"{purpose} needs {library}, which is not installed. {how_to_install(extra)}"
        )


def how_to_install(extra: str) -> str:
    return (
        "In your clone of Roundcast, run scripts/install, "
        f'or for an environment of your own, pip install ".[{extra}]"'
    )
