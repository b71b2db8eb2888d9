#include "runners/llvm/mlir_caller.h"

#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "dialects/mlir/buffers.h"
#include "dialects/mlir/dialect.h"
#include "dialects/mlir/files.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

using mlir::SpelledType;

constexpr size_t kAlignment = 16;

// print_memref writes a descriptor's sizes and strides, and then all the bytes that they span.
// libgcc 12 lacks the rounding to bf16 that LLVM calls.
constexpr char kSupport[] = R"(llvm.func @write(i32, !llvm.ptr, i64) -> i64
llvm.func @print_bytes(%at: !llvm.ptr, %count: i64) {
  %out = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.call @write(%out, %at, %count) : (i32, !llvm.ptr, i64) -> i64
  llvm.return
}
llvm.func @print_memref(%descriptor: !llvm.ptr, %rank: i64, %width: i64) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %pair = llvm.mlir.constant(16 : i64) : i64
  %sizes = llvm.getelementptr %descriptor[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %strides = llvm.getelementptr %sizes[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %head = llvm.mul %rank, %pair : i64
  llvm.call @print_bytes(%sizes, %head) : (!llvm.ptr, i64) -> ()
  llvm.br ^test(%zero, %one : i64, i64)
^test(%axis: i64, %span: i64):
  %more = llvm.icmp "slt" %axis, %rank : i64
  llvm.cond_br %more, ^axis, ^print
^axis:
  %size_at = llvm.getelementptr %sizes[%axis] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %stride_at = llvm.getelementptr %strides[%axis] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %size = llvm.load %size_at : !llvm.ptr -> i64
  %stride = llvm.load %stride_at : !llvm.ptr -> i64
  %last = llvm.sub %size, %one : i64
  %reach = llvm.mul %last, %stride : i64
  %wider = llvm.add %span, %reach : i64
  %next = llvm.add %axis, %one : i64
  llvm.br ^test(%next, %wider : i64, i64)
^print:
  %base_at = llvm.getelementptr %descriptor[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %offset_at = llvm.getelementptr %descriptor[2] : (!llvm.ptr) -> !llvm.ptr, i64
  %base = llvm.load %base_at : !llvm.ptr -> !llvm.ptr
  %offset = llvm.load %offset_at : !llvm.ptr -> i64
  %skipped = llvm.mul %offset, %width : i64
  %first = llvm.getelementptr %base[%skipped] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %bytes = llvm.mul %span, %width : i64
  llvm.call @print_bytes(%first, %bytes) : (!llvm.ptr, i64) -> ()
  llvm.return
}
llvm.func @__truncsfbf2(%x: f32) -> bf16 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %half = llvm.mlir.constant(16 : i32) : i32
  %below = llvm.mlir.constant(32767 : i32) : i32
  %nan = llvm.mlir.constant(32704 : i32) : i32
  %bits = llvm.bitcast %x : f32 to i32
  %high = llvm.lshr %bits, %half : i32
  %odd = llvm.and %high, %one : i32
  %bias = llvm.add %below, %odd : i32
  %sum = llvm.add %bits, %bias : i32
  %rounded = llvm.lshr %sum, %half : i32
  %is_nan = llvm.fcmp "uno" %x, %x : f32
  %chosen = llvm.select %is_nan, %nan, %rounded : i1, i32
  %short = llvm.trunc %chosen : i32 to i16
  %result = llvm.bitcast %short : i16 to bf16
  llvm.return %result : bf16
}
)";

bool HasDescriptor(const SpelledType& type) {
  return type.form == mlir::kTensor || type.form == mlir::kMemref;
}

std::string LlvmType(const SpelledType& type) {
  if (!HasDescriptor(type))
    return (type.dtype() == DType::kIndex ? type.WithElement(DType::kI64) : type).Text();
  return absl::StrCat("!llvm.struct<(ptr, ptr, i64",
                      type.sizes.empty() ? ""
                                         : absl::Substitute(", array<$0 x i64>, array<$0 x i64>",
                                                            type.sizes.size()),
                      ")>");
}

