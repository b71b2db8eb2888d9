#pragma once

#include <memory>
#include <string>

namespace rwfuzz {

// Bytes that are never copied, since a program may have hundreds of megabytes.
class SharedBytes {
 public:
  SharedBytes(std::string bytes = "")
      : bytes_(std::make_shared<const std::string>(std::move(bytes))) {}
  // Not null.
  SharedBytes(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {}

  const std::string& operator*() const { return *bytes_; }
  const std::string* operator->() const { return bytes_.get(); }

 private:
  std::shared_ptr<const std::string> bytes_;
};

}  // namespace rwfuzz
