#pragma once

#include <string>

#include "nlohmann/json.hpp"

namespace rwfuzz {

using Json = nlohmann::ordered_json;

// Names in a model need not be UTF-8, so bad bytes are replaced. One line if `indent` is negative.
inline std::string Dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace rwfuzz