absl::StatusOr<SpelledType> Passable(absl::string_view text) {
  const std::optional<SpelledType> type = SpelledType::Parse(text);
  // LLVM packs a vector of flags into bits, and pads the rows of one with more axes.
  if (!type || !type->ranked || type->dtype() == DType::kUnknown ||
      std::ranges::count(type->sizes, 0) > 0 ||
      (type->form == mlir::kVector && (type->sizes.size() != 1 || type->dtype() == DType::kBool)))
    return Invalid("rwfuzz cannot pass a ", text);
  return *type;
}

size_t ByteCount(const Type& type) { return ElementCount(type.shape) * ByteWidth(type.dtype); }

// Null unless `printed` starts with all of it.
SharedTensor TakeTensor(absl::string_view& printed, Type type, const Ints& strides) {
  const int width = ByteWidth(type.dtype);
  double span = 1;
  for (size_t axis = 0; axis < strides.size(); ++axis) {
    if (type.shape[axis] < 1 || strides[axis] < 0) return nullptr;
    span += static_cast<double>(type.shape[axis] - 1) * static_cast<double>(strides[axis]);
  }
  if (span * width > static_cast<double>(printed.size()) || !CheckShape(type.shape).ok() ||
      ElementCount(type.shape) > kMaxEvaluatedElements)
    return nullptr;
  Tensor tensor(std::move(type));
  for (Odometer at(tensor.shape()); !at.done(); at.Next()) {
    uint64_t bits = 0;
    std::memcpy(&bits, printed.data() + at.Offset(strides) * width, width);
    tensor[at.position()] =
        FromStorage(tensor.dtype(), tensor.dtype() == DType::kBool ? bits & 1 : bits);
  }
  printed.remove_prefix(static_cast<size_t>(span) * width);
  return Share(std::move(tensor));
}

SharedTensor TakeResult(absl::string_view& printed, const SpelledType& type) {
  Ints sizes = type.sizes;
  Ints strides(sizes.size(), 1);
  for (Ints* list : {&sizes, &strides}) {
    const size_t bytes = HasDescriptor(type) ? list->size() * sizeof(int64_t) : 0;
    if (printed.size() < bytes) return nullptr;
    std::copy_n(printed.data(), bytes, reinterpret_cast<char*>(list->data()));
    printed.remove_prefix(bytes);
  }
  return TakeTensor(printed, {type.dtype(), sizes}, strides);
}

}  // namespace

absl::Status LoweredCall::ReadSignature() {
  const std::string text = *MlirDialect().BytesToCompile(*job_->graph);
  RWFUZZ_ASSIGN_OR_RETURN(const mlir::FileText file, mlir::CutFile(text));
  RWFUZZ_ASSIGN_OR_RETURN(const mlir::FunctionText function,
                          mlir::ParseFunction(text, file.functions[0]));
  for (const auto& [name, type] : function.body[0].arguments) {
    RWFUZZ_ASSIGN_OR_RETURN(arguments_.emplace_back(), Passable(type));
  }
  for (const absl::string_view type : function.result_types) {
    // Attributes may follow it.
    Scanner scanner(type);
    RWFUZZ_ASSIGN_OR_RETURN(results_.emplace_back(), Passable(mlir::TakeTypes(scanner)[0]));
  }
  return absl::OkStatus();
}

absl::Status LoweredCall::AdoptSymbols(absl::string_view lowered) {
  RWFUZZ_ASSIGN_OR_RETURN(const mlir::FileText file, mlir::CutModule(lowered));
  if (!file.functions.empty() || absl::StrContains(lowered, "unrealized_conversion_cast"))
    return Invalid("some of it is not lowered");
  std::string own;
  for (const absl::string_view part : file.others) {
    const std::string name = mlir::SymbolOf(part);
    const absl::string_view header = part.substr(0, part.find('\n'));
    const bool is_function = absl::StartsWith(part, "llvm.func");
    if (is_function && header == part) {
      declarations_.emplace(name, part);
      continue;
    }
    absl::StrAppend(&own, part, "\n");
    if (function_.empty() && absl::StartsWith(part, "llvm.func @") &&
        !absl::StrContains(header, "private"))
      function_ = absl::StrCat("@", prefix_, name.substr(1));
  }
  absl::string_view rest = own;
  for (size_t at = 0; (at = rest.find('@')) != absl::string_view::npos;
       rest.remove_prefix(at + 1)) {
    const bool is_outside = declarations_.contains(mlir::SymbolOf(rest.substr(at)));
    absl::StrAppend(&definitions_, rest.substr(0, at + 1), is_outside ? "" : prefix_);
  }
  absl::StrAppend(&definitions_, rest);
  return function_.empty() ? Invalid("its function is gone") : absl::OkStatus();
}

