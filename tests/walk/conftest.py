import pytest

pytest.register_assert_rewrite(
    *(f"tests.walk.{name}" for name in ("marks", "scores", "steps", "visitor", "world"))
)
