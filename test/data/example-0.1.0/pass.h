#pragma once

#include "onnx/onnx_pb.h"

// Makes a Transpose of a Transpose read the first one's input.
void MergeTransposes(onnx::ModelProto& model);
