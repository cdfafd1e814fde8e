"""The server's settings, from flags and the environment."""

import argparse
import ipaddress
import math
import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import psutil

PREFIX = "HARMONIUM_"
MEGABYTE = 2**20

_SWITCH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def _number(kind: type, least: float, most: float = math.inf) -> Callable[[str], Any]:
    wanted = f"{'a whole' if kind is int else 'a'} number"
    wanted += f" of at least {least}" if most == math.inf else f" from {least} to {most}"

    def parse(text: str) -> Any:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most or value == math.inf:
            raise ValueError(f"give {wanted}, not {text!r}")
        return value

    return parse


def _switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise ValueError(f"give true or false, not {text!r}")
    return _SWITCH[text.lower()]


def _one_of(*options: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in options:
            raise ValueError(f"give one of {', '.join(options)}, not {text!r}")
        return text

    return parse


def _tokens(text: str) -> tuple[str, ...]:
    tokens = tuple(token.strip() for token in text.split(","))
    if not all(re.fullmatch(r"[\w.~+/=-]{16,}", token, re.ASCII) for token in tokens):
        raise ValueError(
            "give tokens of 16 or more letters and digits, with commas between them; "
            "`openssl rand -hex 24` makes one"
        )
    return tokens


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.strip().removesuffix("/").lower() for origin in text.split(","))
    for origin in origins:
        if not re.fullmatch(r"\*|null|https?://[a-z0-9._:\[\]-]+", origin):
            raise ValueError(f"give an origin with no path, such as https://lab.example.org, not {origin!r}")
    # Browsers leave out the default port.
    return tuple(re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", origin) for origin in origins)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _setting(default: Any, parse: Callable[[str], Any], meaning: str) -> Any:
    # Tokens stay out of reprs, and out of flags, which every user of a machine can read.
    return field(default=default, repr=parse is not _tokens, metadata={"parse": parse, "help": meaning})


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = _setting("127.0.0.1", str, "the address to listen on")
    port: int = _setting(8000, _number(int, 0, 65535), "the port to listen on")
    tokens: tuple[str, ...] = _setting((), _tokens, "tokens for every operation")
    trial_tokens: tuple[str, ...] = _setting((), _tokens, "tokens for cheap per-trial requests only")
    allow_anonymous: bool = _setting(False, _switch, "serve other machines without tokens")
    cors_origin: tuple[str, ...] = _setting((), _origins, "a web origin to allow besides localhost")
    proxies: int = _setting(0, _number(int, 0, 10), "how many proxies in front add to X-Forwarded-For")
    trial_rate: float = _setting(50.0, _number(float, 0.01), "requests a second per trial token and address")
    workers: int = _setting(min(_cores(), 8), _number(int, 1, 256), "how many long requests run at once")
    queue: int = _setting(64, _number(int, 0, 1000), "how many more may wait")
    deadline: float = _setting(3600.0, _number(float, 0.1), "seconds after which a request is stopped")
    max_work: float = _setting(36000.0, _number(float, 0.001), "the most estimated work, in core seconds")
    max_bytes: int = _setting(256 * MEGABYTE, _number(int, 1), "the largest body")
    max_cells: int = _setting(100_000_000, _number(int, 1), "the most candidates times constraints")
    max_depth: int = _setting(32, _number(int, 12, 500), "the deepest nesting of JSON")
    worker_memory: int = _setting(
        psutil.virtual_memory().total // 2 // MEGABYTE, _number(int, 512), "megabytes per worker, on Linux"
    )
    read_timeout: float = _setting(30.0, _number(float, 1), "seconds that a caller may stall")
    drain: float = _setting(25.0, _number(float, 0), "seconds that requests get to finish after SIGTERM")
    niceness: int = _setting(10, _number(int, 0, 19), "how far long work yields the processor")
    warm_up: bool = _setting(True, _switch, "load compiled code and plotting in the background")
    log_level: str = _setting("info", _one_of("info", "warning", "error"), "info logs every request")
    server: str = _setting(
        "waitress" if sys.platform == "win32" else "gunicorn",
        _one_of("gunicorn", "waitress"),
        "the HTTP server",
    )

    def __post_init__(self) -> None:
        if set(self.tokens) & set(self.trial_tokens):
            raise ValueError(f"a token is in both {PREFIX}TOKENS and {PREFIX}TRIAL_TOKENS; keep it in one")
        exposed = self.proxies or not is_loopback(self.host)
        if exposed and not (self.tokens or self.trial_tokens or self.allow_anonymous):
            raise ValueError(
                f"other machines could reach this server; set {PREFIX}TOKENS, "
                "or pass --allow-anonymous to let anyone use it"
            )


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def add_flags(parser: argparse.ArgumentParser) -> None:
    for setting in fields(Settings):
        meaning = setting.metadata["help"]
        if setting.metadata["parse"] is _switch:
            parser.add_argument(_flag(setting.name), action=argparse.BooleanOptionalAction, help=meaning)
        elif setting.metadata["parse"] is _origins:
            parser.add_argument(_flag(setting.name), action="append", metavar="ORIGIN", help=meaning)
        elif setting.repr:
            parser.add_argument(_flag(setting.name), metavar="_", help=f"{meaning} ({setting.default})")
    parser.epilog = (
        f"Each flag can be set in the environment: --max-bytes is {PREFIX}MAX_BYTES. "
        f"Tokens are set only there, in {PREFIX}TOKENS and {PREFIX}TRIAL_TOKENS."
    )


def read(flags: Mapping[str, Any], environment: Mapping[str, str]) -> Settings:
    """Flags, or else the environment, or else the defaults. A `ValueError` names what is wrong."""
    values = {}
    for setting in fields(Settings):
        source, given = _flag(setting.name), flags.get(setting.name)
        if given is None:
            source = PREFIX + setting.name.upper()
            given = environment.get(source) or None
        if given is not None:
            try:
                text = ",".join(given) if isinstance(given, list) else str(given)
                values[setting.name] = setting.metadata["parse"](text)
            except ValueError as error:
                raise ValueError(f"{source}: {error}") from None
    return Settings(**values)


def strays(environment: Mapping[str, str]) -> list[str]:
    """Variables that look like settings and are not."""
    known = {PREFIX + setting.name.upper() for setting in fields(Settings)}
    return sorted(name for name in environment if name.startswith(PREFIX) and name not in known)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
