"""The shapes of requests and answers. Generated from openapi.yaml by scripts/generate; do not edit."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from typing_extensions import NotRequired, TypedDict


class Alternative(TypedDict):
    """Another grammar of the same framework, which fits as well."""

    strata: NotRequired[list[list[str]]]
    """For `stratified_ot`."""
    dominates: NotRequired[list[list[str]]]
    """For `partial_order_ot`."""


class Baseline(TypedDict):
    """The perfect model, which matches the observed rates in each group of like tableaux."""

    aic: float | None
    """2k − 2 · log likelihood."""
    aicc: float | None
    """AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1."""
    bic: float | None
    """k · ln n − 2 · log likelihood."""
    log_likelihood: float
    """No grammar can do better."""
    n_parameters: int
    """One less than it has forms, for each observed group."""


class Bounds(TypedDict):
    """Limits on the parameters; null is no limit, and equal limits fix a parameter."""

    lower: NotRequired[float | dict[str, float | None] | None]
    """By default 0 for weights, and none for ranking values. One number, or numbers by name with the
    default for the rest.
    """
    upper: NotRequired[float | dict[str, float | None] | None]
    """None by default. One number, or numbers by name with the default for the rest."""


class Candidate(TypedDict):
    """One row of a tableau."""

    output: str
    """The candidate's label."""
    violations: list[float] | dict[str, float]
    """A full list in the order of `constraints`, or an object by name with 0 for the rest."""
    frequency: NotRequired[float]
    """How often it was observed; may be fractional."""
    outcome: NotRequired[str]
    """A label shared across tableaux, for plots and the decision tree."""
    overt: NotRequired[str]
    """Candidates of a tableau that share this are analyses of one observed form."""


class CandidatePrediction(TypedDict):
    """One candidate's chance of winning, beside what was observed."""

    output: str
    """The candidate's label."""
    probability: float
    """p itself, with no lapse."""
    standard_error: NotRequired[float]
    """The simulation error of the probability, when simulated."""
    harmony: NotRequired[float]
    """Σ weight · violations before noise, in weighted frameworks."""
    frequency: NotRequired[float]
    """The count after any weighting, when the data have observations."""
    observed: NotRequired[float]
    """Its share of the tableau's frequency, when that is above 0."""
    outcome: NotRequired[str]
    """As in the data."""
    overt: NotRequired[str]
    """As in the data."""
    form_probability: NotRequired[float]
    """With hidden structure: the probability of the whole form."""
    lower: NotRequired[float]
    """With `intervals`: a limit on its form's probability, unless it would mislead."""
    upper: NotRequired[float]
    """With `intervals`: the other limit."""
    residual: NotRequired[float]
    """With `residuals`: its form's (observed − expected) / √variance."""


class DemotionLearner(TypedDict):
    """Recursive constraint demotion."""

    method: NotRequired[Literal["ml"]]
    """The learner. Default: 'ml'."""


class ClassicalOTGrammar(TypedDict):
    """Classical OT: one total ranking."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["classical_ot"]
    """The framework."""
    ranking: list[str]
    """The constraints, highest first."""


class Column(TypedDict):
    """What a column was taken to be."""

    name: str
    """Its heading; empty if it has none."""
    letter: str
    """Its letter in a spreadsheet."""
    role: Literal[
        "input",
        "output",
        "frequency",
        "tableau",
        "outcome",
        "overt",
        "weight",
        "constraint",
        "factor",
        "ignored",
        "item",
        "response",
    ]
    """Its role."""


class Notice(TypedDict):
    """Something to know before using the numbers."""

    code: str
    """A stable name for the kind of warning."""
    message: str
    """The warning in plain words."""


class Significance(TypedDict):
    """A test of one model against another."""

    test: Literal["likelihood_ratio", "vuong"]
    """`likelihood_ratio` only if they nest."""
    statistic: float | None
    """Twice the gain in log likelihood; or Vuong's z, positive in favour of `first`."""
    degrees_of_freedom: int | None
    """The further parameters that the data identify; null for `vuong`."""
    p_value: float | None
    """null where it would mislead, and `note` then says why."""
    note: str | None
    """What to know of this test."""
    first: str
    """A model's name; the smaller model, if they nest."""
    second: str
    """The other model's name."""
    better: str | None
    """The model that the test favours, if p is below 0.05."""


class ConflictingTableau(TypedDict):
    """One of a set of tableaux whose observed winners no grammar gives together."""

    tableau: int
    """Its position in the data, from 0."""
    input: str
    """The input's label."""
    winner: str
    """The observed form."""


class Covariance(TypedDict):
    """The covariance of the estimates that have standard errors."""

    parameters: list[str]
    """The names of the rows and columns."""
    matrix: list[list[float]]
    """Row by row."""


class DecisionTreeGrammar(TypedDict):
    """The target outcome's probability is a product, with one term for each factor."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["decision_tree"]
    """The framework."""
    target: str
    """The `outcome` whose probability is the product."""
    probabilities: dict[str, dict[str, float]]
    """By factor, then by level."""


class Prior(TypedDict):
    """A Gaussian prior, whose penalty is Σ (w − μ)² / (2σ²)."""

    mu: NotRequired[float | dict[str, float]]
    """0 by default, or 100 for ranking values. One number, or numbers by name with the default for the
    rest.
    """
    sigma: NotRequired[float | dict[str, float]]
    """100 by default. One number, or numbers by name with the default for the rest."""


class TreeLearner(TypedDict):
    """Maximise the log likelihood, which has a single peak."""

    method: NotRequired[Literal["ml"]]
    """The learner. Default: 'ml'."""


class RankedItem(TypedDict):
    """An item, and what a response to it is worth."""

    tableau: int
    """Its position in `data`, from 0."""
    input: str
    """Its input."""
    information: float
    """The information expected from one response, in bits."""


class RivalPosterior(TypedDict):
    """How far the responses so far support a rival."""

    name: str
    """As in the request."""
    probability: float
    """That it is the true one, supposing that one rival is."""


class TrialResponse(TypedDict):
    """The response on one trial."""

    input: str
    """The item's input."""
    output: str
    """The candidate chosen."""
    tableau: NotRequired[int]
    """The item's position in `data`, from 0; needed where inputs repeat."""
    trial: NotRequired[int]
    """The trial's number."""
    participant: NotRequired[str]
    """The participant, where there are several."""
    outcome: NotRequired[str]
    """The candidate's outcome, if it has one."""
    overt: NotRequired[str]
    """The candidate's overt form, if it has one."""


