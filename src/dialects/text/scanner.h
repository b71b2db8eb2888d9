// Cuts tokens off the front of a text, past white space and C-style comments.
#pragma once

#include <optional>
#include <vector>

#include "absl/strings/match.h"
#include "base/status.h"
#include "tensor/shape.h"

namespace rwfuzz {

// Parts of a text, of which there are mostly few.
using Views = absl::InlinedVector<absl::string_view, 4>;

class Scanner {
 public:
  explicit Scanner(absl::string_view text);

  // Scans a part of `text`, with the lines of the whole in its errors.
  Scanner(absl::string_view text, absl::string_view part) : text_(text), rest_(part) {}

  bool AtEnd() { return Rest().empty(); }
  // What is left, from the next token on.
  absl::string_view Rest() {
    if (!rest_.empty() && (rest_.front() <= ' ' || rest_.front() == '/')) SkipSpace();
    return rest_;
  }
  // Whether `c` follows with no space before it.
  bool Touches(char c) const { return !rest_.empty() && rest_.front() == c; }
  bool Sees(absl::string_view token) {
    Rest();
    return Touches(token.front()) && (token.size() == 1 || absl::StartsWith(rest_, token));
  }
  bool Take(absl::string_view token) { return Sees(token) && !Cut(token.size()).empty(); }
  // As Take, for a whole word.
  bool TakeWord(absl::string_view word);
  absl::Status Expect(absl::string_view token);

  // Letters, digits and any of `also`. Empty if there are none.
  absl::string_view Word(absl::string_view also = "_");
  std::optional<int64_t> Integer();
  // A string, or a bracket with all up to its partner, both ends included. Empty if none opens
  // here, or if it never closes.
  absl::string_view Group();
  // Up to one of `ends` outside groups, or to the end.
  absl::string_view Until(absl::string_view ends);
  void SkipLine();
  // From `start`, an earlier Rest(), to here.
  absl::string_view Since(absl::string_view start) const {
    return start.substr(0, start.size() - rest_.size());
  }

  // Names the line, and what stands there.
  absl::Status Error(absl::string_view expected);

 private:
  void SkipSpace();
  absl::string_view Cut(size_t length) {
    const absl::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(token.size());
    return token;
  }

  absl::string_view text_;
  absl::string_view rest_;
};

// With a line feed for each CR LF, and for each CR alone.
std::string WithLineFeeds(absl::string_view text);
// That each bracket, angle brackets too, has a partner of its kind.
absl::Status CheckBrackets(absl::string_view text);
// The parts of `text` between the commas outside groups, without the space around them.
Views SplitList(absl::string_view text);
// Without its first and last character.
absl::string_view Inside(absl::string_view group);
// The integers of "1, 2", "{1, 2}" or "[1, 2]".
absl::StatusOr<Ints> ParseInts(absl::string_view text);

}  // namespace rwfuzz
