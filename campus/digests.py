from hashlib import sha256


def digest_of(secret: str) -> str:
    """What is stored in place of a random secret, so that the database cannot give one away."""
    return sha256(secret.encode()).hexdigest()


def digest_of_identity(issuer: str, subject: str) -> str:
    return digest_of(f"{issuer} {subject}")
