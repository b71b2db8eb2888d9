#include "dialects/onnx/metadata.h"

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "dialects/onnx/value_proto.h"
#include "graph/binding.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr int32_t kMaxLength = 4096;
constexpr absl::string_view kSeedKey = "rwfuzz.seed";
constexpr absl::string_view kShapePrefix = "rwfuzz.shape.";
constexpr absl::string_view kLengthPrefix = "rwfuzz.length.";
constexpr absl::string_view kInputPrefix = "rwfuzz.input.";

absl::StatusOr<Shape> ParseShape(absl::string_view text) {
  Shape shape;
  for (const absl::string_view size : absl::StrSplit(text, ',', absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(size, &shape.emplace_back())) return Invalid("not a list of sizes");
  }
  RWFUZZ_RETURN_IF_ERROR(CheckShape(shape));
  return shape;
}

absl::StatusOr<SharedTensor> ParseTensor(absl::string_view text) {
  std::string bytes;
  SharedTensor value = absl::Base64Unescape(text, &bytes) ? DecodeValue(bytes) : nullptr;
  if (!value) return Invalid("not a tensor in base 64");
  return value;
}

// False for an entry that is somebody else's.
absl::StatusOr<bool> ReadEntry(absl::string_view key, absl::string_view text, Metadata& metadata) {
  if (key == kSeedKey) {
    if (!absl::SimpleAtoi(text, &metadata.seed)) return Invalid("not a number");
  } else if (absl::ConsumePrefix(&key, kShapePrefix)) {
    RWFUZZ_ASSIGN_OR_RETURN(metadata.shapes[std::string(key)], ParseShape(text));
  } else if (absl::ConsumePrefix(&key, kLengthPrefix)) {
    int32_t& length = metadata.lengths[std::string(key)];
    if (!absl::SimpleAtoi(text, &length) || length < 0 || length > kMaxLength)
      return Invalid("not a length up to ", kMaxLength);
  } else if (absl::ConsumePrefix(&key, kInputPrefix)) {
    RWFUZZ_ASSIGN_OR_RETURN(metadata.inputs[std::string(key)], ParseTensor(text));
  } else {
    return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<Metadata> TakeMetadata(onnx::ModelProto& model) {
  Metadata metadata;
  google::protobuf::RepeatedPtrField<onnx::StringStringEntryProto> others;
  for (const onnx::StringStringEntryProto& entry : model.metadata_props()) {
    const absl::StatusOr<bool> ours = ReadEntry(entry.key(), entry.value(), metadata);
    if (!ours.ok()) return Within(absl::StrCat("metadata ", entry.key()), ours.status());
    if (!*ours) *others.Add() = entry;
  }
  model.mutable_metadata_props()->Swap(&others);
  return metadata;
}

void AddMetadata(const Graph& graph, StoredInputs stored, onnx::ModelProto& model) {
  const auto add = [&model](std::string key, std::string text) {
    onnx::StringStringEntryProto& entry = *model.add_metadata_props();
    entry.set_key(std::move(key));
    entry.set_value(std::move(text));
  };
  if (graph.seed != 0) add(std::string(kSeedKey), absl::StrCat(graph.seed));
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    const bool is_input = input.source == Source::kInput;
    const SharedTensor& value = is_input ? input.data.tensor : input.override;
    if (value && ((is_input && input.fixed) || stored == StoredInputs::kAll)) {
      add(absl::StrCat(kInputPrefix, input.name),
          absl::Base64Escape(EncodeValue(value, input.type)));
      if (!value->type().container() || !value->items().empty()) continue;
    }
    const bool has_open_sizes = IsSymbolic(input) || input.declared == Declared::kWithoutShape;
    if (is_input && !input.declaration && has_open_sizes && ItemType(input.type).known())
      add(absl::StrCat(kShapePrefix, input.name), absl::StrJoin(input.type.shape, ","));
    if (input.type.sequence && input.type.length >= 0 && input.type.length != kUsualLength)
      add(absl::StrCat(kLengthPrefix, input.name), absl::StrCat(input.type.length));
  }
}

}  // namespace rwfuzz::onnx_dialect
