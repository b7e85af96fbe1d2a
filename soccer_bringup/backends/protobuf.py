"""Protobuf messages that are built at run time, since protoc's code is tied to a range of protobuf's versions."""

from typing import Any

# A schema gives each field's number and type, by message. A type in a list repeats. Every field is optional.
Schema = dict[str, dict[str, tuple[int, Any]]]


def message_classes(package: str, schema: Schema) -> dict[str, Any]:
    """Each message's class, by name."""
    from google.protobuf import descriptor_pb2, message_factory

    file = descriptor_pb2.FileDescriptorProto(name=f"{package}.proto", package=package)
    for name, fields in schema.items():
        message = file.message_type.add(name=name)
        for key, (number, kind) in fields.items():
            field = message.field.add(name=key, number=number)
            field.label, kind = (
                (field.LABEL_REPEATED, *kind) if isinstance(kind, list) else (field.LABEL_OPTIONAL, kind)
            )
            if kind in schema:
                field.type, field.type_name = field.TYPE_MESSAGE, f".{package}.{kind}"
            else:
                field.type = getattr(field, f"TYPE_{kind.upper()}")
    classes = message_factory.GetMessages([file])
    return {name: classes[f"{package}.{name}"] for name in schema}


def parsed(kind: Any, data: bytes) -> Any:
    """The message of that class, or None if the bytes are not one."""
    from google.protobuf.message import DecodeError

    try:
        return kind.FromString(data)
    except DecodeError:
        return None
