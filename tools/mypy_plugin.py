"""Teaches mypy the arguments of `Value.but`: the value's own fields, each of them optional.

Without it, `character.but(mony=3)` would pass, since the method takes any keyword.
"""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import FunctionLike, Instance, Type, TypeVarType, get_proper_type


def _fields(value: Instance) -> dict[str, Type]:
    fields = {}
    for base in reversed(value.type.mro):
        for attribute in base.metadata.get("dataclass", {}).get("attributes", ()):
            owner = value.type.get_containing_type_info(attribute["name"])
            field = owner.names[attribute["name"]].node
            if isinstance(field, Var) and field.type:
                inherited = map_instance_to_supertype(value, owner)
                fields[attribute["name"]] = expand_type_by_instance(field.type, inherited)
    return fields


def _signature_of_but(context: MethodSigContext) -> FunctionLike:
    value = get_proper_type(context.type)
    if isinstance(value, TypeVarType):
        value = get_proper_type(value.upper_bound)
    if not isinstance(value, Instance):
        return context.default_signature
    fields = _fields(value)
    return context.default_signature.copy_modified(
        arg_names=list(fields),
        arg_types=list(fields.values()),
        arg_kinds=[ARG_NAMED_OPT] * len(fields),
    )


class ValuePlugin(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _signature_of_but if fullname.endswith(".but") else None


def plugin(version: str) -> type[Plugin]:
    return ValuePlugin
