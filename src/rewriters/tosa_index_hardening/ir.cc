#include "rewriters/tosa_index_hardening/ir.h"

#include "absl/strings/ascii.h"

namespace rwfuzz::index_hardening {
namespace {

// Empty if its syntax does not say.
absl::string_view ResultType(const mlir::OperationText& operation, size_t index) {
  if (operation.regular) return operation.result_types[index];
  const bool is_cast = operation.name == "tensor.cast" && !operation.operand_types.empty();
  return is_cast ? operation.operand_types.back() : "";
}

}  // namespace

Block::Block(const mlir::FunctionText& function) : function_(function) {
  const mlir::BlockText& block = function.body[0];
  values_.reserve(block.arguments.size() + block.operations.size());
  for (const auto& [name, type] : block.arguments)
    Define({std::string(name), mlir::SpelledType::ParseTensor(type)});
  for (const mlir::OperationText& source : block.operations) {
    const auto operation = operations_.insert(operations_.end(), {&source});
    for (const absl::string_view name : source.operands) operation->operands.push_back(Find(name));
    for (size_t i = 0; i < source.results.size(); ++i)
      Define({source.results[i], mlir::SpelledType::ParseTensor(ResultType(source, i)), operation});
  }
}

Definition& Block::Define(Definition definition) {
  Definition& defined = definitions_.emplace_back(std::move(definition));
  values_[defined.name] = &defined;
  return defined;
}

Definition* Block::Find(absl::string_view name) {
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : nullptr;
}

std::list<Operation>::iterator Block::After(const Definition& value) {
  return value.operation ? std::next(*value.operation) : operations_.begin();
}

Definition& Block::Insert(std::list<Operation>::iterator place, absl::string_view text,
                          const mlir::SpelledType& type) {
  std::string name;
  do {
    name = absl::StrCat("guard", next_number_++);
  } while (values_.contains(name));
  return Define(
      {name, type, operations_.insert(place, {nullptr, absl::StrCat("%", name, " = ", text)})});
}

void Block::SetOperand(Operation& operation, size_t index, Definition& value) {
  const absl::string_view old = operation.source->operands[index];
  operation.text = std::string(operation.source->text);
  operation.text.replace(old.data() - operation.source->text.data(), old.size(), value.name);
  operation.operands[index] = &value;
}

std::string Block::Print(absl::string_view program) const {
  if (next_number_ == 0) return std::string(program);
  const std::vector<mlir::OperationText>& sources = function_.body[0].operations;
  std::string printed;
  printed.reserve(2 * program.size());
  absl::string_view before = program.substr(0, sources.front().text.data() - program.data());
  for (const Operation& operation : operations_) {
    absl::StrAppend(&printed, std::exchange(before, "\n  "),
                    operation.text.empty() ? operation.source->text : operation.text);
  }
  absl::StrAppend(&printed, "\n",
                  absl::StripLeadingAsciiWhitespace(
                      program.substr(sources.back().text.end() - program.begin())));
  return printed;
}

}  // namespace rwfuzz::index_hardening
