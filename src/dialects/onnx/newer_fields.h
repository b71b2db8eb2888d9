// The fields that ONNX has gained since 1.12. The installed classes may not know them, so they are
// reached by number.
#pragma once

#include <string>
#include <vector>

#include "google/protobuf/message.h"

namespace rwfuzz::onnx_dialect {

struct NewerField {
  const char* message;
  const char* name;
  int number;
  // The message of which it holds a list. Null if it holds one string.
  const char* element;
};

inline constexpr NewerField kNodeOverload = {"NodeProto", "overload", 8, nullptr};
inline constexpr NewerField kFunctionDefaults = {"FunctionProto", "attribute_proto", 11,
                                                 "AttributeProto"};
inline constexpr NewerField kFunctionValueInfo = {"FunctionProto", "value_info", 12,
                                                  "ValueInfoProto"};
inline constexpr NewerField kFunctionOverload = {"FunctionProto", "overload", 13, nullptr};

// `bytes` are a string, or a serialized message.
void AddField(const NewerField& field, const std::string& bytes,
              google::protobuf::Message& message);
std::vector<std::string> EntriesOf(const NewerField& field,
                                   const google::protobuf::Message& message);

inline std::string OverloadOf(const NewerField& field, const google::protobuf::Message& message) {
  const std::vector<std::string> entries = EntriesOf(field, message);
  return entries.empty() ? "" : entries.back();
}

// An empty ModelProto that knows these fields by name.
const google::protobuf::Message& ModelWithNewerFields();

}  // namespace rwfuzz::onnx_dialect
