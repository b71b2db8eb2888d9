"""Prints what ONNX says of each named operator in each opset from 7 on, as JSON."""

import json
import sys

import onnx


def describe(schema, opset):
    return {
        "name": schema.name,
        "opset": opset,
        "operands": [
            {"types": sorted(operand.types), "optional": operand.option.name == "Optional"}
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
            if onnx.defs.has(name, opset)
        ]
    )
)