class Difference(TypedDict):
    """How far one ranking value lies above the next."""

    standard_error: float | None
    """null where it would mislead."""
    lower: NotRequired[float | None]
    """With `intervals`; null where it would mislead."""
    upper: NotRequired[float | None]
    """With `intervals`; null where it would mislead."""
    higher: str
    """A constraint."""
    other: str
    """The next one down."""
    estimate: float
    """The difference."""


class Standing(TypedDict):
    """How well one model fits. With an `error`, the rest is null."""

    aic: float | None
    """2k − 2 · log likelihood."""
    aicc: float | None
    """AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1."""
    bic: float | None
    """k · ln n − 2 · log likelihood."""
    log_likelihood: float | None
    """Of the data; null if it is not finite."""
    log_likelihood_standard_error: float | None
    """Its simulation error; null when exact."""
    n_parameters: int | None
    """How many parameters the data identify; for a supplied grammar, as given."""
    converged: bool | None
    """null for a supplied grammar."""
    error: str | None
    """Why the model could not be fitted; null if it could."""


class Fault(TypedDict):
    """One thing wrong with a request."""

    pointer: str
    """Where, as a JSON Pointer; empty for the whole request."""
    detail: str
    """What is wrong, and what to do."""


class VaryingEstimate(TypedDict):
    """How much one weight varies by one factor."""

    constraint: str
    """The constraint whose weight varies."""
    factor: str
    """The factor by whose levels it varies, such as `word`."""
    sd: float
    """The standard deviation of the offsets."""
    standard_error: float | None
    """Of an estimated `sd`; null where it would mislead."""
    status: Literal["estimated", "fixed", "at_bound", "unidentified", "prior_only"]
    """`fixed` if given; `at_bound` at 0 or its ceiling."""
    n_levels: int
    """How many levels were observed."""
    n_effective: float
    """How many free parameters the offsets are worth."""
    offset_errors: dict[str, float]
    """The standard deviation of each offset given the data, the mean weights and `sd`."""


class MarginalFit(TypedDict):
    """The fit with the offsets integrated out, as mixed-model software reports it."""

    log_likelihood: float
    """By Laplace's approximation."""
    n_parameters: int
    """The identified weights, and each estimated `sd`."""
    aic: float
    """Comparable with the `aic` of a model with no varying weights."""
    aicc: float | None
    """Likewise; null with too few observations."""
    bic: float
    """Likewise."""


class LearningCurve(TypedDict):
    """The course of the run that was kept. All the lists are equally long."""

    trials: list[int]
    """The number of trials so far, starting with 0."""
    values: dict[str, list[float]]
    """Each constraint's weight or ranking value."""
    log_likelihood: list[float | None]
    """null where not finite."""


class Parameter(TypedDict):
    """One weight, ranking value or probability."""

    standard_error: float | None
    """null where it would mislead."""
    lower: NotRequired[float | None]
    """With `intervals`; null where it would mislead."""
    upper: NotRequired[float | None]
    """With `intervals`; null where it would mislead."""
    name: str
    """Its constraint, or its factor and level."""
    estimate: float
    """The fitted value."""
    status: Literal["estimated", "fixed", "at_bound", "unidentified", "prior_only"]
    """What holds it at its value."""


class Misfit(TypedDict):
    """A group of tableaux that pose the same problem."""

    tableau: int
    """The position of the first in the data, from 0."""
    input: str
    """Its input."""
    n_tableaux: int
    """How many tableaux the group has."""
    n_observations: float
    """The sum of their frequencies."""
    deviance: float
    """Their share of the deviance."""


class Intervals(TypedDict):
    """Confidence intervals on the parameters and on the predicted probabilities."""

    method: NotRequired[Literal["wald", "profile", "bootstrap"]]
    """`wald` is instant, `profile` follows a skewed likelihood, `bootstrap` refits resamples. Default:
    'wald'.
    """
    level: NotRequired[float]
    """The confidence. Default: 0.95."""
    resamples: NotRequired[int]
    """For `bootstrap`. Default: 1000."""
    by: NotRequired[str]
    """What `bootstrap` resamples: `tokens`, `tableaux`, or the name of a factor such as `participant`.
    Default: 'tokens'.
    """


class GradualLearner(TypedDict):
    """The gradual learning algorithm: a small correction after each error. It takes no prior."""

    method: Literal["gla"]
    """The learner."""
    rule: NotRequired[Literal["symmetric", "magri", "magri_2012", "perceptron"]]
    """By default `symmetric` for rankings, `perceptron` for weights."""
    plasticity: NotRequired[list[float]]
    """The first and the last step size: [1, 0.001] by default, or [20, 20] for strata."""
    initial: NotRequired[float | dict[str, float]]
    """Where to start, within the bounds: 100 for ranking values, 0 for weights. One number, or numbers by
    name with the default for the rest.
    """
    trials: NotRequired[int]
    """In each run; a million by default."""
    runs: NotRequired[int]
    """The most likely is kept; 1 by default."""
    stages: NotRequired[int]
    """Equal stages of falling plasticity; 4 by default."""
    curve: NotRequired[int]
    """Points on the learning curve; 0 by default."""


class StratifiedOTGrammar(TypedDict):
    """Stratified OT: the strata are strictly ranked, and all orders within each are equally likely."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["stratified_ot"]
    """The framework."""
    strata: list[list[str]]
    """Lists of constraints, highest first."""


class PartialOrderOTGrammar(TypedDict):
    """Partially ordered constraints: every total ranking that respects the pairs is equally likely."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["partial_order_ot"]
    """The framework."""
    constraints: list[str]
    """All that are ranked, in a pair or not."""
    dominates: list[list[str]]
    """[higher, lower] pairs. Those that follow by transitivity may be left out."""


