#include "base/text.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"

namespace rwfuzz {
namespace {

// Replaces each quoted or bracketed stretch with an underscore.
std::string WithoutEnclosedText(absl::string_view text) {
  constexpr absl::string_view kOpeners = "'\"([{";
  constexpr absl::string_view kClosers = "'\")]}";
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t kind = kOpeners.find(text[at]);
    const bool apostrophe = text[at] == '\'' && at > 0 && absl::ascii_isalpha(text[at - 1]);
    if (kind == absl::string_view::npos || apostrophe) {
      result += text[at];
      continue;
    }
    int depth = 1;
    size_t end = at;
    while (depth > 0 && ++end < text.size()) {
      if (text[end] == kClosers[kind]) {
        --depth;
      } else if (text[end] == kOpeners[kind]) {
        ++depth;
      }
    }
    result += '_';
    if (depth == 0) at = end;
  }
  return result;
}

bool IsShellSafe(char c) { return absl::ascii_isalnum(c) || absl::StrContains("_-./,:+@%", c); }

}  // namespace

std::string WithoutControlCharacters(absl::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(safe, [](char c) { return c != '\n' && absl::ascii_iscntrl(c); }, ' ');
  return safe;
}

std::string OneLine(absl::string_view text, size_t limit) {
  std::string line = WithoutControlCharacters(text);
  std::ranges::replace(line, '\n', ' ');
  absl::RemoveExtraAsciiWhitespace(&line);
  if (line.size() <= limit) return line;
  // Never cut inside a UTF-8 character.
  while (limit > 0 && (line[limit] & 0xc0) == 0x80) --limit;
  return line.substr(0, limit) + "...";
}

std::string NormalizeMessage(absl::string_view message) {
  const std::string line = WithoutEnclosedText(OneLine(message, 2000));
  std::vector<absl::string_view> words;
  for (absl::string_view word : absl::StrSplit(line, ' ', absl::SkipEmpty())) {
    if (word.front() == '/') word = word.substr(word.rfind('/') + 1);
    if (std::ranges::any_of(word, absl::ascii_isdigit)) word = "_";
    if (word != "_" || words.empty() || words.back() != "_") words.push_back(word);
  }
  return OneLine(absl::StrJoin(words, " "), 200);
}

std::string Slug(absl::string_view text) {
  std::string slug;
  for (const char c : text) {
    if (absl::ascii_isalnum(c)) {
      slug += absl::ascii_tolower(c);
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  return std::string(absl::StripSuffix(slug, "-"));
}

std::string ShellCommand(absl::Span<const std::string> words) {
  return absl::StrJoin(words, " ", [](std::string* out, const std::string& word) {
    if (!word.empty() && std::ranges::all_of(word, IsShellSafe)) {
      *out += word;
    } else {
      absl::StrAppend(out, "'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
    }
  });
}

absl::StatusOr<std::vector<std::string>> SplitCommand(absl::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    if (quote == 0 && absl::ascii_isspace(c)) {
      in_word = false;
      continue;
    }
    if (quote == 0 && absl::StrContains("|&;<>", c)) {
      return Invalid("the command starts with no shell, so quote its '", std::string(1, c),
                     "' or use sh -c");
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes =
        c == '\\' && at + 1 < command.size() &&
        (quote == 0 || (quote == '"' && absl::StrContains("\"\\$`", command[at + 1])));
    if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += escapes ? command[++at] : c;
    }
  }
  if (quote != 0) return Invalid("the command has a quote that never closes");
  if (words.empty()) return Invalid("the command is empty");
  return words;
}

std::string MarkdownBlock(absl::string_view text) {
  std::string fence = "```";
  while (absl::StrContains(text, fence)) fence += '`';
  return absl::StrCat(fence, "\n", absl::StripTrailingAsciiWhitespace(text), "\n", fence, "\n");
}

std::optional<size_t> NumberAfter(absl::string_view log, absl::string_view marker) {
  const size_t at = log.rfind(marker);
  if (at == absl::string_view::npos) return std::nullopt;
  log.remove_prefix(at + marker.size());
  size_t number = 0;
  return absl::SimpleAtoi(log.substr(0, log.find_first_not_of("0123456789")), &number)
             ? std::optional(number)
             : std::nullopt;
}

std::string Counted(size_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Percentage(double part, double whole) {
  return absl::StrFormat("%.1f%%", whole > 0 ? 100 * part / whole : 0);
}

absl::string_view WithoutByteOrderMark(absl::string_view text) {
  return absl::StripPrefix(text, "\xef\xbb\xbf");
}

}  // namespace rwfuzz
