"""Our schemas and fields as JSON Schema, through apispec."""

from inspect import cleandoc
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import fields, validate

from harmonium.api.data import DataField
from harmonium.api.data_schema import DataSchema, RowsSchema
from harmonium.api.fields import Either, Json, Names, Tagged, instance

_OBJECT_SIZES = {"minLength": "minProperties", "maxLength": "maxProperties"}


class _Converter(OpenAPIConverter):
    def schema2jsonschema(self, schema: Any) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        return {"description": cleandoc(resolve_schema_cls(schema).__doc__ or "")} | described

    def field2property(self, field: fields.Field[Any]) -> Json:
        described = super().field2property(field)
        if isinstance(field, Names):
            described["uniqueItems"] = True
        if isinstance(field, fields.Dict):
            described = {_OBJECT_SIZES.get(key, key): value for key, value in described.items()}
        for limits in field.validators:
            if isinstance(limits, validate.Range):
                if not limits.min_inclusive:
                    described["exclusiveMinimum"] = described.pop("minimum")
                if not limits.max_inclusive:
                    described["exclusiveMaximum"] = described.pop("maximum")
        if options := self._options(field):
            options += [{"type": "null"}] * field.allow_none
            described |= options[0] if len(options) == 1 else {"anyOf": options}
        return {key: value for key, value in described.items() if not (key.startswith("minP") and not value)}

    def _options(self, field: fields.Field[Any]) -> list[Json]:
        """The forms that a value may take, for the fields that apispec does not know."""
        if isinstance(field, Either):
            return [self.field2property(option) for option in field.options.values()]
        if isinstance(field, Tagged):
            return [self._named(field.union_name, self._union(field))]
        if isinstance(field, DataField):
            rows = self.field2property(instance(RowsSchema).fields["rows"])
            forms = [self._reference(DataSchema), rows, self._reference(RowsSchema)]
            return [
                self._named("Tableaux", {"description": "Tableaux, nested or as flat rows.", "anyOf": forms})
            ]
        return []

    def _union(self, field: Tagged) -> Json:
        options = [self._reference(schema) for schema in dict.fromkeys(field.options.values())]
        # A discriminator needs its member to be present, and one with a default may be left out.
        if field.default_tag is not None:
            return {
                "description": f"Chosen by `{field.tag}`, `{field.default_tag}` by default.",
                "anyOf": options,
            }
        mapping = {tag: self._reference(schema)["$ref"] for tag, schema in field.options.items()}
        return {
            "description": f"Chosen by `{field.tag}`.",
            "oneOf": options,
            "discriminator": {"propertyName": field.tag, "mapping": mapping},
        }

    def _named(self, name: str, union: Json) -> Json:
        """A reference to the union, or the union itself if another has its name."""
        known = self.spec.components.schemas.setdefault(name, union)
        return self.spec.components.get_ref("schema", name) if known == union else union

    def _reference(self, schema: Any) -> Json:
        reference: Json = self.resolve_nested_schema(schema)  # type: ignore[no-untyped-call]
        return reference


class SchemaPlugin(MarshmallowPlugin):
    """Turns each schema class in a path into a reference to a named component."""

    Converter = _Converter
