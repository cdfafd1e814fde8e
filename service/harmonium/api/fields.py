"""Strict marshmallow building blocks, whose messages say what to do."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

import marshmallow
from marshmallow import ValidationError, fields, validate

from harmonium.names import quoted, repeated, suggestion
from harmonium.tableaux import LARGEST_NUMBER, MOST_CONSTRAINTS

Json = dict[str, Any]

# R and JavaScript hold larger integers inexactly, or not at all.
LARGEST_SEED = 2**31 - 1

fields.Field.default_error_messages.update(
    required="This field is required.", null="null is not allowed here. Give a value, or leave the field out."
)


class Schema(marshmallow.Schema):
    """Refuses unknown fields, naming the nearest known ones. Its docstring describes it in the spec."""

    error_messages: ClassVar = {"type": "Give an object, in braces."}  # type: ignore[misc]

    def handle_error(self, error: ValidationError, data: Any, *, many: bool, **kwargs: Any) -> None:
        if not isinstance(data, Mapping) or not isinstance(error.messages, dict):
            return
        known = [field.data_key or name for name, field in self.load_fields.items()]
        for key in [key for key in data if key not in known][:20]:
            error.messages[key] = [f"There is no field {quoted([key])}. {suggestion(key, known)}"]


@cache
def instance(schema: type[Schema]) -> Schema:
    """The shared instance of a schema: making one costs more than a small request does."""
    return schema()


def doc(description: str, **more: Any) -> Json:
    """A field's metadata for the spec."""
    return {"description": description, **more}


class Number(fields.Float):
    """A JSON number of moderate size; never a string or a boolean."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> float:
        if type(value) not in (int, float):
            raise ValidationError("Give a number, without quotes.")
        if not abs(value) <= LARGEST_NUMBER:
            raise ValidationError(
                f"Give a finite number between ±{LARGEST_NUMBER:g}; NaN and infinity are not allowed."
            )
        return float(value)


class Integer(fields.Integer):
    """A whole JSON number; 3.0 is 3, as R writes it."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> int:
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(value)
        raise ValidationError("Give a whole number, without quotes.")


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Give true or false, without quotes.")
        return value


class Text(fields.String):
    default_error_messages: ClassVar = {"invalid": "Give a string, in quotes."}  # type: ignore[misc]


class Items(fields.List[Any]):
    default_error_messages: ClassVar = {  # type: ignore[misc]
        "invalid": "Give a list, in square brackets, even for one item (in R, wrap it in I())."
    }


class Names(Items):
    """Distinct names, loaded as a tuple."""

    def __init__(self, most: int = MOST_CONSTRAINTS, least: int = 0, **kwargs: Any) -> None:
        super().__init__(Text(), validate=length(least, most), **kwargs)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        names: Any = tuple(super()._deserialize(value, attr, data, **kwargs))
        _refuse_repeats(names)
        return names


class ByName(fields.Dict):
    """An object from users' names to values of one kind."""

    def __init__(self, values: fields.Field[Any], most: int = MOST_CONSTRAINTS, **kwargs: Any) -> None:
        super().__init__(keys=Text(), values=values, validate=length(0, most), **kwargs)
        self.values = values

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Json:
        if not isinstance(value, dict):
            raise ValidationError("Give an object from names to values.")
        _refuse_repeats(list(value))
        loaded, errors = {}, {}
        for name, item in value.items():
            try:
                loaded[name] = self.values.deserialize(item)
            except ValidationError as error:
                errors[name] = error.messages
        if errors:
            raise ValidationError(errors)
        return loaded

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:
        return value  # always plain values, which marshmallow would copy one at a time


class Either(fields.Field[Any]):
    """One of several fields, chosen by the value's JSON type; the first words a mismatch."""

    def __init__(self, options: Mapping[type, fields.Field[Any]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.options = options

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        kind = float if type(value) is int else type(value)
        return self.options.get(kind, next(iter(self.options.values()))).deserialize(value)


class Tagged(fields.Field[Any]):
    """One of several schemas, chosen by the member `tag`. `name` is the union's name in the spec."""

    def __init__(
        self,
        name: str,
        tag: str,
        options: Mapping[str, type[Schema]],
        default_tag: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.union_name, self.tag, self.options, self.default_tag = name, tag, options, default_tag

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError(f"Give an object with a `{self.tag}`: one of {quoted(self.options)}.")
        chosen = value.get(self.tag, self.default_tag)
        if not isinstance(chosen, str):
            raise ValidationError({self.tag: [f"Give one of {quoted(self.options)}."]})
        if chosen not in self.options:
            hint = suggestion(chosen, self.options)
            raise ValidationError({self.tag: [f"{quoted([chosen])} is not available here. {hint}"]})
        return instance(self.options[chosen]).load(value)

    def _serialize(self, value: Any, attr: Any, obj: Any, **kwargs: Any) -> Any:
        return None if value is None else instance(self.options[getattr(value, self.tag)]).dump(value)


def choice(*options: str, **kwargs: Any) -> Text:
    """One of some words. Unless it is required or has a default, the first is the default."""
    if not kwargs.keys() & {"required", "load_default"}:
        kwargs["load_default"] = options[0]
    return Text(validate=validate.OneOf(options, error="Use one of: {choices}."), **kwargs)


def between(least: float, most: float = LARGEST_NUMBER) -> validate.Range:
    return validate.Range(least, most, error=f"Give a number from {least:,.12g} to {most:,.12g}.")


def positive() -> validate.Range:
    """For a scale, such as a standard deviation, that is divided by."""
    return validate.Range(1e-9, error="Give a positive number, at least 1e-9.")


def length(least: int, most: int) -> validate.Length:
    return validate.Length(least, most, error=f"Give from {least} to {most:,} items.")


def _refuse_repeats(names: Sequence[str]) -> None:
    if (name := repeated(names)) is not None:
        raise ValidationError(f"{quoted([name])} comes twice. Give each name once.")
