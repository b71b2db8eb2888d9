#include "dialects/onnx/protobuf_text.h"

#include <memory>

#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "dialects/onnx/newer_fields.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"

namespace rwfuzz::onnx_dialect {
namespace {

// As for a serialized message. The text format has no limit of its own.
constexpr int kMaxMessageDepth = 100;

class FirstError final : public google::protobuf::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION < 4022000
  void AddError(int line, int /*column*/, const std::string& message) override {
#else
  void RecordError(int line, int /*column*/, absl::string_view message) override {
#endif
    if (text_.empty()) text_ = absl::StrCat("line ", line + 1, ": ", OneLine(message));
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace

absl::StatusOr<std::string> SerializeTextProto(absl::string_view text) {
  const std::unique_ptr<google::protobuf::Message> model(ModelWithNewerFields().New());
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.SetRecursionLimit(kMaxMessageDepth);
  // Only a line feed ends a comment there.
  if (!parser.ParseFromString(absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}}),
                              model.get()))
    return Invalid("not an ONNX model in protobuf's text format: ", error.text());
  return model->SerializeAsString();
}

absl::StatusOr<std::string> SerializeJson(absl::string_view text) {
  const std::unique_ptr<google::protobuf::Message> model(ModelWithNewerFields().New());
  const auto status = google::protobuf::util::JsonStringToMessage(std::string(text), model.get());
  if (!status.ok())
    return Invalid("not an ONNX model in JSON: ", OneLine(std::string(status.message())));
  return model->SerializeAsString();
}

}  // namespace rwfuzz::onnx_dialect
