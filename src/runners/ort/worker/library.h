// ONNX Runtime's table of functions, loaded at run time.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "runners/ort/worker/api.h"

namespace rwfuzz::ort {

struct Failure : std::runtime_error {
  Failure(const char* message, int its_code)
      : std::runtime_error(*message != '\0' ? message : "failed"), code(its_code) {}
  int code;
};

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

class Library {
 public:
  // Throws std::runtime_error if `file` is no ONNX Runtime.
  explicit Library(const std::string& file);

  const std::string& version() const { return version_; }
  bool has_optionals() const { return has_optionals_; }

  template <typename Signature>
  Signature* Function(api::Slot<Signature> slot) const {
    return reinterpret_cast<Signature*>(table_[slot.place]);
  }
  // Throws a Failure if the call fails.
  template <typename Signature, typename... Arguments>
  void Call(api::Slot<Signature> slot, Arguments... arguments) const {
    Check(Function(slot)(arguments...));
  }

 private:
  void Check(api::Status* status) const;

  api::Table table_ = nullptr;
  std::string version_;
  bool has_optionals_ = false;
};

}  // namespace rwfuzz::ort