class HarmonicGrammar(TypedDict):
    """Harmonic Grammar without noise: the lowest harmony wins."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["harmonic_grammar"]
    """The framework."""
    weights: dict[str, float]
    """Penalties, by constraint."""


class GridPoint(TypedDict):
    """One setting, and how well it predicts what was held out."""

    sigma: float | None
    """null if it was not varied."""
    temperature: float | None
    """null if it was not varied."""
    cv_log_likelihood: float | None
    """The sum over the folds; null if a fold failed."""
    cv_log_likelihood_standard_error: float | None
    """Its simulation error; null when exact."""


class LinearProgramLearner(TypedDict):
    """The smallest weights by which every winner leads by 1, by linear programming."""

    method: NotRequired[Literal["ml"]]
    """The learner. Default: 'ml'."""


class HarmonyNoise(TypedDict):
    """The noise e of Noisy Harmonic Grammar, and where it enters."""

    sd: NotRequired[float]
    """Its standard deviation. Default: 2.0."""
    scope: NotRequired[Literal["constraint", "cell", "candidate"]]
    """e is drawn once for each constraint, cell or candidate. Default: 'constraint'."""
    stage: NotRequired[Literal["pre", "post"]]
    """e is added before or after multiplying by violations. Default: 'pre'."""
    zero_cells: NotRequired[bool]
    """Whether `post` noise also enters empty cells. Default: False."""
    distribution: NotRequired[Literal["normal", "half_normal"]]
    """`half_normal` is the absolute value of N(0, sd²), as in OTSoft. Default: 'normal'."""


class Health(TypedDict):
    """The server is ready."""

    status: str
    """Always `ok`."""
    version: str
    """The service's version."""


class Unmatched(TypedDict):
    """Trials that were not counted."""

    item: str
    """As in the log."""
    response: str
    """As in the log; empty if there was none."""
    count: int
    """How many trials."""


class MaximumLikelihood(TypedDict):
    """Maximise the log likelihood, less the prior's penalty."""

    method: NotRequired[Literal["ml"]]
    """The learner. Default: 'ml'."""
    restarts: NotRequired[int | None]
    """Further searches from random starts. By default, as many as the model calls for."""


class Limits(TypedDict):
    """What this server admits from the caller."""

    max_bytes: int
    """The largest body, both as sent and once decompressed."""
    max_depth: int
    """How deeply JSON may be nested."""
    max_cells: int
    """The most candidates times constraints in one set of tableaux."""
    max_work: float
    """The most estimated work, in seconds of one core."""
    deadline: float
    """Seconds after which a request is stopped, with 504."""
    workers: int
    """How many long requests run at once."""
    queue: int
    """How many more may wait; past that the answer is 503."""
    rate: float | None
    """Requests a second, past which the answer is 429."""


class VaryingTerm(TypedDict):
    """A weight that differs between the levels of a factor."""

    constraint: str
    """The constraint whose weight varies."""
    factor: str
    """The factor by whose levels it varies, such as `word`."""
    sd: NotRequired[float | None]
    """The standard deviation of the offsets in the fit. Predictions do not use it."""
    offsets: dict[str, float]
    """Added to the weight, by level. A level that is not listed gets the mean weight."""


class VaryingModelTerm(TypedDict):
    """A weight that may differ between the levels of a factor."""

    constraint: str
    """The constraint whose weight varies."""
    factor: str
    """The factor by whose levels it varies, such as `word`."""
    sd: NotRequired[float | None]
    """The standard deviation of the levels' offsets; estimated if it is null or absent."""


class PartialOrderSearch(TypedDict):
    """Search for the most likely partial order, from the best strata or exhaustively."""

    method: NotRequired[Literal["ml"]]
    """The learner. Default: 'ml'."""
    restarts: NotRequired[int | None]
    """Further searches from random starts. By default, as many as the model calls for."""


class Participant(TypedDict):
    """How one simulated participant differs from the grammar."""

    participant: str
    """The participant's number."""
    offsets: dict[str, float]
    """Added to the weights or ranking values."""


PlotCriteria: TypeAlias = Mapping[str, Any]
PlotCurve: TypeAlias = Mapping[str, Any]
PlotParameter: TypeAlias = Mapping[str, Any]
PlotRankings: TypeAlias = Mapping[str, Any]
PlotIntervals: TypeAlias = Mapping[str, Any]


class Power(TypedDict):
    """What studies of one size would conclude."""

    participants: int
    """The number of participants."""
    responses: int
    """The number of responses in one study."""
    power: float
    """The share of studies that picked the true model."""
    standard_error: float
    """The Monte Carlo error of that share."""
    lower: float
    """The lower end of its 95% Wilson interval."""
    upper: float
    """The upper end."""
    picked: dict[str, float]
    """Each model's share; a tie is shared evenly."""


class Progress(TypedDict):
    """How far a long request has come."""

    stage: str
    """What is being counted, such as `folds`."""
    done: int
    """How many are finished."""
    total: int
    """How many there are; 0 while that is unknown."""


class RankingCondition(TypedDict):
    """At least one constraint of `any_of` must outrank every constraint of `over`."""

    any_of: list[str]
    """The constraints that prefer an observed winner."""
    over: list[str]
    """The constraints that prefer its rival."""


class RankingNoise(TypedDict):
    """The Gaussian noise added to each ranking value."""

    sd: NotRequired[float]
    """Its standard deviation. Default: 2.0."""


Row: TypeAlias = Mapping[str, Any]


class Spread(TypedDict):
    """One quantity across the runs."""

    mean: float | None
    """The mean."""
    sd: float | None
    """The standard deviation; null for one run."""
    min: float | None
    """The least."""
    max: float | None
    """The greatest."""


class SelectionStep(TypedDict):
    """One change, and the fit after it."""

    aic: float | None
    """2k − 2 · log likelihood."""
    aicc: float | None
    """AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1."""
    bic: float | None
    """k · ln n − 2 · log likelihood."""
    log_likelihood: float | None
    """Of the data; null if it is not finite."""
    log_likelihood_standard_error: float | None
    """Its simulation error; null when exact."""
    n_parameters: int | None
    """How many parameters the data identify; for a supplied grammar, as given."""
    converged: bool | None
    """null for a supplied grammar."""
    error: str | None
    """Why the model could not be fitted; null if it could."""
    action: Literal["start", "add", "drop"]
    """What was done."""
    constraint: str | None
    """To which constraint; null at the start."""
    constraints: list[str]
    """The model's constraints after this step."""


