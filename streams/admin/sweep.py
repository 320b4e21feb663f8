"""Finds keys that no standing fact accounts for."""

from collections.abc import Iterator

from roundcast.models.projections import is_in_summary, view_shapes
from roundcast.streams.store import Guard, Keys, Store, scan


def strays(store: Store, keys: Keys) -> Iterator[tuple[str, Guard]]:
    """Each view's key that no aggregate has shown, and a guard that holds until one does."""
    shared = view_shapes()
    for page in scan(store, keys.view("")):
        paths = {key: keys.path(key) for key in page if not key.startswith(keys.private)}
        unshown = {
            key: Guard(_noted_in(keys, path), path, b"")
            for key, path in paths.items()
            if path not in shared
        }
        # Asked together, as a view that has just been deleted is no stray.
        asked = [one for key, g in unshown.items() for one in (("HGET", *g[:2]), ("EXISTS", key))]
        replies = store.run(asked)
        for stray, shown, exists in zip(unshown.items(), replies[::2], replies[1::2], strict=True):
            if exists and not shown:
                yield stray


def _noted_in(keys: Keys, path: str) -> str:
    aggregate = "/".join(path.split("/")[:2])
    return keys.summary(aggregate) if is_in_summary(path) else keys.shown(aggregate)
