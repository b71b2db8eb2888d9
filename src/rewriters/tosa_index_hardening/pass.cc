#include "rewriters/tosa_index_hardening/pass.h"

#include <map>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "dialects/mlir/literals.h"
#include "dialects/mlir/tosa/rows.h"
#include "dialects/mlir/tosa/spelling.h"
#include "rewriters/tosa_index_hardening/ir.h"

namespace rwfuzz::index_hardening {
namespace {

struct IntegerType {
  int width = 0;
  bool is_unsigned = false;

  static std::optional<IntegerType> Of(const Definition* value) {
    if (value == nullptr || !value->type) return std::nullopt;
    absl::string_view element = value->type->element;
    IntegerType type = {.is_unsigned = absl::ConsumePrefix(&element, "ui")};
    const bool integer = type.is_unsigned || absl::ConsumePrefix(&element, "si") ||
                         absl::ConsumePrefix(&element, "i");
    return integer && absl::SimpleAtoi(element, &type.width) && type.width >= 1 && type.width <= 64
               ? std::optional(type)
               : std::nullopt;
  }

  int64_t signed_maximum() const { return static_cast<int64_t>((uint64_t{1} << (width - 1)) - 1); }
  Range range() const {
    return is_unsigned ? Range{0, absl::int128(signed_maximum()) * 2 + 1}
                       : Range{-absl::int128(signed_maximum()) - 1, signed_maximum()};
  }
  int64_t Wrapped(int64_t number) const {
    return static_cast<int64_t>(static_cast<uint64_t>(number) << (64 - width)) >> (64 - width);
  }
};

std::optional<Range> RangeOf(const Definition* value) {
  const std::optional<IntegerType> type = IntegerType::Of(value);
  return type ? std::optional(value->range.value_or(type->range())) : std::nullopt;
}

std::optional<Range> RangeOfConstant(const mlir::OperationText& constant) {
  const absl::string_view elements = constant.Find(
      mlir::ConstantAttribute(mlir::IsSpelledAs19(constant) ? mlir::kMlir19 : mlir::kMlir22));
  const absl::StatusOr<Tensor> tensor = mlir::ParseDense(elements);
  // The dialect does not model odd widths, but a guard on them must still be recognised.
  if (int64_t splat = 0; !tensor.ok() && absl::StartsWith(elements, "dense<") &&
                         absl::SimpleAtoi(elements.substr(6, elements.find('>') - 6), &splat)) {
    return Range{splat, splat};
  }
  if (!tensor.ok() || tensor->size() == 0) return std::nullopt;
  const auto [least, most] = std::ranges::minmax_element(*tensor, {}, &Element::integer);
  return Range{(*least).integer(), (*most).integer()};
}

// What the operation's integer result can be, if it is one that bounds.
std::optional<Range> InferRange(const Operation& operation, DType dtype,
                                const RewriteContext& context) {
  const mlir::OperationText& source = *operation.source;
  if (source.name == "tosa.const") return RangeOfConstant(source);
  if (operation.operands.empty()) return std::nullopt;
  const std::optional<Range> a = RangeOf(operation.operands.front());
  const std::optional<Range> b = RangeOf(operation.operands.back());
  if (!a || !b) return std::nullopt;
  if (source.name == "tosa.maximum")
    return Range{std::max(a->low, b->low), std::max(a->high, b->high)};
  if (source.name == "tosa.minimum")
    return Range{std::min(a->low, b->low), std::min(a->high, b->high)};
  if (source.name != mlir::kClamp || !IsSigned(dtype)) return std::nullopt;
  const bool old = mlir::IsSpelledAs19(source);
  const std::optional<Element> low =
      mlir::ParseNumber(old ? DType::kI64 : dtype, source.Find(old ? "min_int" : "min_val"));
  const std::optional<Element> high =
      mlir::ParseNumber(old ? DType::kI64 : dtype, source.Find(old ? "max_int" : "max_val"));
  if (!low || !high) return std::nullopt;
  if (context.Has(kDisjointRanges) && operation.operands.front()->range) {
    return Range{std::max<absl::int128>(a->low, (*low).integer()),
                 std::min<absl::int128>(a->high, (*high).integer())};
  }
  const auto clamped = [&](absl::int128 number) {
    return std::min<absl::int128>(std::max<absl::int128>(number, (*low).integer()),
                                  (*high).integer());
  };
  return Range{clamped(a->low), clamped(a->high)};
}

bool Indexes(absl::string_view text) {
  return absl::StrContains(text, mlir::kGather) || absl::StrContains(text, mlir::kScatter);
}

bool Accesses(const Operation& operation) {
  return operation.source->name == mlir::kGather || operation.source->name == mlir::kScatter;
}

Definition* FirstResult(const Operation& operation, Block& block) {
  return operation.source->results.empty() ? nullptr : block.Find(operation.source->results[0]);
}

void MarkWhatReachesIndices(Block& block) {
  for (auto at = block.operations().rbegin(); at != block.operations().rend(); ++at) {
    const absl::string_view name = at->source->name;
    absl::Span<Definition* const> read;
    if (Accesses(*at)) {
      if (at->operands.size() >= 2) read = {&at->operands[1], 1};
    } else if (name == "tosa.maximum" || name == "tosa.minimum" || name == mlir::kClamp) {
      const Definition* result = FirstResult(*at, block);
      if (result != nullptr && result->reaches_indices) read = at->operands;
    }
    for (Definition* operand : read) {
      if (operand != nullptr) operand->reaches_indices = true;
    }
  }
}

class Hardener {
 public:
  Hardener(Block& block, int version, RewriteContext& context)
      : block_(block), version_(version), context_(context) {}