class StrataSearch(TypedDict):
    """Search for the most likely strata, exhaustively where that is cheap."""

    method: NotRequired[Literal["ml"]]
    """The learner. Default: 'ml'."""
    restarts: NotRequired[int | None]
    """Further searches from random starts. By default, as many as the model calls for."""


class Search(TypedDict):
    """How the strata or the partial order were found."""

    exhaustive: bool
    """Whether every grammar of the framework was scored."""
    evaluated: int
    """How many grammars were scored, counting repeats."""
    starts: int
    """How many local searches were run; 0 if exhaustive."""
    starts_at_best: int
    """How many of them reached the best likelihood."""
    unique: bool | None
    """false if another grammar fits as well; null if the search cannot rule one out."""
    n_alternatives: int
    """How many other grammars that fit as well were met; all, if exhaustive."""
    alternatives: list[Alternative]
    """Up to ten of them."""


class Tableau(TypedDict):
    """One competition. Two tableaux with the same input stay two competitions."""

    input: str
    """The input's label."""
    candidates: list[Candidate]
    """The competitors."""
    factors: NotRequired[dict[str, str | float]]
    """Labels for grouping and plotting, by factor. A number is read as its text."""
    weight: NotRequired[float]
    """Multiplies the tableau's frequencies."""


class Prediction(TypedDict):
    """The predictions for one tableau."""

    input: str
    """The input's label."""
    factors: NotRequired[dict[str, str]]
    """As in the data."""
    candidates: list[CandidatePrediction]
    """In the data's order."""


ClassicalLearner: TypeAlias = DemotionLearner


class FileRead(TypedDict):
    """How a file was read."""

    name: str | None
    """Its name, if it came with one."""
    format: Literal[
        "otsoft",
        "csv",
        "hgr",
        "xlsx",
        "xls",
        "praat",
        "json",
        "trial_log",
        "maxent_ot_prior",
        "maxent_grammar_tool_prior",
    ]
    """Its format."""
    encoding: str | None
    """Of a text file."""
    separator: str | None
    """Between the cells of a text file."""
    sheet: str | None
    """Of a workbook."""
    columns: list[Column]
    """Of a table."""


class Dropped(TypedDict):
    """The model without one constraint."""

    aic: float | None
    """2k − 2 · log likelihood."""
    aicc: float | None
    """AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1."""
    bic: float | None
    """k · ln n − 2 · log likelihood."""
    log_likelihood: float | None
    """Of the data; null if it is not finite."""
    log_likelihood_standard_error: float | None
    """Its simulation error; null when exact."""
    n_parameters: int | None
    """How many parameters the data identify; for a supplied grammar, as given."""
    converged: bool | None
    """null for a supplied grammar."""
    error: str | None
    """Why the model could not be fitted; null if it could."""
    constraint: str
    """The constraint left out."""
    delta_aic: float | None
    """Its AIC less the full model's: above 0 if the constraint earns its place."""
    test: Significance | None
    """Against the full model."""


class DecisionTreeModel(TypedDict):
    """Fit a decision tree to two-candidate tableaux. Its parameters are named `factor: level`."""

    framework: Literal["decision_tree"]
    """The framework."""
    target: str
    """The `outcome` whose probability is the product."""
    factors: NotRequired[list[str]]
    """The factors to use; all by default."""
    prior: NotRequired[Prior | None]
    """On the probabilities; none by default."""
    bounds: NotRequired[Bounds]
    """Limits on the probabilities, within 0 and 1."""
    learner: NotRequired[TreeLearner]
    """Chosen by `method`, `ml` by default."""


class Problem(TypedDict):
    """An RFC 9457 problem document."""

    type: str
    """Always `about:blank`: the status tells the kind."""
    title: str
    """The name of the status."""
    status: int
    """The HTTP status."""
    detail: str
    """The first error, with its place."""
    errors: list[Fault]
    """Up to 20 errors."""


HarmonicLearner: TypeAlias = LinearProgramLearner


class NoisyHGGrammar(TypedDict):
    """Noisy Harmonic Grammar: the lowest harmony wins, after noise."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["noisy_hg"]
    """The framework."""
    noise: NotRequired[HarmonyNoise]
    """By default N(0, 2²), added to each weight."""
    noisy_weights: NotRequired[Literal["clipped", "unbounded", "exponential", "clipped_at_1"]]
    """A noisy weight is max(w + e, 0), w + e, exp(w + e) or max(w + e, 1). Default: 'clipped'."""
    ties: NotRequired[Literal["split", "redraw"]]
    """`redraw` leaves out draws in which different candidates tie for best. Default: 'split'."""
    weights: dict[str, float]
    """Penalties, by constraint; their logarithms if `exponential`."""


Learner: TypeAlias = MaximumLikelihood | GradualLearner


class MaxEntGrammar(TypedDict):
    """Maximum entropy: probability is proportional to exp(−harmony / temperature)."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["maxent"]
    """The framework."""
    temperature: NotRequired[float]
    """Divides every harmony. Default: 1.0."""
    weights: dict[str, float]
    """Penalties, by constraint; the means, for those that vary."""
    varying: NotRequired[list[VaryingTerm]]
    """Weights that differ by word, participant or another factor."""


PartialOrderLearner: TypeAlias = PartialOrderSearch
PlotSettings: TypeAlias = Mapping[str, Any]


