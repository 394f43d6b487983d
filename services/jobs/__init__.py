"""Slow work: a pure function and its arguments in; progress, interim results and a cached result out."""

from .job import Job, is_large, run, turn, warm_up
from .news import News, relayed, tell, watched

__all__ = ["Job", "News", "is_large", "relayed", "run", "tell", "turn", "warm_up", "watched"]
