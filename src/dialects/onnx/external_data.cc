#include "dialects/onnx/external_data.h"

#include <algorithm>
#include <fstream>

#include "absl/strings/numbers.h"

namespace rwfuzz::onnx_dialect {
namespace {

struct Extent {
  std::string location;
  int64_t offset = 0;
  int64_t length = -1;  // To the end of the file.
};

absl::StatusOr<Extent> ExtentOf(const onnx::TensorProto& tensor) {
  Extent extent;
  for (const onnx::StringStringEntryProto& entry : tensor.external_data()) {
    if (entry.key() == "location") extent.location = entry.value();
    if (entry.key() != "offset" && entry.key() != "length") continue;
    int64_t& number = entry.key() == "offset" ? extent.offset : extent.length;
    if (!absl::SimpleAtoi(entry.value(), &number) || number < 0) {
      return Invalid("its ", entry.key(), " is '", entry.value(), "'");
    }
  }
  if (extent.location.empty()) return Invalid("it has no location");
  return extent;
}

absl::StatusOr<Path> ResolveInside(const Path& folder, const std::string& location) {
  std::error_code error;
  const Path root = std::filesystem::canonical(folder, error);
  Path file = std::filesystem::weakly_canonical(root / location, error);
  if (error) return Invalid(location, ": ", error.message());
  if (std::ranges::mismatch(root, file).in1 != root.end()) {
    return Invalid(location, " lies outside the model's folder");
  }
  return file;
}

class Inliner {
 public:
  explicit Inliner(Path folder) : folder_(std::move(folder)) {}

  absl::Status Visit(onnx::GraphProto& graph) {
    for (onnx::TensorProto& tensor : *graph.mutable_initializer()) {
      RWFUZZ_RETURN_IF_ERROR(Visit(tensor));
    }
    for (onnx::NodeProto& node : *graph.mutable_node()) {
      for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
        if (attribute.has_t()) RWFUZZ_RETURN_IF_ERROR(Visit(*attribute.mutable_t()));
        if (attribute.has_g()) RWFUZZ_RETURN_IF_ERROR(Visit(*attribute.mutable_g()));
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status Visit(onnx::TensorProto& tensor) {
    if (tensor.data_location() != onnx::TensorProto::EXTERNAL) return absl::OkStatus();
    return Within(absl::StrCat("external data of '", tensor.name(), "'"), Load(tensor));
  }

  absl::Status Load(onnx::TensorProto& tensor) {
    RWFUZZ_ASSIGN_OR_RETURN(Extent extent, ExtentOf(tensor));
    RWFUZZ_ASSIGN_OR_RETURN(const Path file, ResolveInside(folder_, extent.location));
    std::error_code error;
    const auto size = static_cast<int64_t>(std::filesystem::file_size(file, error));
    if (error) return Invalid(extent.location, ": ", error.message());
    if (extent.length < 0) extent.length = size - extent.offset;
    if (extent.offset > size || extent.length > size - extent.offset) {
      return Invalid(extent.location, " is too short");
    }
    loaded_ += extent.length;
    if (loaded_ > kMaxLoadedBytes) return Invalid("past the limit of 1.5 GiB for one model");
    std::string bytes(extent.length, '\0');
    if (!std::ifstream(file, std::ios::binary)
             .seekg(extent.offset)
             .read(bytes.data(), extent.length)) {
      return Invalid(extent.location, " cannot be read");
    }
    tensor.set_raw_data(std::move(bytes));
    tensor.clear_external_data();
    tensor.clear_data_location();
    return absl::OkStatus();
  }

  // The whole model must still fit one protobuf message.
  static constexpr int64_t kMaxLoadedBytes = int64_t{3} << 29;

  Path folder_;
  int64_t loaded_ = 0;
};

}  // namespace

absl::Status InlineExternalData(const Path& folder, onnx::GraphProto& graph) {
  return Inliner(folder).Visit(graph);
}

}  // namespace rwfuzz::onnx_dialect
