from functools import cache
from typing import Any

from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names for scripts that import one another too, so that a cached one is never stale."""

    support_js_module_import_aggregation = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = cache(super().url)  # a page asks for several, and they change only with a restart

    def create_compressor(self, **options: object) -> Compressor:
        """Brotli, if it happens to be installed, would add seconds to every start."""
        return Compressor(use_brotli=False, **options)
