#pragma once

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

namespace rwfuzz {

// Reads a versioned JSON file with `convert`, which may let the library throw on a missing field.
template <typename T, typename Convert>
absl::StatusOr<T> ReadStoredJson(const Path& file, int newest_format, Convert convert) {
  RWFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(file));
  try {
    const Json json = Json::parse(text, nullptr, true, /*ignore_comments=*/true);
    if (const int format = json.at("format"); format < 1 || format > newest_format) {
      return Invalid(file.string(), ": format ", format, " needs a newer rwfuzz");
    }
    absl::StatusOr<T> value = convert(json);
    RWFUZZ_RETURN_IF_ERROR(Within(file.string(), value.status()));
    return value;
  } catch (const Json::exception& error) {
    const absl::string_view message = error.what();
    return Invalid(file.string(), ": ", OneLine(message.substr(message.find(']') + 1)));
  }
}

}  // namespace rwfuzz
