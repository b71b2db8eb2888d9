#include "dialects/text/notes.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "graph/binding.h"

namespace rwfuzz {
namespace {

// A buffer is a sequence of one.
bool HasOneTensor(const Value& input) {
  return input.type.known() || (ItemType(input.type).known() && input.type.length == 1);
}

}  // namespace

absl::Status Notes::ReadInput(absl::string_view text) {
  const size_t open = text.find('[');
  const size_t close = text.find(']');
  if (close == absl::string_view::npos || open > close) return Invalid("it has no [shape]");
  Input& input = inputs_[std::string(absl::StripAsciiWhitespace(text.substr(0, open)))] = {};
  for (const absl::string_view size :
       absl::StrSplit(text.substr(open + 1, close - open - 1), ',', absl::SkipWhitespace())) {
    if (!absl::SimpleAtoi(size, &input.shape.emplace_back())) return Invalid("a size is no number");
  }
  absl::string_view elements = absl::StripAsciiWhitespace(text.substr(close + 1));
  if (absl::ConsumePrefix(&elements, "=")) input.elements = std::string(elements);
  return CheckShape(input.shape);
}

absl::StatusOr<Notes> Notes::Read(absl::string_view program, absl::string_view comment) {
  Notes notes;
  if (!absl::StrContains(program, "rwfuzz.")) return notes;
  for (absl::string_view line : absl::StrSplit(WithoutByteOrderMark(program), '\n')) {
    line = absl::StripAsciiWhitespace(line);
    if (!absl::ConsumePrefix(&line, comment)) continue;
    line = absl::StripAsciiWhitespace(line);
    absl::string_view rest = line;
    absl::Status status;
    if (absl::ConsumePrefix(&rest, "rwfuzz.input")) {
      status = notes.ReadInput(rest);
    } else if (absl::ConsumePrefix(&rest, "rwfuzz.seed") && !absl::SimpleAtoi(rest, &notes.seed_)) {
      status = Invalid("it is no number");
    }
    if (!status.ok()) return Within(absl::StrCat("comment '", OneLine(line, 60), "'"), status);
  }
  return notes;
}

std::string Notes::Write(const Graph& graph, StoredInputs stored, absl::string_view comment,
                         absl::FunctionRef<std::string(ValueId)> name_of) {
  std::string text;
  if (graph.seed != 0 && stored == StoredInputs::kAll)
    absl::StrAppend(&text, comment, " rwfuzz.seed ", graph.seed, "\n");
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    const Tensor* tensor =
        input.fixed || stored == StoredInputs::kAll ? input.data.tensor.get() : nullptr;
    if (tensor != nullptr && tensor->items().size() == 1) tensor = tensor->items()[0].get();
    if (!HasOneTensor(input) || (tensor == nullptr && !IsSymbolic(input))) continue;
    absl::StrAppend(&text, comment, " rwfuzz.input ", name_of(id), " [",
                    absl::StrJoin(input.type.shape, ","), "]");
    if (tensor != nullptr) absl::StrAppend(&text, " = ", ListElements(*tensor, tensor->size()));
    text += '\n';
  }
  return text;
}

std::string Notes::Annotate(const Graph& graph, absl::string_view comment) {
  const std::string notes =
      Write(graph, StoredInputs::kAll, comment, [&](ValueId id) { return graph[id].name; });
  const std::string& source = *graph.source;
  if (absl::StrContains(source, notes)) return source;
  return absl::StrCat(source, absl::EndsWith(source, "\n") ? "" : "\n", notes);
}

Native SourceText(absl::string_view program, const ReadOptions& options) {
  return options.source ? std::make_shared<std::string>(WithoutByteOrderMark(program)) : nullptr;
}

const Shape* Notes::ShapeOf(const std::string& name) const {
  const auto found = inputs_.find(name);
  return found != inputs_.end() ? &found->second.shape : nullptr;
}

absl::Status Notes::Fill(const std::string& name, Value& input) const {
  const auto found = inputs_.find(name);
  if (found == inputs_.end() || !found->second.elements || !HasOneTensor(input) ||
      found->second.shape != input.type.shape) {
    return absl::OkStatus();
  }
  const std::vector<absl::string_view> words =
      absl::StrSplit(*found->second.elements, ',', absl::SkipWhitespace());
  if (std::ssize(words) != ElementCount(input.type.shape)) {
    return Invalid("the comment on input '", name, "' has ", Counted(words.size(), "value"),
                   " for ", ToString(input.type));
  }
  Tensor tensor(ItemType(input.type));
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const absl::string_view word = absl::StripAsciiWhitespace(words[i]);
    const std::optional<Element> element = ParseElement(tensor.dtype(), word);
    if (!element)
      return Invalid("the comment on input '", name, "' has '", word, "', which is no ",
                     Name(tensor.dtype()));
    tensor[i] = *element;
  }
  input.data.tensor = Share(std::move(tensor));
  if (input.type.sequence)
    input.data.tensor = Share(Tensor::Sequence(input.type.dtype, {input.data.tensor}));
  return absl::OkStatus();
}

}  // namespace rwfuzz
