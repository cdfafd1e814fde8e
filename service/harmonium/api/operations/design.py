"""The design operation."""

from typing import Any

import numpy as np
from marshmallow import fields, post_load

from harmonium.api.common import AnswerSchema, data_field, lapse_field, resolved_lapse, seed_field
from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.experiments import distinct_names, either
from harmonium.api.fields import (
    Flag,
    Integer,
    Items,
    Json,
    Number,
    Schema,
    Text,
    between,
    choice,
    doc,
    length,
    positive,
)
from harmonium.api.frameworks import dump_grammar, dump_model, grammar_field, model_field
from harmonium.api.operation import Operation
from harmonium.api.problems import invalid
from harmonium.api.responses import Responses, count_responses
from harmonium.errors import Notice
from harmonium.inference.design import Rival, about_parameters, among_rivals
from harmonium.running import Runner

_FREQUENCIES_UNUSED = Notice(
    "frequencies_unused",
    "The frequencies in `data` were not used. Send responses so far in `responses`, or data from an earlier "
    "study in `observed`.",
)


class RivalSchema(Schema):
    """A grammar that may be the true one."""

    name = Text(required=True, metadata=doc("Its name in the answer."))
    grammar = grammar_field(required=True)
    prior = Number(
        load_default=1.0,
        validate=positive(),
        metadata=doc("Its odds before the responses, against the rest."),
    )


class DesignRequestSchema(Schema):
    """A pool of items, what is to be found out, and the responses so far."""

    data = data_field("The pool of items. Their frequencies are not used.")
    rivals = Items(
        fields.Nested(RivalSchema),
        validate=length(2, 1000),
        metadata=doc("To find out which of these grammars is true."),
    )
    model = model_field("In place of `rivals`: to find out this model's parameters.")
    observed = data_field("With `model`: data already collected, such as a pilot study.", required=False)
    responses = Responses(load_default=(), metadata=doc("The responses so far, to items of the pool."))
    repeat = Flag(load_default=True, metadata=doc("Whether an item with a response may be offered again."))
    top = Integer(
        load_default=10, validate=between(1, 10**9), metadata=doc("How many items to list at most.")
    )
    lapse = lapse_field()
    seed = seed_field("For simulation, and for the restarts of a fit.")

    @post_load
    def _one_question(self, request: Json, **_: Any) -> Json:
        either(request, "rivals", "model", "grammars to tell apart, or a model whose parameters are wanted.")
        if "rivals" in request and "observed" in request:
            raise invalid("This goes with `model`. Give each rival a `prior` instead.", "observed")
        distinct_names(request, "rivals")
        return request


class RankedItemSchema(Schema):
    """An item, and what a response to it is worth."""

    tableau = Integer(required=True, metadata=doc("Its position in `data`, from 0."))
    input = Text(required=True, metadata=doc("Its input."))
    information = Number(required=True, metadata=doc("The information expected from one response, in bits."))


class RivalPosteriorSchema(Schema):
    """How far the responses so far support a rival."""

    name = Text(required=True, metadata=doc("As in the request."))
    probability = Number(required=True, metadata=doc("That it is the true one, supposing that one rival is."))


class DesignAnswerSchema(AnswerSchema):
    """The items to present next."""

    items = Items(
        fields.Nested(RankedItemSchema),
        required=True,
        metadata=doc("Best first; ties go to the item with fewer responses. Empty when none is left."),
    )
    rivals = Items(fields.Nested(RivalPosteriorSchema), metadata=doc("With `rivals`: in the same order."))
    grammar = grammar_field("With `model`: fitted to `observed` and `responses` together.")
    method = choice("exact", "simulated", required=True, metadata=doc("How probabilities were computed."))


def _run(request: Json, runner: Runner) -> Json:
    pool, seed = request["data"], request["seed"]
    items = pool.with_counts(count_responses(request["responses"], pool))
    settings = {"repeat": request["repeat"], "top": request["top"]}
    answer: Json
    if "rivals" in request:
        rivals = [Rival(**rival) for rival in request["rivals"]]
        lapse = resolved_lapse(request, [rival.grammar for rival in rivals])
        design, posterior = among_rivals(rivals, items, lapse, seed)
        shares = zip(rivals, posterior.tolist(), strict=True)
        answer = {"rivals": [{"name": rival.name, "probability": share} for rival, share in shares]}
        settings["rivals"] = [
            rival | {"grammar": dump_grammar(rival["grammar"])} for rival in request["rivals"]
        ]
    else:
        model, observed = request["model"], request.get("observed")
        lapse = resolved_lapse(request, [model.template])
        design, grammar = about_parameters(model, items, observed, lapse, seed, runner)
        answer = {"grammar": dump_grammar(grammar)}
        settings["model"] = dump_model(model)

    answered = items.totals(items.counts)
    # Rounded to single precision, so that rounding error does not decide between equals.
    order = np.lexsort((answered, -design.information.astype(np.float32)))
    best = (order if request["repeat"] else order[answered[order] == 0])[: request["top"]]
    ranked = zip(best.tolist(), design.information[best].tolist(), strict=True)
    return {
        "items": [{"tableau": at, "input": items.inputs[at], "information": bits} for at, bits in ranked],
        **answer,
        "method": "exact" if design.exact else "simulated",
        "warnings": design.notices + ((_FREQUENCIES_UNUSED,) if pool.frequencies.any() else ()),
        "settings": settings | {"lapse": lapse},
        "seed": seed,
    }


def _seconds(request: Json) -> float:
    items = request["data"]
    seconds: float = 2e-6 * (len(items.outputs) + len(request["responses"]))
    if "rivals" in request:
        return seconds + float(sum(1e-4 + rival["grammar"].seconds(items) for rival in request["rivals"]))
    model = request["model"]
    return seconds + float(
        sum(model.learner.seconds(model, data) for data in (items, request.get("observed")) if data)
    )


def _example() -> Json:
    items, grammar = tagalog(), tagalog_grammar()
    for tableau in items["tableaux"]:
        for candidate in tableau["candidates"]:
            del candidate["frequency"]
    return {
        "data": items,
        "rivals": [
            {"name": "as in the lexicon", "grammar": grammar},
            {"name": "no *NC", "grammar": grammar | {"weights": grammar["weights"] | {"*NC": 0}}},
        ],
        "responses": [{"input": "/maŋ-other+b…/", "output": "ma-m…"}],
        "top": 3,
    }


OPERATION = Operation(
    name="design",
    summary="Rank items by what their responses would tell",
    description="Ranks a pool of items by the information that one response is expected to give, either "
    "about which of some rival grammars is true or about the parameters of a model. It keeps no state: "
    "send the responses so far with each call.",
    request=DesignRequestSchema,
    answer=DesignAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=_example,
    per_trial=True,
)
