// The tokens of ONNX's text syntax. The first error is kept and ends the text, so a parser goes on
// without checks and asks for the status once.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace rwfuzz::onnx_dialect {

class Lexer {
 public:
  explicit Lexer(absl::string_view text) : text_(text), rest_(text) {}

  const absl::Status& status() const { return status_; }
  // Names the line, and what stands there.
  void Fail(absl::string_view expected);
  // Ends the text if `status` is an error.
  void Require(const absl::Status& status);

  bool AtEnd() { return Rest().empty(); }
  // Whether one of `characters` comes next.
  bool Sees(absl::string_view characters);
  bool Take(absl::string_view token);
  void Expect(absl::string_view token);
  // Calls `item` for each entry between the two `brackets`.
  void List(absl::string_view brackets, absl::FunctionRef<void()> item);

  // Letters, digits, underscores and any of `also`. Empty if there are none.
  absl::string_view Word(absl::string_view also = "");
  absl::string_view PeekWord() const { return Lexer(*this).Word(); }
  std::string String();
  // An identifier or a string.
  bool SeesName();
  std::string Name();

  // What would be taken for a number, whether or not it is one.
  absl::string_view PeekNumber();
  // For float, double, int32_t, int64_t and uint64_t.
  template <typename T>
  T Number(absl::string_view expected);

 private:
  // What is left, past white space and comments.
  absl::string_view Rest();

  absl::string_view text_;
  absl::string_view rest_;
  absl::Status status_;
};

// The spelling that Lexer::String reads.
std::string Quoted(absl::string_view text);

}  // namespace rwfuzz::onnx_dialect
