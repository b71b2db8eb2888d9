#include "dialects/onnx/parser.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "base/text.h"
#include "dialects/onnx/lexer.h"
#include "dialects/onnx/protobuf_text.h"
#include "dialects/onnx/subgraphs.h"
#include "dialects/onnx/text_parser.h"
#include "graph/limits.h"

namespace rwfuzz::onnx_dialect {
namespace {

enum class Form : uint8_t { kSerialized, kTextSyntax, kTextProto, kJson };

// By the contents, since a fuzzer's input has no name.
Form FormOf(absl::string_view program) {
  Lexer lexer(WithoutByteOrderMark(program));
  if (lexer.Sees("<")) return Form::kTextSyntax;
  if (lexer.Sees("{")) return Form::kJson;
  // Its first byte may be a letter, but a serialized model has the tag of its IR version somewhere.
  if (absl::StrContains(program, '\x08')) return Form::kSerialized;
  return !lexer.Word().empty() && lexer.Sees(":{<") ? Form::kTextProto : Form::kTextSyntax;
}

int SubgraphDepth(const onnx::GraphProto& graph) {
  int depth = 0;
  for (const onnx::NodeProto& node : graph.node()) {
    for (const onnx::AttributeProto& attribute : node.attribute()) {
      if (attribute.has_g()) depth = std::max(depth, 1 + SubgraphDepth(attribute.g()));
      for (const onnx::GraphProto& inner : attribute.graphs())
        depth = std::max(depth, 1 + SubgraphDepth(inner));
    }
  }
  return depth;
}

absl::Status Deserialize(absl::string_view bytes, onnx::ModelProto& model) {
  if (model.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return absl::OkStatus();
  // What was read up to the failure is still there.
  if (SubgraphDepth(model.graph()) > kMaxSubgraphDepth)
    return Invalid("sub-graphs are nested past the limit of ", kMaxSubgraphDepth, " levels");
  return Invalid("not an ONNX model, or a truncated one");
}

absl::Status ParseAnyForm(absl::string_view program, onnx::ModelProto& model) {
  const Form form = FormOf(program);
  if (form == Form::kSerialized) return Deserialize(program, model);
  const absl::string_view text = WithoutByteOrderMark(program);
  if (form == Form::kTextSyntax) return ParseTextSyntax(text, model);
  RWFUZZ_ASSIGN_OR_RETURN(const std::string bytes,
                          form == Form::kJson ? SerializeJson(text) : SerializeTextProto(text));
  return Deserialize(bytes, model);
}

}  // namespace

bool IsSerialized(absl::string_view program) { return FormOf(program) == Form::kSerialized; }

absl::Status ParseModel(absl::string_view program, onnx::ModelProto& model) {
  if (program.empty()) return Invalid("the file is empty");
  RWFUZZ_RETURN_IF_ERROR(ParseAnyForm(program, model));
  if (!model.has_graph()) return Invalid("not an ONNX model, or a truncated one: it has no graph");
  if (model.ir_version() <= 0) return Invalid("the model has no IR version");
  return CheckNodeCount(model.graph().node_size());
}

}  // namespace rwfuzz::onnx_dialect