  // All bounds are found first, so that a refusal changes nothing.
  absl::Status Run() {
    std::vector<std::pair<Operation*, int64_t>> accesses;
    MarkWhatReachesIndices(block_);
    for (Operation& operation : block_.operations()) {
      const mlir::OperationText& source = *operation.source;
      if (Accesses(operation)) {
        RWFUZZ_ASSIGN_OR_RETURN(const int64_t bound, BoundOf(operation));
        accesses.emplace_back(&operation, bound);
      } else if (absl::StrContains(source.text, '{') && Indexes(source.text)) {
        return Invalid(source.name, ": cannot bound indices inside a region");
      } else if (Definition* result = FirstResult(operation, block_);
                 result != nullptr && result->reaches_indices && IntegerType::Of(result)) {
        result->range = InferRange(operation, result->type->dtype(), context_);
      }
    }
    for (const auto& [operation, bound] : accesses) Harden(*operation, bound);
    return absl::OkStatus();
  }

 private:
  absl::Status Refuse(const Operation& operation, const char* guard, absl::string_view reason) {
    context_.Note(guard);
    return Invalid(operation.source->name, ": cannot bound the indices, since ", reason);
  }

  absl::StatusOr<int64_t> BoundOf(const Operation& operation) {
    const Definition* values = operation.operands.size() >= 2 ? operation.operands[0] : nullptr;
    if (values == nullptr || !values->type || values->type->sizes.size() < 2)
      return Refuse(operation, kRefusedUnranked, "the values are unranked");
    const int64_t size = values->type->sizes[1];
    if (size == mlir::kDynamic)
      return Refuse(operation, kRefusedDynamic, "the indexed dimension is dynamic");
    if (size == 0) return Refuse(operation, kRefusedEmpty, "the indexed dimension is empty");
    const std::optional<IntegerType> type = IntegerType::Of(operation.operands[1]);
    if (!type)
      return Refuse(operation, kRefusedIndexType, "they are no integers of at most 64 bits");
    const int64_t last = context_.Has(kBoundOffByOne) ? size : size - 1;
    if (context_.Has(kBoundOverflowsType)) return type->Wrapped(last);
    if (last > type->signed_maximum()) context_.Note(kBoundByType);
    return std::min(last, type->signed_maximum());
  }

  void Harden(Operation& operation, int64_t bound) {
    Definition& indices = *operation.operands[1];
    if (const Range range = *RangeOf(&indices);
        range.low >= 0 && range.high <= bound && !context_.Has(kNotIdempotent)) {
      return context_.Note(kAlreadyBounded);
    }
    Definition*& guard = guards_[{indices.name, context_.Has(kSharedBound) ? 0 : bound}];
    context_.Note(guard != nullptr    ? kSharedGuard
                  : indices.operation ? kGuardedResult
                                      : kGuardedArgument);
    if (guard == nullptr) guard = &MakeGuard(indices, bound);
    Block::SetOperand(operation, 1, *guard);
  }

  Definition& MakeGuard(const Definition& indices, int64_t bound) {
    const auto place = block_.After(indices);
    const mlir::SpelledType& type = *indices.type;
    if (context_.Has(kClampOnI32)) {
      const std::string bounds =
          version_ == mlir::kMlir19
              ? absl::StrCat(
                    "min_fp = 0.0 : f32, max_fp = 0.0 : f32, min_int = 0 : i64, max_int = ", bound,
                    " : i64")
              : absl::StrCat("min_val = 0 : ", type.element, ", max_val = ", bound, " : ",
                             type.element);
      return block_.Insert(place,
                           absl::StrCat("tosa.clamp %", indices.name, " {", bounds, "} : (",
                                        type.Text(), ") -> ", type.Text()),
                           type);
    }
    // tosa.clamp is not legal on i32 or i64.
    const mlir::SpelledType scalar = {true, {1, 1}, type.element};
    const auto apply = [&](absl::string_view name, const Definition& operand,
                           int64_t number) -> Definition& {
      const Definition& limit = block_.Insert(
          place,
          absl::StrCat("\"tosa.const\"() <{", mlir::ConstantAttribute(version_), " = dense<",
                       number, "> : ", scalar.Text(), "}> : () -> ", scalar.Text()),
          scalar);
      return block_.Insert(place,
                           absl::StrCat(name, " %", operand.name, ", %", limit.name, " : (",
                                        type.Text(), ", ", scalar.Text(), ") -> ", type.Text()),
                           type);
    };
    return apply("tosa.minimum", apply("tosa.maximum", indices, 0), bound);
  }

  Block& block_;
  int version_;
  RewriteContext& context_;
  std::map<std::pair<std::string, int64_t>, Definition*> guards_;
};

}  // namespace

absl::StatusOr<std::string> Rewrite(absl::string_view program, RewriteContext& context) {
  RWFUZZ_ASSIGN_OR_RETURN(const mlir::FileText file, mlir::CutFile(program));
  RWFUZZ_ASSIGN_OR_RETURN(const mlir::FunctionText function,
                          mlir::ParseFunction(program, file.functions.front()));
  if (!Indexes(function.text)) return std::string(program);
  if (function.body.size() > 1) return Invalid("cannot bound indices in a function with branches");
  Block block(function);
  RWFUZZ_RETURN_IF_ERROR(
      Hardener(block,
               std::ranges::any_of(function.body[0].operations, mlir::IsSpelledAs19)
                   ? mlir::kMlir19
                   : mlir::kMlir22,
               context)
          .Run());
  return block.Print(program);
}

}  // namespace rwfuzz::index_hardening
