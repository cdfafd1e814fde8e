"""One method an operation. Generated from openapi.yaml by scripts/generate; do not edit."""

from typing import Literal, cast

from harmonium_client import types
from harmonium_client._answers import File
from harmonium_client._calls import Caller, Option, Source, Table
from harmonium_client._transport import ANY, JSON, NDJSON


class Client(Caller):
    """A Harmonium service. A keyword that is None is left to the service's default."""

    def fit(
        self,
        *,
        data: types.Tableaux | Table,
        model: types.Model,
        lapse: float | None = None,
        seed: int | None = None,
        predictions: bool | None = None,
        residuals: bool | None = None,
        covariance: bool | None = None,
        intervals: types.Intervals | None = None,
    ) -> types.FitAnswer:
        """Fit a grammar to observed frequencies.

        Finds the grammar of a framework that best accounts for the data, with standard errors,
        diagnostics and, on request, confidence intervals.

        Args:
            data: The tableaux, with frequencies.
            model: The framework to fit, and its settings.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            seed: For restarts and simulation. Default: 1.
            predictions: Whether the answer includes the predictions. Default: True.
            residuals: Whether the predictions include residuals. Default: False.
            covariance: Whether the answer includes the covariance. Default: False.
            intervals: Asks for confidence intervals.
        """
        return cast(
            types.FitAnswer,
            self._post(
                "/v1/fit",
                {
                    "data": data,
                    "model": model,
                    "lapse": lapse,
                    "seed": seed,
                    "predictions": predictions,
                    "residuals": residuals,
                    "covariance": covariance,
                    "intervals": intervals,
                },
                ("data",),
                NDJSON,
            ),
        )

    def predict(
        self,
        *,
        data: types.Tableaux | Table,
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
        data: types.Tableaux | Table,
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

    def compare(
        self,
        *,
        data: types.Tableaux | Table,
        models: list[types.Compared],
        test_data: types.Tableaux | Table | None = None,
        folds: int | None = None,
        fold_by: str | None = None,
        baseline_by: list[str] | None = None,
        tests: bool | None = None,
        lapse: float | None = None,
        seed: int | None = None,
    ) -> types.CompareAnswer:
        """Compare models and grammars on the same data.

        Fits or scores each rival, and gives information criteria, the perfect model, tests of each pair
        and, on request, scores on held-out data.

        Args:
            data: The tableaux, with frequencies.
            models: The rivals.
            test_data: Other observations, scored but never fitted.
            folds: Asks for cross-validation with this many folds, the same for every model.
            fold_by: What is held out whole: `tokens`, `tableaux`, or the name of a factor such as
                `participant`. Default: 'tokens'.
            baseline_by: Factors that the perfect model reads; by default, those the models do.
            tests: Whether each pair of models is tested. Default: True.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            seed: For folds, restarts and simulation. Default: 1.
        """
        return cast(
            types.CompareAnswer,
            self._post(
                "/v1/compare",
                {
                    "data": data,
                    "models": models,
                    "test_data": test_data,
                    "folds": folds,
                    "fold_by": fold_by,
                    "baseline_by": baseline_by,
                    "tests": tests,
                    "lapse": lapse,
                    "seed": seed,
                },
                ("data", "test_data"),
                NDJSON,
            ),
        )

    def drop(
        self,
        *,
        data: types.Tableaux | Table,
        model: types.Model,
        lapse: float | None = None,
        seed: int | None = None,
    ) -> types.DropAnswer:
        """Test each constraint by leaving it out.

        Refits a model without each of its constraints in turn, and tests each fit against the full
        model.

        Args:
            data: The tableaux, with frequencies.
            model: The framework to fit, and its settings.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            seed: For restarts and simulation. Default: 1.
        """
        return cast(
            types.DropAnswer,
            self._post(
                "/v1/drop",
                {
                    "data": data,
                    "model": model,
                    "lapse": lapse,
                    "seed": seed,
                },
                ("data",),
                NDJSON,
            ),
        )

    def select(
        self,
        *,
        data: types.Tableaux | Table,
        model: types.Model,
        lapse: float | None = None,
        seed: int | None = None,
        direction: Literal["backward", "forward", "both"] | None = None,
        criterion: Literal["aic", "aicc", "bic"] | None = None,
        keep: list[str] | None = None,
    ) -> types.SelectAnswer:
        """Select constraints stepwise.

        Adds or drops one constraint at a time for as long as an information criterion falls. Tests and
        intervals on the same data do not allow for this choice.

        Args:
            data: The tableaux, with frequencies.
            model: The framework to fit, and its settings.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            seed: For restarts and simulation. Default: 1.
            direction: `backward` drops from all, `forward` adds to the fewest, `both` may add back.
                Default: 'backward'.
            criterion: What each step must lower. Default: 'aic'.
            keep: Constraints that every model has. Default: [].
        """
        return cast(
            types.SelectAnswer,
            self._post(
                "/v1/select",
                {
                    "data": data,
                    "model": model,
                    "lapse": lapse,
                    "seed": seed,
                    "direction": direction,
                    "criterion": criterion,
                    "keep": keep,
                },
                ("data",),
                NDJSON,
            ),
        )

    def tune(
        self,
        *,
        data: types.Tableaux | Table,
        model: types.Model,
        lapse: float | None = None,
        seed: int | None = None,
        sigma: list[float] | None = None,
        temperature: list[float] | None = None,
        folds: int | None = None,
        fold_by: str | None = None,
    ) -> types.TuneAnswer:
        """Choose the prior's σ or a temperature by cross-validation.

        Cross-validates a model over a grid, on the same folds, and fits it at the best point.

        Args:
            data: The tableaux, with frequencies.
            model: The framework to fit, and its settings.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            seed: For restarts and simulation. Default: 1.
            sigma: Values for the prior's σ, each for all the parameters.
            temperature: MaxEnt temperatures at which to predict, with the weights as fitted.
            folds: How many folds; the same ones serve every setting. Default: 5.
            fold_by: What is held out whole: `tokens`, `tableaux`, or the name of a factor such as
                `participant`. Default: 'tokens'.
        """
        return cast(
            types.TuneAnswer,
            self._post(
                "/v1/tune",
                {
                    "data": data,
                    "model": model,
                    "lapse": lapse,
                    "seed": seed,
                    "sigma": sigma,
                    "temperature": temperature,
                    "folds": folds,
                    "fold_by": fold_by,
                },
                ("data",),
                NDJSON,
            ),
        )

    def design(
        self,
        *,
        data: types.Tableaux | Table,
        rivals: list[types.Rival] | None = None,
        model: types.Model | None = None,
        observed: types.Tableaux | Table | None = None,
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

    def power(
        self,
        *,
        data: types.Tableaux | Table,
        grammar: types.Grammar,
        participants: list[int],
        trials: int | None = None,
        participant_sd: float | dict[str, float] | None = None,
        models: list[types.NamedModel] | None = None,
        truth: str | None = None,
        model: types.Model | None = None,
        drop: list[str] | None = None,
        criterion: Literal["aic", "aicc", "bic", "likelihood_ratio"] | None = None,
        alpha: float | None = None,
        simulations: int | None = None,
        lapse: float | None = None,
        seed: int | None = None,
    ) -> types.PowerAnswer:
        """How often a planned study would reach the right conclusion.

        Simulates whole studies from a grammar and analyses each one. For each number of participants,
        it gives how often the true model is picked, or a constraint is found to be needed.

        Args:
            data: The items that each participant sees. Their frequencies are not used.
            grammar: The true grammar, from which responses are simulated.
            participants: The numbers of participants to consider.
            trials: Each participant's responses to each item. Default: 1.
            participant_sd: The standard deviation of weights or ranking values between participants.
                One number, or numbers by name with 0 for the rest.
            models: To ask which would be picked.
            truth: Which of `models` is right; by default the one in the grammar's framework.
            model: In place of `models`: to ask whether this model would be found to need `drop`.
            drop: With `model`: the constraints in question, tested together.
            criterion: How a model is picked: by default `aic` for `models`, `likelihood_ratio` for
                `drop`.
            alpha: The level of the test. Default: 0.05.
            simulations: How many studies to simulate for each number of participants. Default: 200.
            lapse: The chance of a random response: by default 0 for MaxEnt alone, otherwise 2e-5.
            seed: For the simulated responses. Default: 1.
        """
        return cast(
            types.PowerAnswer,
            self._post(
                "/v1/power",
                {
                    "data": data,
                    "grammar": grammar,
                    "participants": participants,
                    "trials": trials,
                    "participant_sd": participant_sd,
                    "models": models,
                    "truth": truth,
                    "model": model,
                    "drop": drop,
                    "criterion": criterion,
                    "alpha": alpha,
                    "simulations": simulations,
                    "lapse": lapse,
                    "seed": seed,
                },
                ("data",),
                NDJSON,
            ),
        )

    def import_(
        self,
        *files: Source,
        format: Literal["auto", "otsoft", "csv", "hgr", "xlsx", "xls", "praat", "json"] | None = None,
        sheet: Option | None = None,
        encoding: Option | None = None,
        decimal: Literal["point", "comma"] | None = None,
        input: Option | None = None,
        output: Option | None = None,
        frequency: Option | None = None,
        tableau: Option | None = None,
        outcome: Option | None = None,
        overt: Option | None = None,
        weight: Option | None = None,
        constraints: Option | None = None,
        factors: Option | None = None,
        ignore: Option | None = None,
        violation_sign: Literal["positive", "negative"] | None = None,
        weighting: Literal["tokens", "tableaux"] | None = None,
        prior_format: Literal["maxent_ot", "maxent_grammar_tool"] | None = None,
        item: Option | None = None,
        response: Option | None = None,
        responses: Option | None = None,
    ) -> types.ImportAnswer:
        """Read tableaux from files.

        Reads OTSoft text, CSV, HGR, xlsx, xls, Praat objects or `data` as JSON, telling the format from
        the content. Send one file as the body, or several as a form: tableaux with a PairDistribution,
        a prior or trial logs.

        Args:
            format: The first file's format. `otsoft` takes columns by position. Default: 'auto'.
            sheet: A workbook's sheet, by name or number; by default the first with tableaux.
            encoding: For text that is not UTF-8, marked UTF-16 or windows-1252.
            decimal: Settles what 1,234 means.
            input: The column, by name or letter, with the inputs.
            output: The column, by name or letter, with the candidates.
            frequency: The column, by name or letter, with the frequencies.
            tableau: The column, by name or letter, that tells apart tableaux with the same input.
            outcome: The column, by name or letter, with labels that candidates share across tableaux.
            overt: The column, by name or letter, with the observed form of which each candidate is an
                analysis.
            weight: The column, by name or letter, with each tableau's weight.
            constraints: The only columns that are constraints. Separate them with commas, or give a
                JSON array.
            factors: Columns that label tableaux; with trial logs, the logs' columns. Separate them with
                commas, or give a JSON array.
            ignore: Columns to leave out. Separate them with commas, or give a JSON array.
            violation_sign: By default `negative` if every non-zero cell is.
            weighting: The data's `weighting`.
            prior_format: Whether a prior with no header has σ or σ².
            item: The name of the trial logs' column that has each trial's input.
            response: The name of the trial logs' column that has the output or outcome given.
            responses: What keys or buttons stand for, such as `f=substituted`. Separate them with
                commas, or give a JSON array.
        """
        return cast(
            types.ImportAnswer,
            self._upload(
                "/v1/import",
                files,
                {
                    "format": format,
                    "sheet": sheet,
                    "encoding": encoding,
                    "decimal": decimal,
                    "input": input,
                    "output": output,
                    "frequency": frequency,
                    "tableau": tableau,
                    "outcome": outcome,
                    "overt": overt,
                    "weight": weight,
                    "constraints": constraints,
                    "factors": factors,
                    "ignore": ignore,
                    "violation_sign": violation_sign,
                    "weighting": weighting,
                    "prior_format": prior_format,
                    "item": item,
                    "response": response,
                    "responses": responses,
                },
            ),
        )

    def export(
        self,
        *,
        data: types.Tableaux | Table,
        format: Literal[
            "otsoft", "csv", "xlsx", "praat", "praat_grammar", "praat_distribution", "latex", "html"
        ],
        grammar: types.Grammar | None = None,
        digits: int | None = None,
        standalone: bool | None = None,
        drop_labels: bool | None = None,
        seed: int | None = None,
    ) -> File:
        """Write tableaux to a file.

        Writes tableaux for OTSoft, a spreadsheet or Praat, or sets them in LaTeX or HTML with weights,
        harmonies and rates. What the format cannot hold is refused, never rounded.

        Args:
            data: The tableaux.
            format: `praat` is a Collection of both Praat objects.
            grammar: For Praat's ranking values, or for weights and predictions in LaTeX and HTML.
            digits: Decimals in LaTeX and HTML. Default: 3.
            standalone: A whole LaTeX or HTML document, or only its tables. Default: True.
            drop_labels: Let OTSoft and Praat files lose factors and outcomes. Default: False.
            seed: For simulated predictions. Default: 1.
        """
        return cast(
            File,
            self._post(
                "/v1/export",
                {
                    "data": data,
                    "format": format,
                    "grammar": grammar,
                    "digits": digits,
                    "standalone": standalone,
                    "drop_labels": drop_labels,
                    "seed": seed,
                },
                ("data",),
                ANY,
            ),
        )

    def plot(
        self,
        *,
        kind: Literal["families", "sigmoids", "scatter", "weights", "comparison", "learning", "hasse"],
        data: types.Tableaux | Table | None = None,
        fit: types.PlotFit | None = None,
        comparison: types.PlotComparison | None = None,
        grammars: dict[str, types.Grammar] | None = None,
        outcome: str | None = None,
        x: str | None = None,
        lines: str | None = None,
        levels: dict[str, list[str]] | None = None,
        criterion: Literal["log_likelihood", "aic", "aicc", "bic", "cv_log_likelihood", "test_log_likelihood"]
        | None = None,
        format: Literal["svg", "png", "pdf"] | None = None,
        title: str | None = None,
        width: float | None = None,
        height: float | None = None,
        dpi: int | None = None,
        seed: int | None = None,
    ) -> File:
        """Draw a figure for print.

        Draws rates by two factors (`families`), rates against harmony difference (`sigmoids`), observed
        against predicted rates (`scatter`), `weights` with intervals, a `comparison`, `learning` curves
        or a `hasse` diagram. The answers of `fit` and `compare` go in unchanged.

        Args:
            kind: The plot.
            data: The tableaux, for `families`, `sigmoids` and `scatter`.
            fit: The answer of `fit`, unchanged.
            comparison: The answer of `compare`, unchanged.
            grammars: Grammars, by the titles of their panels.
            outcome: The `outcome` whose rate is plotted; by default the first in the data.
            x: For `families`: the factor along the horizontal axis.
            lines: For `families` and `sigmoids`: the factor with a line for each level.
            levels: The levels to show and their order, by factor.
            criterion: For `comparison`: what to plot; `log_likelihood` by default.
            format: The kind of file. Default: 'svg'.
            title: Set above the plot; none by default.
            width: In inches; by default it suits the contents.
            height: In inches; by default it suits the contents.
            dpi: Pixels to the inch. Default: 300.
            seed: For probabilities that must be simulated. Default: 1.
        """
        return cast(
            File,
            self._post(
                "/v1/plot",
                {
                    "kind": kind,
                    "data": data,
                    "fit": fit,
                    "comparison": comparison,
                    "grammars": grammars,
                    "outcome": outcome,
                    "x": x,
                    "lines": lines,
                    "levels": levels,
                    "criterion": criterion,
                    "format": format,
                    "title": title,
                    "width": width,
                    "height": height,
                    "dpi": dpi,
                    "seed": seed,
                },
                ("data",),
                ANY,
            ),
        )

    def limits(self) -> types.Limits:
        """What this server admits."""
        return cast(types.Limits, self._get("/v1/limits"))

    def health(self) -> types.Health:
        """Whether the server is ready."""
        return cast(types.Health, self._get("/healthz"))
