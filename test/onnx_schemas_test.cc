// Holds the operator rows to ONNX's own definitions, in every opset that they describe.
#include <gmock/gmock.h>

#include "dialects/onnx/keywords.h"
#include "dialects/onnx/tensor_proto.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

void ExpectOperands(const Operator& row, int opset, const Json& operands) {
  const auto slots =
      std::ranges::count_if(row.operands, [&](const Slot& slot) { return slot.since <= opset; });
  ASSERT_EQ(slots, operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    const Slot& slot = row.operands[i];
    const TypeSet types = (slot.types.At(opset).empty() ? row.types : slot.types).At(opset);

    EXPECT_EQ(slot.IsOptionalIn(opset), operands[i]["optional"]) << "operand " << i;
    for (const DType dtype : kAllDTypes) {
      const std::string name =
          absl::StrCat("tensor(", onnx_dialect::ElementTypeName(onnx_dialect::CodeOf(dtype)), ")");
      const bool allowed =
          std::ranges::count(operands[i]["types"].get<std::vector<std::string>>(), name) > 0;
      // Its type rule ties the statistics' types to the input's, as each opset demands.
      const bool narrowed_later = row.name == "BatchNormalization" && i > 0;
      if (allowed || !narrowed_later)
        EXPECT_EQ(types.contains(dtype), allowed) << "operand " << i << " of " << name;
    }
  }
}

void ExpectAttributes(const Operator& row, int opset, const Json& attributes) {
  const std::multimap<std::string, AttributeKind> kinds = {
      {"INT", AttributeKind::kInt},
      {"INT", AttributeKind::kType},
      {"INTS", AttributeKind::kInts},
      {"FLOAT", AttributeKind::kReal},
      {"FLOATS", AttributeKind::kReals},
      {"STRING", AttributeKind::kText},
      {"TENSOR", AttributeKind::kLiteral},
      {"STRINGS", AttributeKind::kTexts},
      {"TYPE_PROTO", AttributeKind::kValueType}};
  for (const auto& [name, attribute] : attributes.items()) {
    const AttributeRule* rule = row.FindAttribute(name, opset);
    const auto [first, last] = kinds.equal_range(attribute["type"]);
    // An attribute of any other kind makes its node opaque.
    if (first == last) continue;
    ASSERT_NE(rule, nullptr) << name;
    EXPECT_TRUE(std::any_of(first, last, [&](const auto& kind) {
      return kind.second == rule->kind;
    })) << name;

    // Its type rule asks for one of its attributes, whichever they are.
    if (row.role != Role::kConstant) EXPECT_EQ(rule->required, attribute["required"]) << name;
  }
  for (const AttributeRule& rule : row.attributes) {
    if (rule.ExistsIn(opset)) EXPECT_TRUE(attributes.contains(std::string(rule.name))) << rule.name;
  }
}

TEST(OnnxSchemas, EveryRowHasTheOperandsAndAttributesOfEveryOpset) {
  SKIP_UNLESS(IsFile(OnnxPython()), "ONNX");
  std::vector<std::string> command = {OnnxPython(), SourceFolder() / "test/onnx_schemas.py"};
  for (const Operator& row : OnnxDialect().operators()) {
    if (command.back() != row.name) command.emplace_back(row.name);
  }
  const Json schemas = Json::parse(Execute(command).out);
  ASSERT_GT(schemas.size(), 2000);
  for (const Json& schema : schemas) {
    const int opset = schema["opset"];
    const Operator& row = *OnnxDialect().FindOperator(schema["name"].get<std::string>(), opset);
    SCOPED_TRACE(absl::StrCat(row.name, " of opset ", opset));
    EXPECT_TRUE(row.ExistsIn(opset));
    ExpectOperands(row, opset, schema["operands"]);
    ExpectAttributes(row, opset, schema["attributes"]);
  }
}

}  // namespace
}  // namespace rwfuzz::test
