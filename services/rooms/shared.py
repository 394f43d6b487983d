"""The rooms of this server."""

import os
from functools import cache

from .service import Rooms
from .store import Caps, MemoryStore, StoreDownError

VARIABLE = "CHIPWORTH_REDIS_URL"
_in_memory = Rooms(MemoryStore(Caps()))


def rooms() -> Rooms:
    """In Redis if the variable is set. A mistake in it stops the classroom, and nothing else."""
    url = os.environ.get(VARIABLE, "").strip()
    return _in_redis(url) if url else _in_memory


@cache
def _in_redis(url: str) -> Rooms:
    try:
        from .redis_store import RedisStore  # an optional extra

        return Rooms(RedisStore(Caps(), url))
    except ImportError:
        raise StoreDownError(f"The classroom is off: {VARIABLE} is set, but the redis package is missing.") from None
    except ValueError:
        raise StoreDownError(f"The classroom is off: {VARIABLE} is not a URL like redis://127.0.0.1:6379/0.") from None