absl::StatusOr<LoweredCall> LoweredCall::Of(const Job& job, absl::string_view lowered,
                                            std::string prefix) {
  LoweredCall call(job, std::move(prefix));
  RWFUZZ_RETURN_IF_ERROR(call.ReadSignature());
  RWFUZZ_RETURN_IF_ERROR(call.AdoptSymbols(lowered));
  return call;
}

std::vector<size_t> LoweredCall::Offsets() const {
  std::vector<size_t> offsets = {0};
  for (const ValueId id : job_->graph->inputs)
    offsets.push_back(offsets.back() +
                      (ByteCount((*job_->graph)[id].type) / kAlignment + 1) * kAlignment);
  return offsets;
}

std::string LoweredCall::Data() const {
  const std::vector<size_t> offsets = Offsets();
  std::string bytes(offsets.back() * job_->input_sets.size() + 1, '\0');
  for (size_t set = 0; set < job_->input_sets.size(); ++set) {
    for (size_t i = 0; i < arguments_.size(); ++i) {
      const Tensor& given = *job_->input_sets[set].at((*job_->graph)[job_->graph->inputs[i]].name);
      const std::string own = (given.type().sequence ? *given.items()[0] : given).ToBytes();
      bytes.replace(set * offsets.back() + offsets[i], own.size(), own);
    }
  }
  std::string text = absl::StrCat("llvm.mlir.global internal @", prefix_, "$data(\"");
  for (const char byte : bytes)
    absl::StrAppend(&text, "\\", absl::Hex(static_cast<uint8_t>(byte), absl::kZeroPad2));
  return absl::StrCat(text, "\") {alignment = ", kAlignment, " : i64}\n");
}

std::string LoweredCall::Caller() const {
  const Graph& graph = *job_->graph;
  std::string body;
  int values = 0;
  const auto value = [&](const auto&... parts) {
    absl::StrAppend(&body, "  %", values, " = ", parts..., "\n");
    return absl::StrCat("%", values++);
  };
  const auto number = [&](int64_t n) { return value("llvm.mlir.constant(", n, " : i64) : i64"); };
  const auto print_bytes = [&](const std::string& at, size_t count) {
    const std::string bytes = number(static_cast<int64_t>(count));
    absl::StrAppend(&body, "  llvm.call @print_bytes(", at, ", ", bytes,
                    ") : (!llvm.ptr, i64) -> ()\n");
  };
  const std::vector<size_t> offsets = Offsets();
  std::vector<std::string> places, operands, types, result_types;
  for (size_t i = 0; i < arguments_.size(); ++i) {
    places.push_back(
        value("llvm.getelementptr %set[", offsets[i], "] : (!llvm.ptr) -> !llvm.ptr, i8"));
    if (!HasDescriptor(arguments_[i])) {
      types.push_back(LlvmType(arguments_[i]));
      operands.push_back(
          value("llvm.load ", places[i], " {alignment = 1 : i64} : !llvm.ptr -> ", types.back()));
      continue;
    }
    const Shape& shape = graph[graph.inputs[i]].type.shape;
    operands.insert(operands.end(), 2, places[i]);
    types.insert(types.end(), 2, "!llvm.ptr");
    for (const Ints& list : {Ints{0}, shape, StridesOf(shape)})
      std::ranges::transform(list, std::back_inserter(operands), number);
    types.resize(operands.size(), "i64");
  }
  std::ranges::transform(results_, std::back_inserter(result_types), LlvmType);
  const std::string all =
      results_.size() == 1 ? result_types[0]
      : results_.empty()   ? "()"
                         : absl::StrCat("!llvm.struct<(", absl::StrJoin(result_types, ", "), ")>");
  absl::StrAppend(&body, results_.empty() ? "  " : "  %all = ", "llvm.call ", function_, "(",
                  absl::StrJoin(operands, ", "), ") : (", absl::StrJoin(types, ", "), ") -> ", all,
                  "\n");
  size_t next = 0;
  for (const int place : mlir::OutputArguments(graph)) {
    if (place >= 0) {
      print_bytes(places[place], ByteCount(graph[graph.inputs[place]].type));
      continue;
    }
    const SpelledType& type = results_[next];
    const std::string result =
        results_.size() == 1 ? "%all" : value("llvm.extractvalue %all[", next, "] : ", all);
    const std::string slot =
        value("llvm.alloca ", number(1), " x ", result_types[next], " : (i64) -> !llvm.ptr");
    absl::StrAppend(&body, "  llvm.store ", result, ", ", slot, " : ", result_types[next++],
                    ", !llvm.ptr\n");
    if (!HasDescriptor(type)) {
      print_bytes(slot, ByteCount({type.dtype(), type.sizes}));
      continue;
    }
    const std::string rank = number(std::ssize(type.sizes));
    const std::string width = number(ByteWidth(type.dtype()));
    absl::StrAppend(&body, "  llvm.call @print_memref(", slot, ", ", rank, ", ", width,
                    ") : (!llvm.ptr, i64, i64) -> ()\n");
  }
  return absl::StrCat("llvm.func @", prefix_, "$call(%set: !llvm.ptr) {\n", body,
                      "  llvm.return\n}\n");
}

