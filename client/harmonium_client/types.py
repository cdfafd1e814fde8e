"""The shapes of requests and answers. Generated from openapi.yaml by scripts/generate; do not edit."""

from typing import Any, Literal, TypeAlias

from typing_extensions import NotRequired, TypedDict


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


class Notice(TypedDict):
    """Something to know before using the numbers."""

    code: str
    """A stable name for the kind of warning."""
    message: str
    """The warning in plain words."""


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


class Fault(TypedDict):
    """One thing wrong with a request."""

    pointer: str
    """Where, as a JSON Pointer; empty for the whole request."""
    detail: str
    """What is wrong, and what to do."""


class Parameter(TypedDict):
    """One weight, ranking value or probability."""

    name: str
    """Its constraint, or its factor and level."""
    estimate: float
    """The fitted value."""
    standard_error: float | None
    """null where it would mislead."""
    status: Literal["estimated", "fixed", "at_bound", "unidentified", "prior_only"]
    """What holds it at its value."""


class MaxEntGrammar(TypedDict):
    """Maximum entropy: probability is proportional to exp(−harmony / temperature)."""

    ignored: NotRequired[list[str]]
    """Constraints in the data that the grammar leaves out. Default: []."""
    framework: Literal["maxent"]
    """The framework."""
    temperature: NotRequired[float]
    """Divides every harmony. Default: 1.0."""
    weights: dict[str, float]
    """Penalties, by constraint."""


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


class Participant(TypedDict):
    """How one simulated participant differs from the grammar."""

    participant: str
    """The participant's number."""
    offsets: dict[str, float]
    """Added to the weights or ranking values."""


class Progress(TypedDict):
    """How far a long request has come."""

    stage: str
    """What is being counted, such as `folds`."""
    done: int
    """How many are finished."""
    total: int
    """How many there are; 0 while that is unknown."""


class RankingNoise(TypedDict):
    """The Gaussian noise added to each ranking value."""

    sd: NotRequired[float]
    """Its standard deviation. Default: 2.0."""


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


Learner: TypeAlias = MaximumLikelihood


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


class Data(TypedDict):
    """Tableaux on a common set of constraints."""

    constraints: list[str]
    """The constraints' names."""
    tableaux: list[Tableau]
    """The tableaux."""
    weighting: NotRequired[Literal["tokens", "tableaux"]]
    """With `tableaux`, each one's frequencies are scaled to sum to 1. Default: 'tokens'."""
    violation_sign: NotRequired[Literal["positive", "negative"]]
    """Whether a violation is written 1 or −1. Required if every non-zero cell is negative."""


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


Grammar: TypeAlias = DecisionTreeGrammar | MaxEntGrammar | NoisyHGGrammar | StochasticOTGrammar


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
    data: Data
    """The tableaux with sampled counts as frequencies, ready to be fitted."""
    responses: NotRequired[list[TrialResponse]]
    """If asked for: by participant, tableau and trial."""
    participants: NotRequired[list[Participant]]
    """With `participant_sd`."""


Model: TypeAlias = DecisionTreeModel | MaxEntModel | NoisyHGModel | StochasticOTModel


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
    method: Literal["exact", "simulated"]
    """`exact` is within 1e-6 of p."""
    log_likelihood: float | None
    """Σ frequency · ln((1 − lapse)p + lapse/n); null without frequencies."""
    log_likelihood_standard_error: float | None
    """The simulation error of the log likelihood; null when exact."""
    grammar: Grammar
    """Ready for `predict`, `simulate` and `compare`."""
    n_parameters: int
    """How many parameters the data identify."""
    n_parameters_nominal: int
    """How many were free to vary."""
    n_observations: float
    """The sum of the frequencies."""
    converged: bool
    """Whether the search reached an optimum."""
    parameters: list[Parameter]
    """In the data's order."""
    predictions: NotRequired[list[Prediction]]
    """In the data's order."""


class PredictRequest(TypedDict):
    """Tableaux, and the grammar that evaluates them."""

    data: Data
    """The tableaux."""
    grammar: Grammar
    """A grammar, as `fit` returns it."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    standard_error: NotRequired[float]
    """The precision to reach, where probabilities must be simulated. Default: 0.001."""
    seed: NotRequired[int]
    """For simulation. Default: 1."""


class Rival(TypedDict):
    """A grammar that may be the true one."""

    name: str
    """Its name in the answer."""
    grammar: Grammar
    """A grammar, as `fit` returns it."""
    prior: NotRequired[float]
    """Its odds before the responses, against the rest. Default: 1.0."""


class SimulateRequest(TypedDict):
    """Tableaux, and the grammar that responds to them."""

    data: Data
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


class FitRequest(TypedDict):
    """Observed tableaux, and the model to fit to them."""

    data: Data
    """The tableaux, with frequencies."""
    model: Model
    """The framework to fit, and its settings."""
    lapse: NotRequired[float]
    """The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5."""
    predictions: NotRequired[bool]
    """Whether the answer includes the predictions. Default: True."""
    seed: NotRequired[int]
    """For restarts and simulation. Default: 1."""


class DesignRequest(TypedDict):
    """A pool of items, what is to be found out, and the responses so far."""

    data: Data
    """The pool of items. Their frequencies are not used."""
    rivals: NotRequired[list[Rival]]
    """To find out which of these grammars is true."""
    model: NotRequired[Model]
    """In place of `rivals`: to find out this model's parameters."""
    observed: NotRequired[Data]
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