class PowerAnswer(TypedDict):
    """How often the right model would be picked."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    power: list[Power]
    """In the order of `participants`."""
    truth: str
    """The model counted as right; with `drop`, `with` not `without`."""
    summary: str
    """The same as a table in plain text."""


class Rankings(TypedDict):
    """What every grammar that gives the observed winners has in common. The rest is arbitrary."""

    required: list[list[str]]
    """[higher, lower] pairs that hold in every such grammar, less those that follow by transitivity: the
    edges of a Hasse diagram. For `harmonic_grammar`, higher means heavier.
    """
    arbitrary: list[list[str]]
    """[higher, lower] pairs of the fitted grammar that the data do not require."""
    undecided: list[list[str]]
    """[higher, lower] pairs that were too costly to examine; usually empty."""
    strata: NotRequired[list[list[str]]]
    """`classical_ot`: any order within these strata gives the winners."""
    conditions: NotRequired[list[RankingCondition]]
    """`classical_ot` without hidden structure: what the data demand beyond `required`."""


class StochasticOTGrammar(TypedDict):
    """Stochastic OT: at each evaluation, constraints are ranked by their values plus noise."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["stochastic_ot"]
    """The framework."""
    noise: NotRequired[RankingNoise]
    """The evaluation noise."""
    ranking_values: dict[str, float]
    """By constraint. Only their differences matter."""


class Rows(TypedDict):
    """A flat table, as R and pandas send one, and what its columns are."""

    weighting: NotRequired[Literal["tokens", "tableaux"]]
    """With `tableaux`, each one's frequencies are scaled to sum to 1. Default: 'tokens'."""
    violation_sign: NotRequired[Literal["positive", "negative"]]
    """Whether a violation is written 1 or −1. Required if every non-zero cell is negative."""
    rows: list[Row]
    """The candidates."""
    constraints: NotRequired[list[str]]
    """The columns of violations; by default, the numeric ones."""
    factors: NotRequired[list[str]]
    """Columns that label tableaux, even if they hold numbers."""
    ignore: NotRequired[list[str]]
    """Columns to leave out."""


class Runs(TypedDict):
    """The runs of the gradual learner, of which the best is the answer's grammar."""

    best: int
    """The position of the run that was kept, from 0."""
    log_likelihoods: list[float | None]
    """Of each run; null where it is not finite."""
    log_likelihood: Spread
    """Their spread."""
    values: dict[str, Spread]
    """The spread of each constraint's last value."""


StrataLearner: TypeAlias = StrataSearch | GradualLearner


class Data(TypedDict):
    """Tableaux on a common set of constraints."""

    weighting: NotRequired[Literal["tokens", "tableaux"]]
    """With `tableaux`, each one's frequencies are scaled to sum to 1. Default: 'tokens'."""
    violation_sign: NotRequired[Literal["positive", "negative"]]
    """Whether a violation is written 1 or −1. Required if every non-zero cell is negative."""
    constraints: list[str]
    """The constraints' names."""
    tableaux: list[Tableau]
    """The tableaux."""


class PredictAnswer(TypedDict):
    """Each candidate's probability."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    method: Literal["exact", "simulated"]
    """`exact` is within 1e-6 of p."""
    log_likelihood: float | None
    """Σ frequency · ln((1 − lapse)p + lapse/n); null without frequencies."""
    log_likelihood_standard_error: float | None
    """The simulation error of the log likelihood; null when exact."""
    predictions: list[Prediction]
    """In the data's order."""


class ClassicalOTModel(TypedDict):
    """Find a ranking that gives the observed winners. The data may not vary."""

    constraints: NotRequired[list[str]]
    """The constraints to use; all by default."""
    framework: Literal["classical_ot"]
    """The framework."""
    learner: NotRequired[ClassicalLearner]
    """How to fit; `ml` by default."""


class DropAnswer(TypedDict):
    """What each constraint adds to the rest."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    summary: str
    """The answer as plain text for people, with its warnings."""
    full: Standing
    """The model with all its constraints."""
    dropped: list[Dropped]
    """In the data's order."""
    n_observations: float
    """n: the sum of the frequencies, after any weighting."""


class HarmonicModel(TypedDict):
    """Find weights that give the observed winners. The data may not vary."""

    constraints: NotRequired[list[str]]
    """The constraints to use; all by default."""
    framework: Literal["harmonic_grammar"]
    """The framework."""
    bounds: NotRequired[Bounds]
    """Limits on the weights."""
    learner: NotRequired[HarmonicLearner]
    """How to fit; `ml` by default."""


class MaxEntModel(TypedDict):
    """Fit a maximum entropy grammar."""

    constraints: NotRequired[list[str]]
    """The constraints to use; all by default."""
    prior: NotRequired[Prior | None]
    """null is plain maximum likelihood."""
    bounds: NotRequired[Bounds]
    """Limits on the parameters."""
    learner: NotRequired[Learner]
    """How to fit; `ml` by default."""
    framework: Literal["maxent"]
    """The framework."""
    temperature: NotRequired[float]
    """Divides every harmony. Default: 1.0."""
    varying: NotRequired[list[VaryingModelTerm]]
    """Weights that may differ by word, participant or another factor: lexical propensity."""


class NoisyHGModel(TypedDict):
    """Fit a Noisy Harmonic Grammar."""

    constraints: NotRequired[list[str]]
    """The constraints to use; all by default."""
    prior: NotRequired[Prior | None]
    """null is plain maximum likelihood."""
    bounds: NotRequired[Bounds]
    """Limits on the parameters."""
    learner: NotRequired[Learner]
    """How to fit; `ml` by default."""
    framework: Literal["noisy_hg"]
    """The framework."""
    noise: NotRequired[HarmonyNoise]
    """By default N(0, 2²), added to each weight."""
    noisy_weights: NotRequired[Literal["clipped", "unbounded", "exponential", "clipped_at_1"]]
    """A noisy weight is max(w + e, 0), w + e, exp(w + e) or max(w + e, 1). Default: 'clipped'."""
    ties: NotRequired[Literal["split", "redraw"]]
    """`redraw` leaves out draws in which different candidates tie for best. Default: 'split'."""


class StochasticOTModel(TypedDict):
    """Fit a Stochastic OT grammar."""

    constraints: NotRequired[list[str]]
    """The constraints to use; all by default."""
    prior: NotRequired[Prior | None]
    """null is plain maximum likelihood."""
    bounds: NotRequired[Bounds]
    """Limits on the parameters."""
    learner: NotRequired[Learner]
    """How to fit; `ml` by default."""
    framework: Literal["stochastic_ot"]
    """The framework."""
    noise: NotRequired[RankingNoise]
    """The evaluation noise."""


