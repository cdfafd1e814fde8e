"""The power operation."""

from collections.abc import Iterator
from typing import Any, get_args

from marshmallow import fields, post_load

from harmonium.api.common import AnswerSchema, data_field, lapse_field, resolved_lapse, seed_field
from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.experiments import check_candidates, distinct_names, either, participant_sd_field
from harmonium.api.fields import (
    ByName,
    Integer,
    Items,
    Json,
    Names,
    Number,
    Schema,
    Text,
    between,
    choice,
    doc,
    length,
)
from harmonium.api.frameworks import dump_grammar, dump_model, grammar_field, model_field
from harmonium.api.operation import Operation
from harmonium.api.problems import invalid
from harmonium.errors import Notice, Refusal
from harmonium.inference.participants import Population
from harmonium.inference.power import Analysis, Contender, Criterion, Power, Study, power, without
from harmonium.names import locate, quoted
from harmonium.running import Runner


class NamedModelSchema(Schema):
    """A model that the analysis would fit."""

    name = Text(required=True, metadata=doc("Its name in the answer."))
    model = model_field(required=True)


class PowerRequestSchema(Schema):
    """A planned study, the grammar supposed to be true, and the analysis that would follow."""

    data = data_field("The items that each participant sees. Their frequencies are not used.")
    grammar = grammar_field("The true grammar, from which responses are simulated.", required=True)
    participants = Items(
        Integer(validate=between(1, 100_000)),
        required=True,
        validate=length(1, 50),
        metadata=doc("The numbers of participants to consider."),
    )
    trials = Integer(
        load_default=1,
        validate=between(1, 10_000),
        metadata=doc("Each participant's responses to each item."),
    )
    participant_sd = participant_sd_field()
    models = Items(
        fields.Nested(NamedModelSchema), validate=length(2, 20), metadata=doc("To ask which would be picked.")
    )
    truth = Text(metadata=doc("Which of `models` is right; by default the one in the grammar's framework."))
    model = model_field("In place of `models`: to ask whether this model would be found to need `drop`.")
    drop = Names(least=1, metadata=doc("With `model`: the constraints in question, tested together."))
    criterion = choice(
        *get_args(Criterion),
        required=False,
        metadata=doc("How a model is picked: by default `aic` for `models`, `likelihood_ratio` for `drop`."),
    )
    alpha = Number(load_default=0.05, validate=between(1e-9, 0.5), metadata=doc("The level of the test."))
    simulations = Integer(
        load_default=200,
        validate=between(2, 10_000),
        metadata=doc("How many studies to simulate for each number of participants."),
    )
    lapse = lapse_field()
    seed = seed_field("For the simulated responses.")

    @post_load
    def _one_question(self, request: Json, **_: Any) -> Json:
        either(
            request, "models", "model", "rivals to choose between, or one model with constraints to `drop`."
        )
        if "model" in request and "drop" not in request:
            raise invalid("List the constraints in question in `drop`, beside this.", "model")
        if (stray := "truth" if "model" in request else "drop") in request:
            raise invalid("`truth` goes with `models`, and `drop` with `model`. Leave this out.", stray)
        distinct_names(request, "models")
        return {"criterion": "aic" if "models" in request else "likelihood_ratio"} | request


class PowerSchema(Schema):
    """What studies of one size would conclude."""

    participants = Integer(required=True, metadata=doc("The number of participants."))
    responses = Integer(required=True, metadata=doc("The number of responses in one study."))
    power = Number(required=True, metadata=doc("The share of studies that picked the true model."))
    standard_error = Number(required=True, metadata=doc("The Monte Carlo error of that share."))
    lower = Number(required=True, metadata=doc("The lower end of its 95% Wilson interval."))
    upper = Number(required=True, metadata=doc("The upper end."))
    picked = ByName(Number(), required=True, metadata=doc("Each model's share; a tie is shared evenly."))


class PowerAnswerSchema(AnswerSchema):
    """How often the right model would be picked."""

    power = Items(fields.Nested(PowerSchema), required=True, metadata=doc("In the order of `participants`."))
    truth = Text(
        required=True, metadata=doc("The model counted as right; with `drop`, `with` not `without`.")
    )
    summary = Text(required=True, metadata=doc("The same as a table in plain text."))


