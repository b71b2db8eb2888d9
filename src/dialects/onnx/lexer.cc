#include "dialects/onnx/lexer.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr absl::string_view kLineEnds = "\r\n";

bool IsWordCharacter(char c) { return absl::ascii_isalnum(c) || c == '_'; }

// ONNX writes these as they are, and a terminal would obey them. So they get an escape of our own,
// which ONNX's printer never writes and its parser tolerates.
bool NeedsHexEscape(char c) { return absl::ascii_iscntrl(c) && c != '\n' && c != '\t'; }

// `text` starts behind a backslash.
char TakeEscaped(absl::string_view& text) {
  int code = 0;
  const bool hex = text.size() > 2 && text[0] == 'x' && absl::ascii_isxdigit(text[1]) &&
                   absl::ascii_isxdigit(text[2]) && absl::SimpleHexAtoi(text.substr(1, 2), &code) &&
                   NeedsHexEscape(static_cast<char>(code));
  const char escaped = hex ? static_cast<char>(code) : text[0];
  text.remove_prefix(hex ? 3 : 1);
  return escaped;
}

template <typename T>
bool Convert(absl::string_view token, T& number) {
  if constexpr (std::is_integral_v<T>) {
    return absl::SimpleAtoi(token, &number);
  } else {
    bool converted = false;
    if constexpr (std::is_same_v<T, float>) {
      converted = absl::SimpleAtof(token, &number);
    } else {
      converted = absl::SimpleAtod(token, &number);
    }
    // A number that is too large comes back as an infinity.
    return converted && (!std::isinf(number) || std::ranges::none_of(token, absl::ascii_isdigit));
  }
}

}  // namespace

absl::string_view Lexer::Rest() {
  while (absl::StartsWith(rest_ = absl::StripLeadingAsciiWhitespace(rest_), "#"))
    rest_.remove_prefix(std::min(rest_.find_first_of(kLineEnds), rest_.size()));
  return rest_;
}

void Lexer::Require(const absl::Status& status) {
  if (status.ok()) return;
  status_.Update(status);
  rest_ = {};
}

void Lexer::Fail(absl::string_view expected) {
  if (!status_.ok()) return;
  const absl::string_view rest = Rest();
  const std::string before = absl::StrReplaceAll(text_.substr(0, text_.size() - rest.size()),
                                                 {{"\r\n", "\n"}, {"\r", "\n"}});
  const std::string found = OneLine(rest.substr(0, rest.find_first_of(kLineEnds)), 40);
  Require(Invalid("line ", std::ranges::count(before, '\n') + 1, ": expected ", expected, ", not ",
                  rest.empty() ? "the end" : absl::StrCat("'", found, "'")));
}

bool Lexer::Sees(absl::string_view characters) {
  return !AtEnd() && absl::StrContains(characters, rest_.front());
}

bool Lexer::Take(absl::string_view token) { return !AtEnd() && absl::ConsumePrefix(&rest_, token); }

void Lexer::Expect(absl::string_view token) {
  if (!Take(token)) Fail(absl::StrCat("'", token, "'"));
}

void Lexer::List(absl::string_view brackets, absl::FunctionRef<void()> item) {
  const absl::string_view close = brackets.substr(1);
  Expect(brackets.substr(0, 1));
  if (AtEnd()) return Fail(absl::StrCat("'", close, "'"));
  if (Take(close)) return;
  do {
    item();
  } while (Take(","));
  if (!Take(close)) Fail(absl::StrCat("',' or '", close, "'"));
}

absl::string_view Lexer::Word(absl::string_view also) {
  const absl::string_view rest = Rest();
  size_t length = 0;
  while (length < rest.size() &&
         (IsWordCharacter(rest[length]) || absl::StrContains(also, rest[length])))
    ++length;
  rest_.remove_prefix(length);
  return rest.substr(0, length);
}

std::string Lexer::String() {
  std::string contents;
  absl::string_view rest = Rest();
  const bool opens = absl::ConsumePrefix(&rest, "\"");
  while (opens && !rest.empty()) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == '"') {
      rest_ = rest;
      return contents;
    }
    contents += c == '\\' && !rest.empty() ? TakeEscaped(rest) : c;
  }
  Fail(opens ? "a string that ends" : "a string");
  return "";
}

bool Lexer::SeesName() { return Sees("\"_") || (!AtEnd() && absl::ascii_isalpha(rest_.front())); }

std::string Lexer::Name() {
  if (!SeesName()) Fail("a name");
  return Sees("\"") ? String() : std::string(Word());
}

absl::string_view Lexer::PeekNumber() {
  Rest();
  return Lexer(*this).Word("+-.");
}

template <typename T>
T Lexer::Number(absl::string_view expected) {
  const absl::string_view token = PeekNumber();
  if (T number = 0; Convert(token, number)) {
    rest_.remove_prefix(token.size());
    return number;
  }
  Fail(expected);
  return 0;
}

template float Lexer::Number(absl::string_view);
template double Lexer::Number(absl::string_view);
template int32_t Lexer::Number(absl::string_view);
template int64_t Lexer::Number(absl::string_view);
template uint64_t Lexer::Number(absl::string_view);

std::string Quoted(absl::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (NeedsHexEscape(c)) {
      absl::StrAppendFormat(&quoted, "\\x%02x", c);
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

}  // namespace rwfuzz::onnx_dialect
