// ONNX Runtime behind its C API, loaded at run time.
#pragma once

#include <string>
#include <vector>

#include "runners/ort/worker/library.h"
#include "runners/worker/message.h"

namespace rwfuzz::ort {

class Runtime {
 public:
  // Throws std::runtime_error if `library` is no ONNX Runtime.
  explicit Runtime(const std::string& library);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime() = default;

  const std::string& version() const { return library_.version(); }
  // The graph transformers that have run so far, in order. Versions before 1.17 do not say.
  const std::vector<std::string>& transformers() const { return transformers_; }

  // The messages are those of jobs.h.
  Message Answer(const Message& request);

 private:
  Owned<api::Session> Load(const Message& request) const;
  Message Run(api::Session* session, const Message& inputs,
              const std::vector<std::string>& names) const;

  void OnLog(const char* message);

  const Library library_;
  api::Environment* environment_ = nullptr;

  int optimized_model_file_ = -1;

  std::vector<std::string> transformers_;
  bool knows_transformers_ = false;
  std::vector<std::string> acted_;
};

}  // namespace rwfuzz::ort
