// ONNX Runtime behind its C API, loaded at run time.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runners/ort/worker/api.h"
#include "runners/worker/message.h"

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

  // The messages are those of jobs.h.
  Message Answer(const Message& request);

 private:
  template <typename T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  template <typename Signature>
  Signature* Function(api::Slot<Signature> slot) const {
    return reinterpret_cast<Signature*>(table_[slot.place]);
  }
  // Throws if the call fails.
  template <typename Signature, typename... Arguments>
  void Call(api::Slot<Signature> slot, Arguments... arguments) const {
    Check(Function(slot)(arguments...));
  }
  void Check(api::Status* status) const;

  Owned<api::Session> Load(const Message& request) const;
  Message Run(api::Session* session, const Message& inputs,
              const std::vector<std::string>& names) const;
  Message Download(api::Value* value) const;
  void OnLog(const char* message);

  api::Table table_ = nullptr;
  api::Environment* environment_ = nullptr;
  api::MemoryInfo* memory_ = nullptr;
  int optimized_model_file_ = -1;
  std::string version_;
  std::vector<std::string> transformers_;
  bool knows_transformers_ = false;
  std::vector<std::string> acted_;
};

}  // namespace rwfuzz::ort
