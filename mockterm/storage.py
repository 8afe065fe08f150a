from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names for scripts that import one another too, so that a cached one is never stale."""

    support_js_module_import_aggregation = True

    def create_compressor(self, **options: object) -> Compressor:
        """Brotli, if it happens to be installed, would add seconds to every start."""
        return Compressor(use_brotli=False, **options)