class PartialOrderOTModel(TypedDict):
    """Fit a partial order."""

    constraints: NotRequired[list[str]]
    """The constraints to use; all by default."""
    framework: Literal["partial_order_ot"]
    """The framework."""
    learner: NotRequired[PartialOrderLearner]
    """How to fit; `ml` by default."""


Grammar: TypeAlias = (
    MaxEntGrammar
    | NoisyHGGrammar
    | StochasticOTGrammar
    | StratifiedOTGrammar
    | PartialOrderOTGrammar
    | DecisionTreeGrammar
    | HarmonicGrammar
    | ClassicalOTGrammar
)


class StratifiedOTModel(TypedDict):
    """Fit strata."""

    constraints: NotRequired[list[str]]
    """The constraints to use; all by default."""
    framework: Literal["stratified_ot"]
    """The framework."""
    learner: NotRequired[StrataLearner]
    """How to fit; `ml` by default."""


Tableaux: TypeAlias = Data | list[Row] | Rows


class ComparedModel(TypedDict):
    """How one model fared. With an `error`, all but its name and framework are null."""

    aic: float | None
    """2k − 2 · log likelihood."""
    aicc: float | None
    """AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1."""
    bic: float | None
    """k · ln n − 2 · log likelihood."""
    log_likelihood: float | None
    """Of the data; null if it is not finite."""
    log_likelihood_standard_error: float | None
    """Its simulation error; null when exact."""
    n_parameters: int | None
    """How many parameters the data identify; for a supplied grammar, as given."""
    converged: bool | None
    """null for a supplied grammar."""
    error: str | None
    """Why the model could not be fitted; null if it could."""
    name: str
    """As in the request."""
    framework: str
    """As in the request."""
    grammar: Grammar | None
    """Fitted to all the data, or as supplied."""
    method: Literal["exact", "simulated", None]
    """Of its probabilities."""
    n_parameters_nominal: int | None
    """How many parameters were free to vary."""
    delta_aic: float | None
    """Its AIC above the lowest."""
    akaike_weight: float | None
    """Its share of exp(−AIC/2) among the models that have an AIC."""
    test_log_likelihood: float | None
    """Of `test_data`."""
    test_log_likelihood_standard_error: float | None
    """Its simulation error; null when exact."""
    cv_log_likelihood: float | None
    """The sum over the folds of what was held out; null for a supplied grammar."""
    cv_log_likelihood_standard_error: float | None
    """Its simulation error; null when exact."""


class DesignAnswer(TypedDict):
    """The items to present next."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    items: list[RankedItem]
    """Best first; ties go to the item with fewer responses. Empty when none is left."""
    rivals: NotRequired[list[RivalPosterior]]
    """With `rivals`: in the same order."""
    grammar: NotRequired[Grammar]
    """With `model`: fitted to `observed` and `responses` together."""
    method: Literal["exact", "simulated"]
    """How probabilities were computed."""


class FitAnswer(TypedDict):
    """A fitted grammar, and how well it fits."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    summary: str
    """The answer as plain text for people, with its warnings."""
    varying: NotRequired[list[VaryingEstimate]]
    """With varying weights: each term."""
    marginal: NotRequired[MarginalFit]
    """With varying weights, whose `log_likelihood` is that given the fitted offsets."""
    search: NotRequired[Search]
    """From the search for strata or a partial order."""
    rankings: NotRequired[Rankings]
    """From `classical_ot` and `harmonic_grammar`, when a grammar exists."""
    conflict: NotRequired[list[ConflictingTableau]]
    """From `classical_ot` and `harmonic_grammar`, when no grammar gives the winners."""
    runs: NotRequired[Runs]
    """From the gradual learner."""
    learning_curve: NotRequired[LearningCurve]
    """From the gradual learner, on request."""
    n_parameters: int
    """How many parameters the data identify."""
    n_parameters_nominal: int
    """How many were free to vary."""
    parameters: list[Parameter]
    """In the data's order."""
    relative_to: NotRequired[list[str]]
    """Where only differences matter: uncertainty is relative to the mean of these."""
    differences: NotRequired[list[Difference]]
    """Between neighbours in the ranking."""
    covariance: NotRequired[Covariance]
    """On request."""
    deviance: float | None
    """Twice the shortfall in log likelihood from the perfect model."""
    degrees_of_freedom: int | None
    """The perfect model's parameters less this model's; not below 0."""
    worst_tableaux: list[Misfit]
    """The five with the greatest deviance."""
    aic: float | None
    """2k − 2 · log likelihood."""
    aicc: float | None
    """AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1."""
    bic: float | None
    """k · ln n − 2 · log likelihood."""
    method: Literal["exact", "simulated"]
    """`exact` is within 1e-6 of p."""
    log_likelihood: float | None
    """Σ frequency · ln((1 − lapse)p + lapse/n); null without frequencies."""
    log_likelihood_standard_error: float | None
    """The simulation error of the log likelihood; null when exact."""
    grammar: Grammar
    """Ready for `predict`, `simulate` and `compare`."""
    n_observations: float
    """n: the sum of the frequencies, after any weighting."""
    converged: bool
    """Whether the search reached an optimum."""
    predictions: NotRequired[list[Prediction]]
    """In the data's order."""


