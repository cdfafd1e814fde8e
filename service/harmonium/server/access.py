"""Who is calling, and what they may ask for."""

import hashlib
from dataclasses import dataclass, replace
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from harmonium.api.problems import Problem
from harmonium.server import cors
from harmonium.server.buckets import Buckets
from harmonium.server.refusals import Later
from harmonium.server.settings import MEGABYTE, Settings

# What a trial token admits, since anyone who opens the experiment can read it.
TRIAL_BYTES = 2 * MEGABYTE
TRIAL_WORK = 1.0
TRIAL_DEADLINE = 15.0
# A rate limit allows this many seconds' worth of requests at once.
_BURST = 4


@dataclass(frozen=True)
class Grant:
    """What a token admits."""

    label: str  # names the token in logs
    max_bytes: int
    max_work: float
    deadline: float
    rate: float | None = None
    trial_only: bool = False


class Caller(NamedTuple):
    """The unit of fairness and of rate limits. Participants share a token, so the address counts too."""

    label: str
    address: str


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        full = Grant("anonymous", settings.max_bytes, settings.max_work, settings.deadline)
        trial = Grant(
            "trial",
            min(settings.max_bytes, TRIAL_BYTES),
            min(settings.max_work, TRIAL_WORK),
            min(settings.deadline, TRIAL_DEADLINE),
            settings.trial_rate,
            trial_only=True,
        )
        kinds = (("token", full, settings.tokens), ("trial", trial, settings.trial_tokens))
        self._grants = {
            _digest(token): replace(grant, label=f"{kind}-{number}")
            for kind, grant, tokens in kinds
            for number, token in enumerate(tokens, 1)
        }
        self._anonymous = None if self._grants else full
        self._requests = Buckets(settings.trial_rate, settings.trial_rate * _BURST)

    def admit(self, environ: WSGIEnvironment, *, per_trial: bool) -> tuple[Caller, Grant]:
        # A browser hides the answer from a foreign page, but sends a plain POST without asking first.
        if self._anonymous and cors.is_foreign(self._settings, environ):
            raise Problem.plain(403, "Pages from this origin are not allowed. Add it with --cors-origin.")
        grant = self._anonymous or self._grant(environ.get("HTTP_AUTHORIZATION", ""))
        caller = Caller(grant.label, environ.get("REMOTE_ADDR", ""))
        environ["harmonium.caller"] = grant.label
        if grant.trial_only:
            if not per_trial:
                raise Problem.plain(403, "This token is for per-trial operations only. Use a full token.")
            if wait := self._requests.wait(caller):
                raise Later(429, f"This token allows {grant.rate:g} requests a second. Slow down.", wait)
            self._requests.spend(caller, 1)
        return caller, grant

    def _grant(self, authorization: str) -> Grant:
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer":
            raise Problem.plain(401, "This server needs a token. Send `Authorization: Bearer <token>`.")
        grant = self._grants.get(_digest(token.strip()))
        if grant is None:
            raise Problem.plain(401, "The token is not one of this server's. Ask whoever runs it for one.")
        return grant


def _digest(token: str) -> bytes:
    """Looking up digests takes a time that says nothing of the tokens."""
    return hashlib.sha256(token.encode()).digest()
