"""The learner for varying weights, and what it can honestly report."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from harmonium.arrays import Floats
from harmonium.errors import Notice, Refusal
from harmonium.frameworks.maxent import log_softmax
from harmonium.frameworks.varying import VaryingMaxEnt
from harmonium.inference.criteria import criteria
from harmonium.inference.curvature import NOTICEABLE_STEP, Curvature, inverse
from harmonium.inference.identification import identify
from harmonium.inference.parameters import Assessment
from harmonium.learning.estimates import Estimated
from harmonium.learning.maximum_likelihood import MaximumLikelihood, Objective
from harmonium.learning.model import Learned, Learner, Model
from harmonium.learning.propensity.marginal import Marginal, Point
from harmonium.learning.propensity.search import Search
from harmonium.names import quoted
from harmonium.running import Runner
from harmonium.tableaux import Tableaux

# Shrinking by an estimated amount costs up to two degrees of freedom more, as in the James–Stein
# estimator. Without them, AIC would favour varying weights twice as often where nothing varies.
COST_OF_SD = 2
# An sd that keeps less than this share of its information, once the others are free, trades off with them.
LEAST_OWN_SHARE = 1e-3
# Laplace's approximation is called rough when it misses by this much for each effective offset:
# in simulations, about where the bias in an sd reaches half its standard error.
ROUGH_ERROR = 0.03
NODES = 15


@dataclass(frozen=True)
class MarginalLikelihood(Learner):
    method = "ml"

    restarts: int | None = None  # for the fit without offsets, from which the search begins

    def learn(self, model: Model, problems: Tableaux, lapse: float, seed: int, runner: Runner) -> Learned:
        template = model.template
        assert isinstance(template, VaryingMaxEnt)
        plain = MaximumLikelihood(self.restarts).learn(model, problems, lapse, seed, runner).grammar
        assert isinstance(plain, VaryingMaxEnt)
        observed = np.flatnonzero(problems.totals(problems.counts))
        problems = problems if len(observed) == len(problems) else problems.take(observed)
        search = Search.of(template, Marginal(template, problems, lapse), model.restraints(template))
        try:
            summit = search.climb(np.concatenate((plain.values, search.units[search.n_weights :])))
            outcome = _Outcome(model, search, summit.values)
            return outcome.learned(summit.converged and outcome.point.settled, seed)
        except np.linalg.LinAlgError:
            raise Refusal(
                "The offsets of these terms cannot be told apart within rounding error, because the "
                "frequencies or an sd are so large. Drop a term, or give smaller values of `sd`.",
                "varying",
            ) from None

    def seconds(self, model: Model, data: Tableaux) -> float:
        assert isinstance(model.template, VaryingMaxEnt)
        terms = len(model.template.varying)
        return 0.03 + 2e-6 * len(data.outputs) * (len(data.constraints) + 5 * terms + terms**2)


def marginal_score(learned: Learned) -> tuple[float, int] | None:
    """The marginal log likelihood and its number of parameters, if the fit has varying weights."""
    marginal = learned.report.get("marginal")
    return (marginal["log_likelihood"], marginal["n_parameters"]) if isinstance(marginal, dict) else None


class _Outcome:
    """The grammar at the summit, with its standard errors and counts."""

    def __init__(self, model: Model, search: Search, values: Floats) -> None:
        assert isinstance(model.template, VaryingMaxEnt)
        self.model, self.template, self.search, self.values = model, model.template, search, values
        self.point = search.marginal.mode(values)
        self.information = search.information(values)
        self.moving = search.inside(values)

    def learned(self, converged: bool, seed: int) -> Estimated:
        grammar, likelihood = self._grammar(), self.search.marginal.likelihood
        restraints = self.model.restraints(grammar)
        objective = Objective.around(grammar, likelihood.data, restraints, likelihood.lapse, seed)
        # Offsets can be large enough to hide a weight, so what the tableaux identify is judged without.
        level = replace(objective, surface=self.template.surface(likelihood.data, likelihood.wanted, seed))
        curvature = self._curvature() if converged else None
        known = Assessment(grammar, objective, identify(grammar, level), curvature).estimates()

        terms = list(self._terms(grammar, converged))
        n_sds = sum(term.sd is None for term in self.template.varying)
        n_offsets = sum(len(term.offsets) for term in grammar.varying if term.sd)
        n_marginal = known.n_identified + n_sds
        estimates = replace(
            known,
            n_identified=known.n_identified + round(self._n_effective()) + COST_OF_SD * n_sds,
            n_nominal=known.n_nominal + n_offsets + COST_OF_SD * n_sds,
            notices=known.notices + tuple(self._notices(grammar, terms)),
            covariance=None,
            open_directions=None,
            shortfall=None,
        )
        scores = criteria(self.point.marginal, n_marginal, float(likelihood.counts.sum()))
        marginal = {"log_likelihood": self.point.marginal, "n_parameters": n_marginal, **asdict(scores)}
        return Estimated(
            grammar, converged, report={"varying": terms, "marginal": marginal}, estimates=estimates
        )

    def _grammar(self) -> VaryingMaxEnt:
        layout, k = self.search.marginal.layout, self.search.n_weights
        terms = []
        for at, term in enumerate(self.template.varying):
            sd = term.sd
            if sd is None:
                vanished = self.values[k + at] <= self.search.restraints.lower[k + at]
                sd = 0.0 if vanished else float(np.sqrt(self.values[k + at]))
            offsets = self.point.offsets[layout.places[at]] if sd else np.zeros(len(layout.levels[at]))
            terms.append(
                replace(term, sd=sd, offsets=dict(zip(layout.levels[at], offsets.tolist(), strict=True)))
            )
        return replace(self.template, values=self.values[:k], varying=tuple(terms))

    def _curvature(self) -> Curvature:
        """The shape of the marginal likelihood in the weights, with the variances free to follow."""
        search, k = self.search, self.search.n_weights
        pull = search.restraints.precision * (self.values - search.restraints.mu) * search.units
        following = np.flatnonzero(self.moving[k:]) + k
        cross = self.information[:k, following]
        among = np.linalg.pinv(self.information[np.ix_(following, following)], LEAST_OWN_SHARE**2)
        information = self.information[:k, :k] - cross @ among @ cross.T
        # Directions with no information at all are collinear, and the prior's pull along them is balanced.
        step = inverse(information, self.moving[:k], 1e-6) @ pull[:k]
        unpenalised = self.values
        if np.abs(step).max(initial=0) > NOTICEABLE_STEP:
            unpenalised = search.without_prior().climb(self.values).values
        there = search.marginal.mode(unpenalised).information(search.marginal.features * search.units[:k])[0]
        return Curvature(information, unpenalised[:k], there, 0.0)

    def _n_effective(self) -> float:
        """The offsets' share of the trace of the hat matrix, less what the mean weights already explain."""
        marginal, k = self.search.marginal, self.search.n_weights
        information, adjustments = self.point.information(marginal.features)
        units, restraints = self.search.units[:k], self.search.restraints
        precision = (information + np.diag(restraints.precision[:k])) * units * units[:, None]
        covariance = (
            inverse(precision, (restraints.lower < restraints.upper)[:k], 1e-9) * units * units[:, None]
        )
        shared = (adjustments @ covariance * adjustments).sum(axis=1) / self.point.variances[
            marginal.layout.terms
        ]
        return max(float((self.point.learned_shares - shared).sum()), 0.0)

    def _terms(self, grammar: VaryingMaxEnt, converged: bool) -> Iterator[dict[str, object]]:
        search, layout = self.search, self.search.marginal.layout
        precision = self.information + np.diag(search.restraints.precision * search.units**2)
        variances = inverse(precision, self.moving, 1e-12).diagonal()
        for at, (asked, term) in enumerate(zip(self.template.varying, grammar.varying, strict=True)):
            k, places = search.n_weights + at, layout.places[at]
            status, error = "fixed" if asked.sd is not None else "at_bound", None
            if self.moving[k]:
                status = (
                    "estimated"
                    if 0 < variances[k] * precision[k, k] < 1 / LEAST_OWN_SHARE
                    else "unidentified"
                )
            if status == "estimated" and converged:
                error = float(np.sqrt(variances[k] / self.values[k]) * search.units[k] / 2)
            errors = np.sqrt(self.point.offset_variances[places]) * bool(term.sd)
            yield {
                "constraint": term.constraint,
                "factor": term.factor,
                "sd": term.sd,
                "standard_error": error,
                "status": status,
                "n_levels": len(places),
                "n_effective": float(self.point.learned_shares[places].sum()) if term.sd else 0.0,
                "offset_errors": dict(zip(term.offsets, errors.tolist(), strict=True)),
            }

    def _notices(self, grammar: VaryingMaxEnt, terms: list[dict[str, object]]) -> Iterator[Notice]:
        for at, (term, report) in enumerate(zip(grammar.varying, terms, strict=True)):
            name = f"{quoted([term.constraint])} by {quoted([term.factor])}"
            if report["status"] == "at_bound" and term.sd:
                message = (
                    f"The levels of {name} are all but categorical, so the sd has no useful estimate and "
                    "stops at a ceiling. Give `sd`, or use an exception constraint."
                )
                yield Notice("categorical_levels", message)
            elif report["status"] == "at_bound":
                message = f"The data show no variation in {name} beyond chance: its sd is estimated at 0."
                yield Notice("no_variation", message)
            if report["status"] == "unidentified":
                message = (
                    f"The data cannot tell the sd of {name} from another term's. Drop one, or give `sd`."
                )
                yield Notice("collinear_terms", message)
            if not term.sd:
                continue
            error = _laplace_error(self.point, at)
            learned = self.point.learned_shares[self.search.marginal.layout.places[at]].sum()
            if abs(error) > max(ROUGH_ERROR * learned, 1.0):
                message = (
                    f"Many levels of {name} have few observations, or only one outcome. Laplace's "
                    f"approximation then misses the marginal log likelihood, here by about {abs(error):.0f}, "
                    "and biases the mean weights and an estimated sd. Compare values of `sd` by "
                    "cross-validation."
                )
                yield Notice("rough_approximation", message)


def _laplace_error(point: Point, term: int) -> float:
    """What Gauss–Hermite quadrature over one term's offsets, with any others held, would add to L."""
    marginal = point.model
    problems, likelihood, layout = marginal.problems, marginal.likelihood, marginal.layout
    places, own = layout.places[term], layout.index[:, term]
    spreads = point.lone_precisions() ** -0.5

    def heights(node: float) -> Floats:
        """Each level's log posterior, with its offset moved so many standard deviations."""
        shifts = marginal.slopes[:, term] * (node * spreads)[own[problems.owners]]
        parts = likelihood.counts * likelihood.log_responses(log_softmax(point.log_p + shifts, problems))
        priors = (point.offsets + node * spreads) ** 2 / (2 * point.variances[term])
        by_level: Floats = (np.bincount(own[problems.form_owners], parts, layout.size) - priors)[places]
        return by_level

    nodes, weights = hermegauss(NODES)
    excess = np.array([heights(node) + node**2 / 2 for node in nodes]) - heights(0.0)
    return float(np.logaddexp.reduce(excess + np.log(weights / weights.sum())[:, None]).sum())
