// Makes text from a model or a tool safe to show, to quote and to compare.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace rwfuzz {

// One line without control characters, cut to about `limit` bytes.
std::string OneLine(absl::string_view text, size_t limit = 400);

// Keeps the lines, but nothing that a terminal would obey.
std::string WithoutControlCharacters(absl::string_view text);

// Drops what varies between two reports of one fault: numbers, quoted names, lists and folders.
std::string NormalizeMessage(absl::string_view message);

// Lower-case letters, digits and single dashes, for file names.
std::string Slug(absl::string_view text);

// A command line that a POSIX shell splits back into `words`.
std::string ShellCommand(absl::Span<const std::string> words);

// The words of a command line, with a shell's quotes and backslashes, and nothing else of a shell.
absl::StatusOr<std::vector<std::string>> SplitCommand(absl::string_view command);

// A Markdown code block that `text` cannot end early.
std::string MarkdownBlock(absl::string_view text);

// The number that follows the last `marker` in `log`.
std::optional<size_t> NumberAfter(absl::string_view log, absl::string_view marker);

// "1 node", "2 nodes".
std::string Counted(size_t count, absl::string_view noun);

std::string Percentage(double part, double whole);

absl::string_view WithoutByteOrderMark(absl::string_view text);

}  // namespace rwfuzz
