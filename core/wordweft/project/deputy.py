"""Writing to an open project from another thread, while the thread that owns it waits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from wordweft.progress import Report
from wordweft.project.database import Commit, Database

Waiter = Callable[[str, Callable[[Report], Any]], Any]
"""Takes a title and some work, runs that on another thread, and returns or raises as it does."""


class Deputy(Database):
    """Takes over as the one writer. Its commits are checked and logged as the owner's are."""

    def __init__(self, owner: Database) -> None:
        super().__init__(owner.path)
        self._owner, self.stamp, self._seen = owner, owner.stamp, owner._seen
        self.record(self._hand_back)

    def _hand_back(self, commit: Commit) -> None:
        owner = self._owner
        owner.stamp, owner._seen = self.stamp, self._seen
        if owner._recorder:
            owner._recorder(commit)

    @staticmethod
    def can_relieve(owner: Database) -> bool:
        """Not in the middle of a transaction, nor where the owner works on a copy of the file."""
        return bool(owner.stamp) and not owner._connection.in_transaction

    @staticmethod
    @contextmanager
    def relieving(owner: Database) -> Iterator[None]:
        """The owner can only read meanwhile."""
        owner.check_same()
        owner.run("PRAGMA query_only = ON")
        try:
            yield
        finally:
            owner.run("PRAGMA query_only = OFF")
