"""Members that the operations for experiments share."""

from marshmallow import ValidationError

from harmonium.api.fields import ByName, Either, Json, Number, between, doc
from harmonium.api.problems import invalid
from harmonium.errors import Refusal
from harmonium.names import quoted, repeated
from harmonium.tableaux import Tableaux

# As an answer, this many are about 200 MB of JSON.
MOST_CANDIDATES = 2_000_000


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


def check_candidates(items: Tableaux, participants: int) -> None:
    """Refuse to copy the items for more participants than can be held."""
    if participants > 1 and (candidates := participants * len(items.outputs)) > MOST_CANDIDATES:
        raise Refusal(
            f"The items for {participants:,} participants are {candidates:,} candidates, above the limit of "
            f"{MOST_CANDIDATES:,}. Ask for fewer participants.",
            "participants",
        )
