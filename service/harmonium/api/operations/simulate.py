"""The simulate operation."""

import secrets

from marshmallow import fields

from harmonium.api.common import AnswerSchema, data_field, seed_field
from harmonium.api.data import dump_data
from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.experiments import check_candidates, participant_sd_field
from harmonium.api.fields import (
    LARGEST_SEED,
    ByName,
    Flag,
    Integer,
    Items,
    Json,
    Number,
    Schema,
    Text,
    between,
    doc,
)
from harmonium.api.frameworks import dump_grammar, grammar_field
from harmonium.api.operation import Operation
from harmonium.api.responses import TrialResponseSchema, dump_responses
from harmonium.errors import Notice, Refusal, within
from harmonium.inference.draws import Trials, draw, drawing_seconds
from harmonium.inference.participants import Population, draw_each, for_participants
from harmonium.running import Runner, stream

# Each is an object in the answer, which at this limit is about 200 MB of JSON.
MOST_RESPONSES = 2_000_000
MOST_TRIALS = 10**9

_WEIGHTS_DROPPED = Notice(
    "weights_dropped",
    "The simulated data have no `weight` and are weighted by tokens, so each trial counts once in a fit.",
)


class SimulateRequestSchema(Schema):
    """Tableaux, and the grammar that responds to them."""

    data = data_field("The items. Their frequencies are not used.")
    grammar = grammar_field(required=True)
    trials = Integer(
        load_default=1,
        validate=between(1, MOST_TRIALS),
        metadata=doc("How many times each tableau is evaluated, for each participant."),
    )
    trial = Integer(
        load_default=1,
        validate=between(0, MOST_TRIALS),
        metadata=doc("The number of the first trial. A draw depends on the seed, the item and this number."),
    )
    responses = Flag(load_default=False, metadata=doc("Whether the answer lists each trial's response."))
    participants = Integer(
        validate=between(1, 100_000),
        metadata=doc("Repeats the tableaux for so many participants, numbered in the factor `participant`."),
    )
    participant_sd = participant_sd_field()
    seed = seed_field(
        "By default a fresh one, which the answer gives.", lambda: secrets.randbelow(LARGEST_SEED + 1)
    )


class ParticipantSchema(Schema):
    """How one simulated participant differs from the grammar."""

    participant = Text(required=True, metadata=doc("The participant's number."))
    offsets = ByName(Number(), required=True, metadata=doc("Added to the weights or ranking values."))


class SimulateAnswerSchema(AnswerSchema):
    """Simulated data."""

    data = data_field("The tableaux with sampled counts as frequencies, ready to be fitted.")
    responses = Items(
        fields.Nested(TrialResponseSchema), metadata=doc("If asked for: by participant, tableau and trial.")
    )
    participants = Items(fields.Nested(ParticipantSchema), metadata=doc("With `participant_sd`."))


def _run(request: Json, runner: Runner) -> Json:
    _check_size(request)
    items, grammar, seed = request["data"], request["grammar"], request["seed"]
    trials = Trials(seed, request["trial"], request["trials"], request["responses"])
    table = for_participants(items, request["participants"]) if "participants" in request else items
    answer: Json = {}
    if "participant_sd" in request:
        population = Population.around(grammar, request["participant_sd"])
        offsets = [
            population.offsets(stream(seed, "participants", number))
            for number in range(request.get("participants", 1))
        ]
        with within("grammar"):
            draws = draw_each([population.member(own) for own in offsets], table, trials, runner)
        answer["participants"] = [
            {"participant": str(number), "offsets": population.mean.with_values(own).by_name}
            for number, own in enumerate(offsets, 1)
        ]
    else:
        with within("grammar"):
            draws = draw(grammar, table, trials)
    if draws.winners is not None:
        answer["responses"] = dump_responses(table, len(items), draws.winners, trials.first)
    settings = {name: value for name, value in request.items() if name not in ("data", "seed")}
    return {
        "data": dump_data(table.with_counts(draws.wins.astype(float))),
        **answer,
        "warnings": [_WEIGHTS_DROPPED] if items.weights is not None or items.weighting != "tokens" else [],
        "settings": settings | {"grammar": dump_grammar(grammar)},
        "seed": seed,
    }


def _check_size(request: Json) -> None:
    items, participants = request["data"], request.get("participants", 1)
    check_candidates(items, participants)
    if request["responses"] and (total := participants * len(items) * request["trials"]) > MOST_RESPONSES:
        raise Refusal(
            f"The answer would list {total:,} responses, above the limit of {MOST_RESPONSES:,}. Ask for "
            "counts alone, or for fewer `trials` at a time, continuing with `trial`.",
            "responses",
        )


def _seconds(request: Json) -> float:
    _check_size(request)
    items, participants = request["data"], request.get("participants", 1)
    trials = Trials(request["seed"], request["trial"], request["trials"], request["responses"])
    predicting = request["grammar"].seconds(items) * (participants if "participant_sd" in request else 1)
    seconds: float = predicting + participants * drawing_seconds(request["grammar"], items, trials)
    return seconds


OPERATION = Operation(
    name="simulate",
    summary="Sample responses from a grammar",
    description="Evaluates each tableau some number of times, for one participant or many, and gives the "
    "counts as data that are ready to fit. It can also list the response on each trial.",
    request=SimulateRequestSchema,
    answer=SimulateAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=lambda: {"data": tagalog(), "grammar": tagalog_grammar(), "trials": 100, "seed": 1},
    per_trial=True,
)
