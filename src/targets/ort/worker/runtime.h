// ONNX Runtime behind its C API, loaded at run time.
#pragma once

#include <string>
#include <vector>

#include "targets/ort/protocol.h"

struct OrtApi;
struct OrtEnv;
struct OrtMemoryInfo;
struct OrtSession;

namespace rwfuzz::ort {

class Runtime {
 public:
  // Throws std::runtime_error if `library` is no ONNX Runtime.
  explicit Runtime(const std::string& library);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime() = default;

  const std::string& version() const { return version_; }
  // The graph transformers that have run so far, in order. Versions before 1.17 do not say.
  const std::vector<std::string>& transformers() const { return transformers_; }

  Reply Answer(Request request);

 private:
  void LoadAndRun(Request& request, Reply& reply);
  std::vector<RawTensor> Run(OrtSession* session, std::vector<RawTensor>& inputs) const;
  void OnLog(const char* message);

  const OrtApi* api_ = nullptr;
  OrtEnv* env_ = nullptr;
  OrtMemoryInfo* memory_ = nullptr;
  int optimized_model_file_ = -1;
  std::string version_;
  std::vector<std::string> transformers_;
  bool knows_transformers_ = false;
  std::vector<std::string> fired_;
};

}  // namespace rwfuzz::ort