class ImportAnswer(TypedDict):
    """What the files hold, and how they were read."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    data: NotRequired[Data]
    """The tableaux; absent only for a prior file sent alone."""
    grammar: NotRequired[Grammar]
    """The grammar, if the files hold one."""
    prior: NotRequired[Prior]
    """From a prior file, ready for a model."""
    unmatched: NotRequired[list[Unmatched]]
    """With trial logs, the commonest first."""
    n_tableaux: int
    """The number of tableaux."""
    n_candidates: int
    """The number of candidates in all."""
    n_constraints: int
    """The number of constraints."""
    files: list[FileRead]
    """In the order sent."""


PlotFit: TypeAlias = Mapping[str, Any]
PlotModel: TypeAlias = Mapping[str, Any]


class Rival(TypedDict):
    """A grammar that may be the true one."""

    name: str
    """Its name in the answer."""
    grammar: Grammar
    """A grammar, as `fit` returns it."""
    prior: NotRequired[float]
    """Its odds before the responses, against the rest. Default: 1.0."""


Model: TypeAlias = (
    MaxEntModel
    | NoisyHGModel
    | StochasticOTModel
    | StratifiedOTModel
    | PartialOrderOTModel
    | DecisionTreeModel
    | HarmonicModel
    | ClassicalOTModel
)


class ExportRequest(TypedDict):
    """Tableaux, and the format in which to write them."""

    data: Tableaux
    """The tableaux."""
    format: Literal["otsoft", "csv", "xlsx", "praat", "praat_grammar", "praat_distribution", "latex", "html"]
    """`praat` is a Collection of both Praat objects."""
    grammar: NotRequired[Grammar]
    """For Praat's ranking values, or for weights and predictions in LaTeX and HTML."""
    digits: NotRequired[int]
    """Decimals in LaTeX and HTML. Default: 3."""
    standalone: NotRequired[bool]
    """A whole LaTeX or HTML document, or only its tables. Default: True."""
    drop_labels: NotRequired[bool]
    """Let OTSoft and Praat files lose factors and outcomes. Default: False."""
    seed: NotRequired[int]
    """For simulated predictions. Default: 1."""


class PredictRequest(TypedDict):
    """Tableaux, and the grammar that evaluates them."""

    data: Tableaux
    """The tableaux."""
    grammar: Grammar
    """A grammar, as `fit` returns it."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    standard_error: NotRequired[float]
    """The precision to reach, where probabilities must be simulated. Default: 0.001."""
    seed: NotRequired[int]
    """For simulation. Default: 1."""


class SimulateAnswer(TypedDict):
    """Simulated data."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    data: Tableaux
    """The tableaux with sampled counts as frequencies, ready to be fitted."""
    responses: NotRequired[list[TrialResponse]]
    """If asked for: by participant, tableau and trial."""
    participants: NotRequired[list[Participant]]
    """With `participant_sd`."""


class SimulateRequest(TypedDict):
    """Tableaux, and the grammar that responds to them."""

    data: Tableaux
    """The items. Their frequencies are not used."""
    grammar: Grammar
    """A grammar, as `fit` returns it."""
    trials: NotRequired[int]
    """How many times each tableau is evaluated, for each participant. Default: 1."""
    trial: NotRequired[int]
    """The number of the first trial. A draw depends on the seed, the item and this number. Default: 1."""
    responses: NotRequired[bool]
    """Whether the answer lists each trial's response. Default: False."""
    participants: NotRequired[int]
    """Repeats the tableaux for so many participants, numbered in the factor `participant`."""
    participant_sd: NotRequired[float | dict[str, float]]
    """The standard deviation of weights or ranking values between participants. One number, or numbers by
    name with 0 for the rest.
    """
    seed: NotRequired[int]
    """By default a fresh one, which the answer gives."""


class CompareAnswer(TypedDict):
    """The models side by side."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    summary: str
    """The answer as plain text for people, with its warnings."""
    models: list[ComparedModel]
    """In the request's order."""
    baseline: Baseline
    """The perfect model."""
    n_observations: float
    """n: the sum of the frequencies, after any weighting."""
    tests: list[Significance]
    """For each pair of models with an AIC."""


PlotComparison: TypeAlias = Mapping[str, Any]


class Compared(TypedDict):
    """A `model` to fit, or a `grammar` to score as it is."""

    name: str
    """Its label in the answer."""
    model: NotRequired[Model]
    """The framework to fit, and its settings."""
    grammar: NotRequired[Grammar]
    """A grammar, as `fit` returns it."""
    n_parameters: NotRequired[int]
    """For a grammar: how many of its parameters were fitted to these data."""


class DesignRequest(TypedDict):
    """A pool of items, what is to be found out, and the responses so far."""

    data: Tableaux
    """The pool of items. Their frequencies are not used."""
    rivals: NotRequired[list[Rival]]
    """To find out which of these grammars is true."""
    model: NotRequired[Model]
    """In place of `rivals`: to find out this model's parameters."""
    observed: NotRequired[Tableaux]
    """With `model`: data already collected, such as a pilot study."""
    responses: NotRequired[list[TrialResponse]]
    """The responses so far, to items of the pool. Default: []."""
    repeat: NotRequired[bool]
    """Whether an item with a response may be offered again. Default: True."""
    top: NotRequired[int]
    """How many items to list at most. Default: 10."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    seed: NotRequired[int]
    """For simulation, and for the restarts of a fit. Default: 1."""


class DropRequest(TypedDict):
    """Observed tableaux, and the model whose constraints are tested."""

    data: Tableaux
    """The tableaux, with frequencies."""
    model: Model
    """The framework to fit, and its settings."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    seed: NotRequired[int]
    """For restarts and simulation. Default: 1."""


class FitRequest(TypedDict):
    """Observed tableaux, and the model to fit to them."""

    data: Tableaux
    """The tableaux, with frequencies."""
    model: Model
    """The framework to fit, and its settings."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    seed: NotRequired[int]
    """For restarts and simulation. Default: 1."""
    predictions: NotRequired[bool]
    """Whether the answer includes the predictions. Default: True."""
    residuals: NotRequired[bool]
    """Whether the predictions include residuals. Default: False."""
    covariance: NotRequired[bool]
    """Whether the answer includes the covariance. Default: False."""
    intervals: NotRequired[Intervals]
    """Asks for confidence intervals."""


class NamedModel(TypedDict):
    """A model that the analysis would fit."""

    name: str
    """Its name in the answer."""
    model: Model
    """The framework to fit, and its settings."""


class SelectAnswer(TypedDict):
    """The constraints chosen, and the way to them."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    summary: str
    """The answer as plain text for people, with its warnings."""
    constraints: list[str]
    """Those chosen, in the data's order."""
    model: Model
    """With those constraints, ready for `fit`."""
    grammar: Grammar
    """Its fit to the data."""
    steps: list[SelectionStep]
    """The last is the choice."""
    n_observations: float
    """n: the sum of the frequencies, after any weighting."""


