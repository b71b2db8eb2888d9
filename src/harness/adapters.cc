// Hands a program to a user's function in the form that it takes.
#include "base/status.h"
#include "onnx/onnx_pb.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz {

absl::StatusOr<std::string> Rewrite::operator()(const std::string& program,
                                                RewriteContext& context) const {
  if (on_text_) return on_text_(program, context);
  onnx::ModelProto model;
  if (!model.ParseFromString(program)) return Invalid("the program is no ONNX model");
  RWFUZZ_RETURN_IF_ERROR(on_model_(model, context));
  return model.SerializeAsString();
}

absl::Status Postcondition::operator()(const std::string& input, const std::string& output) const {
  if (!on_models_) return on_text_ ? on_text_(input, output) : absl::OkStatus();
  onnx::ModelProto before;
  onnx::ModelProto after;
  // An output that does not parse is another oracle's business.
  return before.ParseFromString(input) && after.ParseFromString(output) ? on_models_(before, after)
                                                                        : absl::OkStatus();
}

}  // namespace rwfuzz
