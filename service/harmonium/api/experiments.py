"""Members that the operations for experiments share."""

from harmonium.api.fields import ByName, Either, Integer, Number, Schema, Text, between, doc


class TrialResponseSchema(Schema):
    """The response on one trial."""

    input = Text(required=True, metadata=doc("The item's input."))
    output = Text(required=True, metadata=doc("The candidate chosen."))
    tableau = Integer(metadata=doc("The item's position in `data`, from 0; needed where inputs repeat."))
    trial = Integer(metadata=doc("The trial's number."))
    participant = Text(metadata=doc("The participant, where there are several."))
    outcome = Text(metadata=doc("The candidate's outcome, if it has one."))
    overt = Text(metadata=doc("The candidate's overt form, if it has one."))


def participant_sd_field() -> Either:
    return Either(
        {float: Number(validate=between(0, 1e6)), dict: ByName(Number(validate=between(0, 1e6)))},
        metadata=doc(
            "The standard deviation of weights or ranking values between participants. One number, or "
            "numbers by name with 0 for the rest."
        ),
    )
