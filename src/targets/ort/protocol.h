// What rwfuzz and the ONNX Runtime worker say to each other. Standard library only.
#pragma once

#include <string>
#include <vector>

#include "targets/worker/wire.h"

namespace rwfuzz::ort {

struct RawTensor {
  std::string name;
  int64_t type = 0;  // ONNX's code, or 0 for what is no tensor of numbers.
  std::vector<int64_t> shape;
  std::string bytes;
};

struct Request {
  std::string model;
  bool optimize = true;
  std::string disabled;  // Optimizers, separated by semicolons.
  bool wants_optimized_model = false;
  std::vector<std::vector<RawTensor>> input_sets;
};

struct RunResult {
  std::string error;
  std::vector<RawTensor> outputs;
};

struct Reply {
  std::string load_error;
  bool lacks_kernel = false;
  std::vector<std::string> fired;
  std::string optimized_model;
  std::vector<RunResult> runs;  // One for each input set, if the model loaded.
  double seconds = 0;
};

Message Encode(Request request);
Request DecodeRequest(Message message);
Message Encode(Reply reply);
Reply DecodeReply(Message message);

}  // namespace rwfuzz::ort
