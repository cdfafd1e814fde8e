"""The limits that a server reports."""

from harmonium.api.fields import Integer, Number, Schema, doc


def _count(description: str) -> Integer:
    return Integer(required=True, metadata=doc(description))


class LimitsSchema(Schema):
    """What this server admits from the caller."""

    max_bytes = _count("The largest body, both as sent and once decompressed.")
    max_depth = _count("How deeply JSON may be nested.")
    max_cells = _count("The most candidates times constraints in one set of tableaux.")
    max_work = Number(required=True, metadata=doc("The most estimated work, in seconds of one core."))
    deadline = Number(required=True, metadata=doc("Seconds after which a request is stopped, with 504."))
    workers = _count("How many long requests run at once.")
    queue = _count("How many more may wait; past that the answer is 503.")
    rate = Number(
        required=True, allow_none=True, metadata=doc("Requests a second, past which the answer is 429.")
    )
