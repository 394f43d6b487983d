"""The rooms of this server."""

from .service import Rooms
from .store import Caps, MemoryStore

rooms = Rooms(MemoryStore(Caps()))