def _plan(request: Json) -> tuple[Study, Analysis, list[str]]:
    items, grammar = request["data"], request["grammar"]
    population = (
        Population.around(grammar, request["participant_sd"]) if "participant_sd" in request else None
    )
    if "models" in request:
        names = [entry["name"] for entry in request["models"]]
        contenders = [
            Contender(entry["model"], ("models", at, "model")) for at, entry in enumerate(request["models"])
        ]
    else:
        names, model = ["with", "without"], request["model"]
        contenders = [Contender(one, ("model",)) for one in (model, without(model, items, request["drop"]))]
    lapse = resolved_lapse(request, [contender.model.template for contender in contenders])
    study = Study(items, grammar, population, request["trials"], request["seed"])
    analysis = Analysis(contenders, request["criterion"], request["alpha"], lapse)
    if population or analysis.by_participant(study):
        check_candidates(items, max(request["participants"]))
    return study, analysis, names


def _truth(request: Json, names: list[str]) -> int:
    if "drop" in request:
        return 0
    if "truth" in request:
        return locate([request["truth"]], names, "the name of a model", "truth")[0]
    frameworks = [entry["model"].template.framework for entry in request["models"]]
    if frameworks.count(framework := request["grammar"].framework) != 1:
        raise Refusal(
            f"{frameworks.count(framework)} of these are {framework} models, like the grammar. Name the one "
            "that counts as right in `truth`.",
            "models",
        )
    return frameworks.index(framework)


def _run(request: Json, runner: Runner) -> Json:
    study, analysis, names = _plan(request)
    truth = _truth(request, names)
    results = power(study, analysis, request["participants"], request["simulations"], runner)
    rows = [
        {
            "participants": result.participants,
            "responses": result.participants * study.trials * len(study.items),
            "power": result.picks[:, truth].mean(),
            "standard_error": result.picks[:, truth].std(ddof=1) / len(result.picks) ** 0.5,
            **dict(zip(("lower", "upper"), result.interval(truth), strict=True)),
            "picked": dict(zip(names, result.picks.mean(axis=0).tolist(), strict=True)),
        }
        for result in results
    ]
    notices = list(_notices(results, names))
    settings = {name: value for name, value in request.items() if name not in ("data", "seed", "model")}
    models = [dump_model(contender.model) for contender in analysis.contenders]
    settings["models"] = [{"name": name, "model": model} for name, model in zip(names, models, strict=True)]
    return {
        "power": rows,
        "truth": names[truth],
        "summary": _summary(request, names[truth], rows, notices),
        "warnings": notices,
        "settings": settings | {"grammar": dump_grammar(study.grammar), "lapse": analysis.lapse},
        "seed": study.seed,
    }


def _notices(results: list[Power], names: list[str]) -> Iterator[Notice]:
    studies = sum(len(result.picks) for result in results)
    for at, name in enumerate(names):
        if failures := sum(result.failures[at] for result in results):
            message = (
                f"In {failures:.0f} of {studies} studies, {quoted([name])} did not converge, or had no "
                "score. Where it had none, it was not picked."
            )
            yield Notice("failed_fits", message)


def _summary(request: Json, truth: str, rows: list[Json], notices: list[Notice]) -> str:
    picked = (
        f"finds a need for {quoted(request['drop'])}" if "drop" in request else f"picks {quoted([truth])}"
    )
    line = "{participants:>12}  {responses:>9}  {power:>5.3f}  {lower:.3f} to {upper:.3f}"
    return "\n".join(
        [
            f"How often {request['criterion']} {picked}, in {request['simulations']} simulated studies a row",
            "participants  responses  power  95% interval",
            *(line.format(**row) for row in rows),
            *(f"Warning: {notice.message}" for notice in notices),
        ]
    )


def _seconds(request: Json) -> float:
    study, analysis, _ = _plan(request)
    items, sizes = study.items, request["participants"]
    copies = sum(sizes) if analysis.by_participant(study) else len(sizes)
    fitting = sum(
        contender.model.learner.seconds(contender.model, items) for contender in analysis.contenders
    )
    predicting = 1e-4 + study.grammar.seconds(items)
    drawing = predicting * (sum(sizes) if study.population else len(sizes))
    seconds: float = request["simulations"] * (fitting * len(sizes) + drawing + 5e-5 * len(items) * copies)
    return seconds


OPERATION = Operation(
    name="power",
    summary="How often a planned study would reach the right conclusion",
    description="Simulates whole studies from a grammar and analyses each one. For each number of "
    "participants, it gives how often the true model is picked, or a constraint is found to be needed.",
    request=PowerRequestSchema,
    answer=PowerAnswerSchema,
    run=_run,
    seconds=_seconds,
    example=lambda: {
        "data": tagalog(),
        "grammar": tagalog_grammar(),
        "model": {"framework": "maxent"},
        "drop": ["*NC"],
        "participants": [3, 10],
        "simulations": 10,
    },
)