class SelectRequest(TypedDict):
    """Observed tableaux, and the model among whose constraints to choose."""

    data: Tableaux
    """The tableaux, with frequencies."""
    model: Model
    """The framework to fit, and its settings."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    seed: NotRequired[int]
    """For restarts and simulation. Default: 1."""
    direction: NotRequired[Literal["backward", "forward", "both"]]
    """`backward` drops from all, `forward` adds to the fewest, `both` may add back. Default: 'backward'."""
    criterion: NotRequired[Literal["aic", "aicc", "bic"]]
    """What each step must lower. Default: 'aic'."""
    keep: NotRequired[list[str]]
    """Constraints that every model has. Default: []."""


class TuneAnswer(TypedDict):
    """The setting that predicts best."""

    warnings: list[Notice]
    """Empty when all is well."""
    settings: dict[str, Any]
    """The request's settings, with defaults filled in."""
    version: str
    """The service's version."""
    seed: NotRequired[int]
    """The seed used, in operations where chance can play a part."""
    summary: str
    """The answer as plain text for people, with its warnings."""
    grid: list[GridPoint]
    """By σ, then by temperature."""
    best: GridPoint
    """The highest of them."""
    model: Model
    """With the best σ, ready for `fit`."""
    grammar: Grammar
    """That model's fit to all the data, at the best temperature."""
    n_observations: float
    """n: the sum of the frequencies, after any weighting."""


class TuneRequest(TypedDict):
    """Observed tableaux, a model, and the settings to try for it."""

    data: Tableaux
    """The tableaux, with frequencies."""
    model: Model
    """The framework to fit, and its settings."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    seed: NotRequired[int]
    """For restarts and simulation. Default: 1."""
    sigma: NotRequired[list[float]]
    """Values for the prior's σ, each for all the parameters."""
    temperature: NotRequired[list[float]]
    """MaxEnt temperatures at which to predict, with the weights as fitted."""
    folds: NotRequired[int]
    """How many folds; the same ones serve every setting. Default: 5."""
    fold_by: NotRequired[str]
    """What is held out whole: `tokens`, `tableaux`, or the name of a factor such as `participant`.
    Default: 'tokens'.
    """


class PlotRequest(TypedDict):
    """What to draw. The grammars come from one of `fit`, `comparison` and `grammars`."""

    kind: Literal["families", "sigmoids", "scatter", "weights", "comparison", "learning", "hasse"]
    """The plot."""
    data: NotRequired[Tableaux]
    """The tableaux, for `families`, `sigmoids` and `scatter`."""
    fit: NotRequired[PlotFit]
    """The answer of `fit`, unchanged."""
    comparison: NotRequired[PlotComparison]
    """The answer of `compare`, unchanged."""
    grammars: NotRequired[dict[str, Grammar]]
    """Grammars, by the titles of their panels."""
    outcome: NotRequired[str]
    """The `outcome` whose rate is plotted; by default the first in the data."""
    x: NotRequired[str]
    """For `families`: the factor along the horizontal axis."""
    lines: NotRequired[str]
    """For `families` and `sigmoids`: the factor with a line for each level."""
    levels: NotRequired[dict[str, list[str]]]
    """The levels to show and their order, by factor."""
    criterion: NotRequired[
        Literal["log_likelihood", "aic", "aicc", "bic", "cv_log_likelihood", "test_log_likelihood"]
    ]
    """For `comparison`: what to plot; `log_likelihood` by default."""
    format: NotRequired[Literal["svg", "png", "pdf"]]
    """The kind of file. Default: 'svg'."""
    title: NotRequired[str]
    """Set above the plot; none by default."""
    width: NotRequired[float]
    """In inches; by default it suits the contents."""
    height: NotRequired[float]
    """In inches; by default it suits the contents."""
    dpi: NotRequired[int]
    """Pixels to the inch. Default: 300."""
    seed: NotRequired[int]
    """For probabilities that must be simulated. Default: 1."""


class CompareRequest(TypedDict):
    """Observed tableaux, and rival accounts of them."""

    data: Tableaux
    """The tableaux, with frequencies."""
    models: list[Compared]
    """The rivals."""
    test_data: NotRequired[Tableaux]
    """Other observations, scored but never fitted."""
    folds: NotRequired[int]
    """Asks for cross-validation with this many folds, the same for every model."""
    fold_by: NotRequired[str]
    """What is held out whole: `tokens`, `tableaux`, or the name of a factor such as `participant`.
    Default: 'tokens'.
    """
    baseline_by: NotRequired[list[str]]
    """Factors that the perfect model reads; by default, those the models do."""
    tests: NotRequired[bool]
    """Whether each pair of models is tested. Default: True."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    seed: NotRequired[int]
    """For folds, restarts and simulation. Default: 1."""


class PowerRequest(TypedDict):
    """A planned study, the grammar supposed to be true, and the analysis that would follow."""

    data: Tableaux
    """The items that each participant sees. Their frequencies are not used."""
    grammar: Grammar
    """The true grammar, from which responses are simulated."""
    participants: list[int]
    """The numbers of participants to consider."""
    trials: NotRequired[int]
    """Each participant's responses to each item. Default: 1."""
    participant_sd: NotRequired[float | dict[str, float]]
    """The standard deviation of weights or ranking values between participants. One number, or numbers by
    name with 0 for the rest.
    """
    models: NotRequired[list[NamedModel]]
    """To ask which would be picked."""
    truth: NotRequired[str]
    """Which of `models` is right; by default the one in the grammar's framework."""
    model: NotRequired[Model]
    """In place of `models`: to ask whether this model would be found to need `drop`."""
    drop: NotRequired[list[str]]
    """With `model`: the constraints in question, tested together."""
    criterion: NotRequired[Literal["aic", "aicc", "bic", "likelihood_ratio"]]
    """How a model is picked: by default `aic` for `models`, `likelihood_ratio` for `drop`."""
    alpha: NotRequired[float]
    """The level of the test. Default: 0.05."""
    simulations: NotRequired[int]
    """How many studies to simulate for each number of participants. Default: 200."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    seed: NotRequired[int]
    """For the simulated responses. Default: 1."""