std::string LoweredCall::ModuleOf(absl::Span<const LoweredCall* const> calls) {
  std::string module = kSupport;
  std::string main;
  std::map<std::string, std::string> declarations;
  for (const LoweredCall* call : calls) {
    declarations.insert(call->declarations_.begin(), call->declarations_.end());
    absl::StrAppend(&module, call->definitions_, call->Data(), call->Caller());
    absl::SubstituteAndAppend(&main, "  %$0 = llvm.mlir.addressof @$0$$data : !llvm.ptr\n",
                              call->prefix_);
    if (call == calls[0])
      absl::SubstituteAndAppend(
          &main, "  llvm.call @print_bytes(%$0, %one) : (!llvm.ptr, i64) -> ()\n", call->prefix_);
    for (size_t set = 0; set < call->job_->input_sets.size(); ++set) {
      absl::SubstituteAndAppend(
          &main,
          "  %$0$1 = llvm.getelementptr %$0[$2] : (!llvm.ptr) -> !llvm.ptr, i8\n"
          "  llvm.call @$0$$call(%$0$1) : (!llvm.ptr) -> ()\n",
          call->prefix_, set, set * call->Offsets().back());
    }
  }
  for (const auto& [name, text] : declarations) absl::StrAppend(&module, text, "\n");
  return absl::StrCat(module, "llvm.func @main() {\n  %one = llvm.mlir.constant(1 : i64) : i64\n",
                      main, "  llvm.return\n}\n");
}

std::vector<Evaluated> LoweredCall::TakeResults(absl::string_view& printed) const {
  const Graph& graph = *job_->graph;
  const std::vector<ValueId> outputs = ObservedOutputs(graph);
  const std::vector<int> places = mlir::OutputArguments(graph);
  std::vector<Evaluated> sets;
  while (sets.size() < job_->input_sets.size()) {
    Evaluated set;
    auto result = results_.begin();
    for (size_t i = 0; i < outputs.size(); ++i) {
      const Type& type = graph[outputs[i]].type;
      SharedTensor tensor = places[i] < 0
                                ? TakeResult(printed, *result++)
                                : TakeTensor(printed, ItemType(type), StridesOf(type.shape));
      if (!tensor) return sets;
      set.outputs[graph[outputs[i]].name] =
          type.sequence ? Share(Tensor::Sequence(type.dtype, {tensor})) : tensor;
    }
    sets.push_back(std::move(set));
  }
  return sets;
}

}  // namespace rwfuzz
