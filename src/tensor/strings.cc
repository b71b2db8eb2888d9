#include "tensor/strings.h"

#include <mutex>
#include <unordered_map>

#include "base/hash.h"

namespace rwfuzz {
namespace {

// Entries are only ever added, and never move.
struct Texts {
  std::mutex mutex;
  std::unordered_map<uint64_t, std::string> by_hash;
};

Texts& AllTexts() {
  static auto* const kTexts = new Texts;
  return *kTexts;
}

}  // namespace

Element TextElement(absl::string_view text) {
  const uint64_t hash = text.empty() ? 0 : StableHash(text);
  const std::lock_guard lock(AllTexts().mutex);
  AllTexts().by_hash.try_emplace(hash, text);
  return {.bits = hash};
}

absl::string_view TextOf(const Element& element) {
  const std::lock_guard lock(AllTexts().mutex);
  const auto found = AllTexts().by_hash.find(element.bits);
  return found != AllTexts().by_hash.end() ? absl::string_view(found->second) : "";
}

}  // namespace rwfuzz
