"""Short names for what a result was made from."""

from hashlib import sha256

from msgspec import msgpack

_ENCODER = msgpack.Encoder(enc_hook=str)  # for paths, and for subclasses of `str`


def key_of(*sources: object) -> str:
    """Takes plain data, the model's classes and paths. The store itself adds whydocs' code to every key."""
    try:
        encoded = _ENCODER.encode(sources)
    except UnicodeEncodeError:  # a file name that is not UTF-8
        encoded = ascii(sources).encode()
    return sha256(encoded).hexdigest()[:32]
