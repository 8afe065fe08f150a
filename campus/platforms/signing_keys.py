"""Our own keys. Platforms fetch the public halves from us, so a new key needs nothing done there.

That is why backups leave them out: a restored site makes another, and a copy of the site cannot sign.
"""

import secrets
import time
from datetime import timedelta
from functools import lru_cache
from typing import Any

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.utils import timezone
from jwt.algorithms import RSAAlgorithm

from campus.digests import digest_of
from campus.models import SigningKey

ALGORITHM = "RS256"
TOKEN_SECONDS = 300
OVERLAP = timedelta(minutes=10)  # for which a replaced key is still published


def signed(claims: dict[str, Any]) -> str:
    key, now = _current_key(), int(time.time())
    # Moodle refuses a token from even a second ahead of its own clock.
    usual = {"iat": now - 60, "exp": now + TOKEN_SECONDS, "jti": secrets.token_urlsafe()}
    return jwt.encode(usual | claims, _private(key.private_pem), ALGORITHM, headers={"kid": _id_of(key)})


def public_keys() -> list[dict[str, Any]]:
    _current_key()
    _forget_replaced_keys()
    return [
        RSAAlgorithm.to_jwk(_private(key.private_pem).public_key(), as_dict=True)
        | {"kid": _id_of(key), "alg": ALGORITHM, "use": "sig"}
        for key in SigningKey.objects.order_by("-pk")
    ]


def rotate_key() -> SigningKey:
    pem = rsa.generate_private_key(public_exponent=65537, key_size=2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return SigningKey.objects.create(private_pem=pem.decode())


def _current_key() -> SigningKey:
    return SigningKey.objects.order_by("pk").last() or rotate_key()


def _forget_replaced_keys() -> None:
    settled = SigningKey.objects.filter(created_at__lt=timezone.now() - OVERLAP).order_by("pk").last()
    if settled and (replaced := SigningKey.objects.filter(pk__lt=settled.pk)).exists():
        replaced.delete()


def _id_of(key: SigningKey) -> str:
    return digest_of(key.private_pem)[:16]


@lru_cache(maxsize=4)
def _private(pem: str) -> Any:
    return serialization.load_pem_private_key(pem.encode(), password=None)
