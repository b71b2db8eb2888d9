#include "dialects/onnx/dither.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "dialects/onnx/parser.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr char kQuantize[] = "QuantizeLinear";

using Nodes = google::protobuf::RepeatedPtrField<onnx::NodeProto>;

// Turns x into x + s * wave(x / s), or the same with a minus. This needs neither the shape of x nor
// its type, which behind an opaque node are unknown.
class Ditherer {
 public:
  Ditherer(const char* wave, const char* sign) : wave_(wave), sign_(sign) {}

  bool changed() const { return names_ > 0; }

  void Visit(Nodes& nodes) {
    Nodes dithered;
    for (onnx::NodeProto& node : nodes) {
      for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
        if (attribute.has_g()) Visit(*attribute.mutable_g()->mutable_node());
      }
      if (node.op_type() == kQuantize && node.input_size() >= 2) Dither(node, dithered);
      *dithered.Add() = std::move(node);
    }
    nodes.Swap(&dithered);
  }

 private:
  std::string Append(const char* op, std::initializer_list<std::string> operands, Nodes& nodes) {
    onnx::NodeProto& node = *nodes.Add();
    node.set_op_type(op);
    for (const std::string& operand : operands) node.add_input(operand);
    node.add_output(absl::StrCat("rwfuzz.dither.", names_++));
    return node.output(0);
  }

  void Dither(onnx::NodeProto& quantize, Nodes& before) {
    const std::string step = Append("ReduceMax", {quantize.input(1)}, before);
    onnx::AttributeProto& to_scalar = *before.rbegin()->add_attribute();
    to_scalar.set_name("keepdims");
    to_scalar.set_type(onnx::AttributeProto::INT);
    to_scalar.set_i(0);
    const std::string steps = Append("Div", {quantize.input(0), step}, before);
    const std::string offset = Append("Mul", {Append(wave_, {steps}, before), step}, before);
    quantize.set_input(0, Append(sign_, {quantize.input(0), offset}, before));
  }

  const char* wave_;
  const char* sign_;
  int names_ = 0;
};

}  // namespace

std::vector<std::string> WithDitheredQuantization(absl::string_view program) {
  // Parsing takes far longer than looking for the operator's name.
  onnx::ModelProto model;
  if (!absl::StrContains(program, kQuantize) || !ParseModel(program, model).ok()) return {};
  std::vector<std::string> copies;
  // Of a sine and a cosine, one is always more than half a step.
  for (const char* wave : {"Sin", "Cos"}) {
    for (const char* sign : {"Add", "Sub"}) {
      onnx::ModelProto copy = model;
      Ditherer ditherer(wave, sign);
      ditherer.Visit(*copy.mutable_graph()->mutable_node());
      for (onnx::FunctionProto& function : *copy.mutable_functions())
        ditherer.Visit(*function.mutable_node());
      if (!ditherer.changed()) return copies;
      copies.push_back(copy.SerializeAsString());
    }
  }
  return copies;
}

}  // namespace rwfuzz::onnx_dialect
