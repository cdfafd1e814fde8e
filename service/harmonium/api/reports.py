"""What learners tell beyond the grammar, as members of the fit answer."""

from marshmallow import fields

from harmonium.api.fields import ByName, Flag, Integer, Items, Number, Schema, Text, doc


def _name_lists(description: str, *, required: bool = True) -> Items:
    return Items(Items(Text()), required=required, metadata=doc(description))


class AlternativeSchema(Schema):
    """Another grammar of the same framework, which fits as well."""

    strata = _name_lists("For `stratified_ot`.", required=False)
    dominates = _name_lists("For `partial_order_ot`.", required=False)


class SearchSchema(Schema):
    """How the strata or the partial order were found."""

    exhaustive = Flag(required=True, metadata=doc("Whether every grammar of the framework was scored."))
    evaluated = Integer(required=True, metadata=doc("How many grammars were scored, counting repeats."))
    starts = Integer(required=True, metadata=doc("How many local searches were run; 0 if exhaustive."))
    starts_at_best = Integer(required=True, metadata=doc("How many of them reached the best likelihood."))
    unique = Flag(
        required=True,
        allow_none=True,
        metadata=doc("false if another grammar fits as well; null if the search cannot rule one out."),
    )
    n_alternatives = Integer(
        required=True, metadata=doc("How many other grammars that fit as well were met; all, if exhaustive.")
    )
    alternatives = Items(fields.Nested(AlternativeSchema), required=True, metadata=doc("Up to ten of them."))


class RankingConditionSchema(Schema):
    """At least one constraint of `any_of` must outrank every constraint of `over`."""

    any_of = Items(Text(), required=True, metadata=doc("The constraints that prefer an observed winner."))
    over = Items(Text(), required=True, metadata=doc("The constraints that prefer its rival."))


class RankingsSchema(Schema):
    """What every grammar that gives the observed winners has in common. The rest is arbitrary."""

    required = _name_lists(
        "[higher, lower] pairs that hold in every such grammar, less those that follow by transitivity: "
        "the edges of a Hasse diagram. For `harmonic_grammar`, higher means heavier."
    )
    arbitrary = _name_lists("[higher, lower] pairs of the fitted grammar that the data do not require.")
    undecided = _name_lists("[higher, lower] pairs that were too costly to examine; usually empty.")
    strata = _name_lists("`classical_ot`: any order within these strata gives the winners.", required=False)
    conditions = Items(
        fields.Nested(RankingConditionSchema),
        metadata=doc("`classical_ot` without hidden structure: what the data demand beyond `required`."),
    )


class ConflictingTableauSchema(Schema):
    """One of a set of tableaux whose observed winners no grammar gives together."""

    tableau = Integer(required=True, metadata=doc("Its position in the data, from 0."))
    input = Text(required=True, metadata=doc("The input's label."))
    winner = Text(required=True, metadata=doc("The observed form."))


class SpreadSchema(Schema):
    """One quantity across the runs."""

    mean = Number(required=True, allow_none=True, metadata=doc("The mean."))
    sd = Number(required=True, allow_none=True, metadata=doc("The standard deviation; null for one run."))
    min = Number(required=True, allow_none=True, metadata=doc("The least."))
    max = Number(required=True, allow_none=True, metadata=doc("The greatest."))


class RunsSchema(Schema):
    """The runs of the gradual learner, of which the best is the answer's grammar."""

    best = Integer(required=True, metadata=doc("The position of the run that was kept, from 0."))
    log_likelihoods = Items(
        Number(allow_none=True), required=True, metadata=doc("Of each run; null where it is not finite.")
    )
    log_likelihood = fields.Nested(SpreadSchema, required=True, metadata=doc("Their spread."))
    values = ByName(
        fields.Nested(SpreadSchema),
        required=True,
        metadata=doc("The spread of each constraint's last value."),
    )


class LearningCurveSchema(Schema):
    """The course of the run that was kept. All the lists are equally long."""

    trials = Items(Integer(), required=True, metadata=doc("The number of trials so far, starting with 0."))
    values = ByName(
        Items(Number()), required=True, metadata=doc("Each constraint's weight or ranking value.")
    )
    log_likelihood = Items(Number(allow_none=True), required=True, metadata=doc("null where not finite."))


class LearnerReportSchema(Schema):
    """What the learner has to tell beyond the grammar."""

    search = fields.Nested(SearchSchema, metadata=doc("From the search for strata or a partial order."))
    rankings = fields.Nested(
        RankingsSchema, metadata=doc("From `classical_ot` and `harmonic_grammar`, when a grammar exists.")
    )
    conflict = Items(
        fields.Nested(ConflictingTableauSchema),
        metadata=doc("From `classical_ot` and `harmonic_grammar`, when no grammar gives the winners."),
    )
    runs = fields.Nested(RunsSchema, metadata=doc("From the gradual learner."))
    learning_curve = fields.Nested(LearningCurveSchema, metadata=doc("From the gradual learner, on request."))
