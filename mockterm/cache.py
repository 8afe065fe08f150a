from typing import Any

from django.core.cache.backends.db import DatabaseCache


class SharedCache(DatabaseCache):
    """Grants at once allauth's lock on the counter of an address.

    allauth refuses whoever waits a second for that lock, and a whole lecture hall would queue for it. Without
    it the count may miss a few, of thousands. Each account's counter is still locked, and exact.
    """

    def add(self, key: str, *args: Any, **kwargs: Any) -> bool:
        is_lock_on_address = key.startswith("allauth:rl:") and ":ip:" in key and key.endswith(":lock")
        return is_lock_on_address or super().add(key, *args, **kwargs)
