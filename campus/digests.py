from hashlib import sha256


def digest_of(secret: str) -> str:
    """What is stored in place of a random secret, so that the database cannot give one away."""
    return sha256(secret.encode()).hexdigest()
