#include "runners/ort/worker/library.h"

#include <dlfcn.h>

namespace rwfuzz::ort {

Library::Library(const std::string& file) {
  void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  const auto entry = reinterpret_cast<const api::Entry* (*)()>(dlsym(handle, "OrtGetApiBase"));
  if (entry != nullptr) table_ = entry()->table_of_version(api::kVersion);
  if (table_ == nullptr) throw std::runtime_error(file + ": not an ONNX Runtime library");
  version_ = entry()->version_text();
  has_optionals_ = entry()->table_of_version(api::kVersionWithOptionals) != nullptr;
}

void Library::Check(api::Status* status) const {
  if (status == nullptr) return;
  const Owned<api::Status> owner(status, Function(api::kReleaseStatus));
  throw Failure(Function(api::kErrorMessage)(status), Function(api::kErrorCode)(status));
}

}  // namespace rwfuzz::ort
