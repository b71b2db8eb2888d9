"""Runs ONNX's own checker, with strict shape inference, on each model in a folder."""

import pathlib
import sys

import onnx

files = sorted(pathlib.Path(sys.argv[1]).glob("*.onnx"))
for file in files:
    try:
        onnx.checker.check_model(file, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        sys.exit(f"{error}\n{onnx.printer.to_text(onnx.load(file))}")
print(len(files), "valid")
