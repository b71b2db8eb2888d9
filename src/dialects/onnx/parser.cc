#include "dialects/onnx/parser.h"

#include <algorithm>
#include <exception>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "graph/limits.h"
#include "onnx/defs/parser.h"

namespace rwfuzz::onnx_dialect {
namespace {

// The library's parser recurses, and protobuf reads back no deeper than about this.
constexpr int kMaxNesting = 24;

// Protobuf stops at 100 nested messages, and a sub-graph takes three.
constexpr int kMaxSubgraphDepth = 30;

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

// No serialized model starts with a comment or the header of the text syntax.
bool IsText(absl::string_view program) {
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(program);
  return !start.empty() && (start.front() == '<' || start.front() == '#');
}

// Finds what would make the library's parser recurse too deeply or run past the end.
absl::Status CheckDelimiters(absl::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '#' || text[at] == '"') {
      const bool comment = text[at] == '#';
      at = text.find(comment ? '\n' : '"', at + 1);
      if (at == absl::string_view::npos)
        return comment ? absl::OkStatus() : Invalid("a string never ends");
    } else if (text[at] == '<' || text[at] == '(' || text[at] == '{') {
      if (++depth > kMaxNesting)
        return Invalid("nested past the limit of ", kMaxNesting, " levels");
    } else if (text[at] == ')' || text[at] == '}' || (text[at] == '>' && text[at - 1] != '=')) {
      --depth;
    }
  }
  return absl::OkStatus();
}

absl::Status ParseText(absl::string_view text, onnx::ModelProto& model) {
  RWFUZZ_RETURN_IF_ERROR(CheckDelimiters(text));
  try {
    const auto status = onnx::OnnxParser::Parse(model, absl::StrCat(text, "\n").c_str());
    if (!status.IsOK()) return Invalid(OneLine(status.ErrorMessage()));
  } catch (const std::exception&) {
    return Invalid("a number in the text is malformed or out of range");
  }
  // The parser spells out the default domain, which exporters leave unset.
  for (onnx::NodeProto& node : *model.mutable_graph()->mutable_node()) {
    if (node.domain().empty()) node.clear_domain();
  }
  return absl::OkStatus();
}

}  // namespace

bool IsSerialized(absl::string_view program) { return !IsText(WithoutByteOrderMark(program)); }

absl::Status ParseModel(absl::string_view program, onnx::ModelProto& model) {
  if (program.empty()) return Invalid("the file is empty");
  if (const absl::string_view text = WithoutByteOrderMark(program); IsText(text)) {
    RWFUZZ_RETURN_IF_ERROR(ParseText(text, model));
  } else if (!model.ParseFromArray(program.data(), static_cast<int>(program.size()))) {
    // What was read up to the failure is still there.
    if (SubgraphDepth(model.graph()) > kMaxSubgraphDepth)
      return Invalid("sub-graphs are nested past the limit of ", kMaxSubgraphDepth, " levels");
    return Invalid("not an ONNX model, or a truncated one");
  }
  if (!model.has_graph()) return Invalid("not an ONNX model, or a truncated one: it has no graph");
  if (model.ir_version() <= 0) return Invalid("the model has no IR version");
  return CheckNodeCount(model.graph().node_size());
}

}  // namespace rwfuzz::onnx_dialect
