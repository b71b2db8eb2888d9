"""Has ONNX write its test models in each text form, and judges what rwfuzz made of those.

write FOLDER MODEL...  NAME.onnx, NAME.onnxtxt, NAME.textproto and NAME.json, also for each MODEL
compare FOLDER         NAME.FORM.parsed, a serialized model, and NAME.printed, with NAME.onnx
"""

import math
import pathlib
import sys
import warnings

import onnx
from onnx import TensorProto

FORMS = ("onnxtxt", "textproto", "json")
PRINTED_IF_RAW = {TensorProto.INT32, TensorProto.INT64, TensorProto.FLOAT, TensorProto.DOUBLE}
PRINTED_IF_TYPED = PRINTED_IF_RAW | {
    getattr(TensorProto, name)
    for name in ("INT8", "INT16", "UINT8", "UINT16", "UINT32", "UINT64", "BOOL", "STRING")
}


def messages(message):
    yield message
    for field, value in message.ListFields():
        if field.message_type is not None:
            for inner in value if field.is_repeated else [value]:
                yield from messages(inner)


def leave_values_out(tensor):
    bare = TensorProto(name=tensor.name, dims=tensor.dims, data_type=tensor.data_type)
    bare.data_location = TensorProto.EXTERNAL
    bare.external_data.add(key="location", value="#values-left-out-of-the-text")
    tensor.CopyFrom(bare)


def in_syntax(model, by_onnx):
    """What is left of a model after ONNX's printer, or after rwfuzz's."""
    model = onnx.load_from_string(model.SerializeToString())
    for part in messages(model):
        kind = part.DESCRIPTOR.name
        if kind == "TensorProto":
            printed = PRINTED_IF_RAW if part.HasField("raw_data") else PRINTED_IF_TYPED
            size = math.prod(part.dims)
            if size > 0 and part.data_type not in printed if by_onnx else size > 4096:
                leave_values_out(part)
            elif part.HasField("raw_data"):
                values = onnx.numpy_helper.to_array(part)
                part.CopyFrom(onnx.helper.make_tensor(part.name, part.data_type, part.dims, values))
        if kind == "AttributeProto" and part.HasField("t") and not by_onnx:
            part.t.ClearField("name")
        if kind == "FunctionProto" and by_onnx:
            for name in ("doc_string", "attribute_proto", "value_info"):
                part.ClearField(name)
        for field, value in part.ListFields():
            remark = field.name in ("doc_string", "denotation", "metadata_props")
            if (remark and kind not in ("ModelProto", "FunctionProto")) or value in ("", 0):
                # A dimension of 0 is not an unknown one.
                if field.containing_oneof is None:
                    part.ClearField(field.name)
            elif by_onnx and field.type in (field.TYPE_FLOAT, field.TYPE_DOUBLE):
                if field.is_repeated:
                    value[:] = [float(f"{number:g}") for number in value]
                else:
                    setattr(part, field.name, float(f"{value:g}"))
        # ONNX's parser also keeps the integer that a float was spelled as.
        if kind == "AttributeProto" and part.type == part.FLOAT:
            part.ClearField("i")
    return str(model)


def write(folder, extras):
    data = pathlib.Path(onnx.__file__).parent / "backend/test/data"
    for file in sorted(data.rglob("*.onnx")) + [pathlib.Path(extra) for extra in extras]:
        model = onnx.load(file)
        name = file.parent.name if file.stem == "model" else file.stem
        for form in ("onnx", *FORMS):
            onnx.save(model, folder / f"{name}.{form}")


def compare(folder):
    files = sorted(folder.glob("*.onnx"))
    for file in files:
        model = onnx.load(file)
        parsed = {
            form: onnx.load(file.with_suffix(f".{form}.parsed"), "protobuf", False)
            for form in FORMS
        }
        printed = onnx.parser.parse_model(file.with_suffix(".printed").read_text("utf-8"))
        same = {
            "onnxtxt": in_syntax(parsed["onnxtxt"], True) == in_syntax(model, True),
            "textproto": str(parsed["textproto"]) == str(model),
            "json": str(parsed["json"]) == str(model),
            "printed": in_syntax(printed, False) == in_syntax(model, False),
        }
        for form, equal in same.items():
            if not equal:
                print(file.stem, "differs as", form)
    print(len(files), "compared")


warnings.filterwarnings("ignore", "The onnxtxt format is experimental")
if sys.argv[1] == "write":
    write(pathlib.Path(sys.argv[2]), sys.argv[3:])
else:
    compare(pathlib.Path(sys.argv[2]))
