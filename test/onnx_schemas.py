"""Prints what ONNX says of each named operator in each opset from 7 on, as JSON."""

import json
import re
import sys

import onnx


def tensor_types(operand):
    """Also those inside a sequence or an optional."""
    return sorted(set(re.findall(r"tensor\(\w+\)", " ".join(operand.types))))


def describe(schema, opset):
    return {
        "name": schema.name,
        "opset": opset,
        "operands": [
            {"types": tensor_types(operand), "optional": operand.option.name == "Optional"}
            for operand in schema.inputs
        ],
        "attributes": {
            name: {"type": attribute.type.name, "required": attribute.required}
            for name, attribute in schema.attributes.items()
        },
    }


print(
    json.dumps(
        [
            describe(onnx.defs.get_schema(name, opset), opset)
            for name in sys.argv[1:]
            for opset in range(7, onnx.defs.onnx_opset_version() + 1)
            if onnx.defs.has(name, opset) and not onnx.defs.get_schema(name, opset).deprecated
        ]
    )
)
