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

bool LiesIn(const Path& folder, const Path& file) {
  return !folder.empty() && std::ranges::mismatch(folder, file).in1 == folder.end();
}

class Inliner {
 public:
  Inliner(Path folder, Path real_folder)
      : folder_(std::move(folder)), real_folder_(std::move(real_folder)) {}

  absl::Status Visit(onnx::GraphProto& graph) {
    RWFUZZ_RETURN_IF_ERROR(VisitAll(*graph.mutable_initializer()));
    return VisitAll(*graph.mutable_node());
  }

  template <typename Message>
  absl::Status VisitAll(google::protobuf::RepeatedPtrField<Message>& messages) {
    for (Message& message : messages) RWFUZZ_RETURN_IF_ERROR(Visit(message));
    return absl::OkStatus();
  }

 private:
  absl::Status Visit(onnx::FunctionProto& function) { return VisitAll(*function.mutable_node()); }
  absl::Status Visit(onnx::NodeProto& node) { return VisitAll(*node.mutable_attribute()); }

  absl::Status Visit(onnx::AttributeProto& attribute) {
    if (attribute.has_t()) RWFUZZ_RETURN_IF_ERROR(Visit(*attribute.mutable_t()));
    if (attribute.has_g()) RWFUZZ_RETURN_IF_ERROR(Visit(*attribute.mutable_g()));
    RWFUZZ_RETURN_IF_ERROR(VisitAll(*attribute.mutable_tensors()));
    return VisitAll(*attribute.mutable_graphs());
  }

  absl::Status Visit(onnx::TensorProto& tensor) {
    if (tensor.data_location() != onnx::TensorProto::EXTERNAL) return absl::OkStatus();
    return Within(absl::StrCat("external data of '", tensor.name(), "'"), Load(tensor));
  }

  // In Hugging Face's cache, a model and its weights are links into one other folder.
  absl::StatusOr<Path> Resolve(const std::string& location) const {
    std::error_code error;
    const Path root = std::filesystem::canonical(folder_, error);
    Path file = std::filesystem::weakly_canonical(root / location, error);
    if (error) return Invalid(location, ": ", error.message());
    if (!LiesIn(root, file) && !LiesIn(real_folder_, file))
      return Invalid(location, " lies outside the model's folder");
    return file;
  }

  absl::Status Load(onnx::TensorProto& tensor) {
    RWFUZZ_ASSIGN_OR_RETURN(Extent extent, ExtentOf(tensor));
    if (extent.location == kValuesLeftOut) return absl::OkStatus();
    RWFUZZ_ASSIGN_OR_RETURN(const Path file, Resolve(extent.location));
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
  Path real_folder_;
  int64_t loaded_ = 0;
};

}  // namespace

void LeaveValuesOut(onnx::TensorProto& tensor) {
  onnx::TensorProto bare;
  if (tensor.has_name()) bare.set_name(tensor.name());
  bare.set_data_type(tensor.data_type());
  *bare.mutable_dims() = tensor.dims();
  bare.set_data_location(onnx::TensorProto::EXTERNAL);
  onnx::StringStringEntryProto& entry = *bare.add_external_data();
  entry.set_key("location");
  entry.set_value(kValuesLeftOut);
  tensor = std::move(bare);
}

absl::Status InlineExternalData(const Path& folder, const Path& real_folder,
                                onnx::ModelProto& model) {
  Inliner inliner(folder, real_folder);
  RWFUZZ_RETURN_IF_ERROR(inliner.Visit(*model.mutable_graph()));
  return inliner.VisitAll(*model.mutable_functions());
}

}  // namespace rwfuzz::onnx_dialect
