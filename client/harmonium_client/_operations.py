"""One method an operation. Generated from openapi.yaml by scripts/generate; do not edit."""

from typing import cast

from harmonium_client import types
from harmonium_client._calls import Caller, Table
from harmonium_client._transport import JSON, NDJSON


class Client(Caller):
    """A Harmonium service. A keyword that is None is left to the service's default."""

    def design(
        self,
        *,
        data: types.Data | Table,
        rivals: list[types.Rival] | None = None,
        model: types.Model | None = None,
        observed: types.Data | Table | None = None,
        responses: list[types.TrialResponse] | None = None,
        repeat: bool | None = None,
        top: int | None = None,
        lapse: float | None = None,
        seed: int | None = None,
    ) -> types.DesignAnswer:
        """Rank items by what their responses would tell.

        Ranks a pool of items by the information that one response is expected to give, either about
        which of some rival grammars is true or about the parameters of a model. It keeps no state: send
        the responses so far with each call.

        Args:
            data: The pool of items. Their frequencies are not used.
            rivals: To find out which of these grammars is true.
            model: In place of `rivals`: to find out this model's parameters.
            observed: With `model`: data already collected, such as a pilot study.
            responses: The responses so far, to items of the pool. Default: [].
            repeat: Whether an item with a response may be offered again. Default: True.
            top: How many items to list at most. Default: 10.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            seed: For simulation, and for the restarts of a fit. Default: 1.
        """
        return cast(
            types.DesignAnswer,
            self._post(
                "/v1/design",
                {
                    "data": data,
                    "rivals": rivals,
                    "model": model,
                    "observed": observed,
                    "responses": responses,
                    "repeat": repeat,
                    "top": top,
                    "lapse": lapse,
                    "seed": seed,
                },
                ("data", "observed"),
                JSON,
            ),
        )

    def fit(
        self,
        *,
        data: types.Data | Table,
        model: types.Model,
        lapse: float | None = None,
        predictions: bool | None = None,
        seed: int | None = None,
    ) -> types.FitAnswer:
        """Fit a grammar to observed frequencies.

        Finds the grammar of a framework that best accounts for the data.

        Args:
            data: The tableaux, with frequencies.
            model: The framework to fit, and its settings.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            predictions: Whether the answer includes the predictions. Default: True.
            seed: For restarts and simulation. Default: 1.
        """
        return cast(
            types.FitAnswer,
            self._post(
                "/v1/fit",
                {
                    "data": data,
                    "model": model,
                    "lapse": lapse,
                    "predictions": predictions,
                    "seed": seed,
                },
                ("data",),
                NDJSON,
            ),
        )

    def predict(
        self,
        *,
        data: types.Data | Table,
        grammar: types.Grammar,
        lapse: float | None = None,
        standard_error: float | None = None,
        seed: int | None = None,
    ) -> types.PredictAnswer:
        """Probabilities of candidates under a grammar.

        Gives each candidate's probability and, if the data have frequencies, their log likelihood.

        Args:
            data: The tableaux.
            grammar: A grammar, as `fit` returns it.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            standard_error: The precision to reach, where probabilities must be simulated. Default:
                0.001.
            seed: For simulation. Default: 1.
        """
        return cast(
            types.PredictAnswer,
            self._post(
                "/v1/predict",
                {
                    "data": data,
                    "grammar": grammar,
                    "lapse": lapse,
                    "standard_error": standard_error,
                    "seed": seed,
                },
                ("data",),
                JSON,
            ),
        )

    def simulate(
        self,
        *,
        data: types.Data | Table,
        grammar: types.Grammar,
        trials: int | None = None,
        trial: int | None = None,
        responses: bool | None = None,
        participants: int | None = None,
        participant_sd: float | dict[str, float] | None = None,
        seed: int | None = None,
    ) -> types.SimulateAnswer:
        """Sample responses from a grammar.

        Evaluates each tableau some number of times, for one participant or many, and gives the counts
        as data that are ready to fit. It can also list the response on each trial.

        Args:
            data: The items. Their frequencies are not used.
            grammar: A grammar, as `fit` returns it.
            trials: How many times each tableau is evaluated, for each participant. Default: 1.
            trial: The number of the first trial. A draw depends on the seed, the item and this number.
                Default: 1.
            responses: Whether the answer lists each trial's response. Default: False.
            participants: Repeats the tableaux for so many participants, numbered in the factor
                `participant`.
            participant_sd: The standard deviation of weights or ranking values between participants.
                One number, or numbers by name with 0 for the rest.
            seed: By default a fresh one, which the answer gives.
        """
        return cast(
            types.SimulateAnswer,
            self._post(
                "/v1/simulate",
                {
                    "data": data,
                    "grammar": grammar,
                    "trials": trials,
                    "trial": trial,
                    "responses": responses,
                    "participants": participants,
                    "participant_sd": participant_sd,
                    "seed": seed,
                },
                ("data",),
                JSON,
            ),
        )

    def limits(self) -> types.Limits:
        """What this server admits."""
        return cast(types.Limits, self._get("/v1/limits"))

    def health(self) -> types.Health:
        """Whether the server is ready."""
        return cast(types.Health, self._get("/healthz"))
