"""Members that the operations for experiments share."""

from marshmallow import ValidationError

from harmonium.api.fields import ByName, Either, Json, Number, between, doc
from harmonium.api.problems import invalid
from harmonium.names import quoted, repeated


def either(request: Json, first: str, second: str, advice: str) -> None:
    """Refuse a request that has both of two members, or neither."""
    if (first in request) == (second in request):
        raise ValidationError(f"Give either `{first}` or `{second}`: {advice}")


def distinct_names(request: Json, member: str) -> None:
    if (name := repeated(entry["name"] for entry in request.get(member, ()))) is not None:
        raise invalid(f"{quoted([name])} comes twice. Give each its own name.", member)


def participant_sd_field() -> Either:
    return Either(
        {float: Number(validate=between(0, 1e6)), dict: ByName(Number(validate=between(0, 1e6)))},
        metadata=doc(
            "The standard deviation of weights or ranking values between participants. One number, or "
            "numbers by name with 0 for the rest."
        ),
    )
