#include "dialects/text/literals.h"

#include "dialects/text/scanner.h"

namespace rwfuzz {
namespace {

void AppendNested(const Tensor& tensor, int64_t axis, int64_t& next, absl::string_view brackets,
                  absl::FunctionRef<std::string(const Element&)> spell, std::string& text) {
  if (axis == tensor.rank()) return absl::StrAppend(&text, spell(tensor[next++]));
  text += brackets[0];
  for (int64_t i = 0; i < tensor.shape()[axis]; ++i) {
    if (i > 0) text += ", ";
    AppendNested(tensor, axis + 1, next, brackets, spell, text);
  }
  text += brackets[1];
}

}  // namespace

std::vector<absl::string_view> LiteralWords(absl::string_view text) {
  std::vector<absl::string_view> words;
  for (Scanner scanner(text); !scanner.AtEnd();) {
    const absl::string_view word = scanner.Word(".+-");
    if (!word.empty()) {
      words.push_back(word);
    } else {
      scanner.Take(scanner.Rest().substr(0, 1));
    }
  }
  return words;
}

std::string NestedLiteral(const Tensor& tensor, absl::string_view brackets,
                          absl::FunctionRef<std::string(const Element&)> spell) {
  std::string text;
  int64_t next = 0;
  AppendNested(tensor, 0, next, brackets, spell, text);
  return text;
}

}  // namespace rwfuzz
