#include "dialects/text/scanner.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"

namespace rwfuzz {
namespace {

constexpr size_t kNone = absl::string_view::npos;

// Faster on a few characters than memchr, which a sanitizer intercepts.
constexpr bool IsOneOf(char c, absl::string_view characters) {
  return std::ranges::any_of(characters, [c](char listed) { return listed == c; });
}

// What opens or closes a group, a string or a comment.
constexpr auto kIsPunctuation = [] {
  std::array<bool, 256> table = {};
  for (const char c : absl::string_view("([{<)]}>\"/")) table[static_cast<uint8_t>(c)] = true;
  return table;
}();

bool IsPlain(char c) { return !kIsPunctuation[static_cast<uint8_t>(c)]; }

// Each of these gives the length of what `text` starts with, or 0.
size_t CommentLength(absl::string_view text) {
  if (absl::StartsWith(text, "//")) return std::min(text.find('\n'), text.size());
  if (!absl::StartsWith(text, "/*")) return 0;
  const size_t end = text.find("*/", 2);
  return end == kNone ? text.size() : end + 2;
}

size_t StringLength(absl::string_view text) {
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  return 0;
}

// Angle brackets count only in a group that starts with one, since elsewhere they may compare.
size_t GroupLength(absl::string_view text) {
  if (text.empty() || !IsOneOf(text.front(), "([{<\"")) return 0;
  const bool angles = text.front() == '<';
  int64_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (IsPlain(c)) continue;
    if (c == '"' || c == '/') {
      const size_t length =
          c == '"' ? StringLength(text.substr(at)) : CommentLength(text.substr(at));
      if (c == '"' && length == 0) return 0;
      at += std::max<size_t>(length, 1) - 1;
    } else if (c == '(' || c == '[' || c == '{' || (angles && c == '<')) {
      ++depth;
    } else if (c == ')' || c == ']' || c == '}' || (angles && c == '>' && text[at - 1] != '-')) {
      --depth;
    }
    if (depth == 0) return at + 1;
  }
  return 0;
}

}  // namespace

Scanner::Scanner(absl::string_view text) : text_(WithoutByteOrderMark(text)), rest_(text_) {}

void Scanner::SkipSpace() {
  while (!rest_.empty()) {
    if (absl::ascii_isspace(rest_.front())) {
      rest_.remove_prefix(1);
    } else if (rest_.front() != '/' || Cut(CommentLength(rest_)).empty()) {
      break;
    }
  }
}

bool Scanner::TakeWord(absl::string_view word) {
  Scanner ahead = *this;
  if (ahead.Word("_.-") != word) return false;
  *this = ahead;
  return true;
}

absl::Status Scanner::Expect(absl::string_view token) {
  return Take(token) ? absl::OkStatus() : Error(absl::StrCat("'", token, "'"));
}

absl::string_view Scanner::Word(absl::string_view also) {
  const absl::string_view rest = Rest();
  size_t length = 0;
  while (length < rest.size() && (absl::ascii_isalnum(rest[length]) || IsOneOf(rest[length], also)))
    ++length;
  return Cut(length);
}

std::optional<int64_t> Scanner::Integer() {
  size_t length = Sees("-") ? 1 : 0;
  while (length < rest_.size() && absl::ascii_isdigit(rest_[length])) ++length;
  const absl::string_view digits = rest_.substr(0, length);
  int64_t number = 0;
  if (!absl::SimpleAtoi(digits, &number)) return std::nullopt;
  Cut(digits.size());
  return number;
}

absl::string_view Scanner::Group() { return Cut(GroupLength(Rest())); }

absl::string_view Scanner::Until(absl::string_view ends) {
  const absl::string_view rest = Rest();
  size_t length = 0;
  while (length < rest.size() && !IsOneOf(rest[length], ends)) {
    const absl::string_view here = rest.substr(length);
    const bool opens =
        IsOneOf(here.front(), "([{\"") || (here.front() == '<' && !absl::StartsWith(here, "<="));
    if (!opens) {
      length += std::max<size_t>(here.front() == '/' ? CommentLength(here) : 0, 1);
      continue;
    }
    const size_t group = GroupLength(here);
    length = group == 0 ? rest.size() : length + group;
  }
  return absl::StripTrailingAsciiWhitespace(Cut(length));
}

void Scanner::SkipLine() { Cut(rest_.find('\n')); }

absl::Status Scanner::Error(absl::string_view expected) {
  const absl::string_view rest = Rest();
  const absl::string_view before = text_.substr(0, rest.data() - text_.data());
  return Invalid("line ", std::ranges::count(before, '\n') + 1, ": expected ", expected, ", not ",
                 rest.empty()
                     ? "the end"
                     : absl::StrCat("'", OneLine(rest.substr(0, rest.find('\n')), 40), "'"));
}

std::string WithLineFeeds(absl::string_view text) {
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
}

absl::Status CheckBrackets(absl::string_view text) {
  constexpr absl::string_view kOpeners = "([{<";
  constexpr absl::string_view kClosers = ")]}>";
  std::string awaited;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (IsPlain(c) && c != '-') continue;
    const absl::string_view rest = text.substr(at);
    const char next = rest.size() > 1 ? rest[1] : ' ';
    const bool may_close = !awaited.empty() && awaited.back() == c;
    if (c == '"' && StringLength(rest) == 0) return Scanner(text, rest).Error("a string that ends");
    if (c == '"' || c == '/') {
      at += std::max<size_t>(c == '"' ? StringLength(rest) : CommentLength(rest), 1) - 1;
    } else if ((c == '-' && next == '>') ||
               (next == '=' && (c == '<' || (c == '>' && !may_close)))) {
      ++at;
    } else if (IsOneOf(c, kOpeners)) {
      awaited.push_back(kClosers[std::ranges::find(kOpeners, c) - kOpeners.begin()]);
    } else if (may_close) {
      awaited.pop_back();
    } else if (IsOneOf(c, kClosers)) {
      return Scanner(text, rest)
          .Error(awaited.empty() ? "no closing bracket"
                                 : absl::StrCat("'", awaited.substr(awaited.size() - 1), "'"));
    }
  }
  if (awaited.empty()) return absl::OkStatus();
  return Scanner(text, text.substr(text.size()))
      .Error(absl::StrCat("'", awaited.substr(awaited.size() - 1), "'"));
}

Views SplitList(absl::string_view text) {
  Views parts;
  for (Scanner scanner(text); !scanner.AtEnd(); scanner.Take(","))
    parts.push_back(scanner.Until(","));
  return parts;
}

absl::string_view Inside(absl::string_view group) {
  return group.size() < 2 ? "" : group.substr(1, group.size() - 2);
}

absl::StatusOr<Ints> ParseInts(absl::string_view text) {
  Scanner scanner(absl::StartsWith(text, "{") || absl::StartsWith(text, "[") ? Inside(text) : text);
  Ints list;
  while (!scanner.AtEnd()) {
    const std::optional<int64_t> number = scanner.Integer();
    if (!number || !(scanner.Take(",") || scanner.AtEnd()))
      return Invalid("'", OneLine(text, 40), "' is no list of integers");
    list.push_back(*number);
  }
  return list;
}

}  // namespace rwfuzz
