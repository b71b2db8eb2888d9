#pragma once

#include "absl/strings/string_view.h"

namespace rwfuzz {

// A data file compiled into the program by cmake/Embed.cmake, so that a fuzzer runs anywhere.
struct EmbeddedFile {
  absl::string_view name;
  absl::string_view contents;
};

}  // namespace rwfuzz
