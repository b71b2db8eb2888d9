// A 64-bit hash that is the same in every process and release. absl::Hash is not, and input
// values, signatures and file names all derive from hashes.
#pragma once

#include <cstdint>
#include <cstring>

#include "absl/strings/string_view.h"

namespace rwfuzz {

constexpr uint64_t Scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

class Hasher {
 public:
  Hasher& Add(uint64_t word) {
    state_ = Scramble(state_ + word) + 0x9e3779b97f4a7c15;
    return *this;
  }

  Hasher& Add(absl::string_view bytes) {
    Add(bytes.size());
    for (size_t at = 0; at < bytes.size(); at += sizeof(uint64_t)) {
      const absl::string_view chunk = bytes.substr(at, sizeof(uint64_t));
      uint64_t word = 0;
      std::memcpy(&word, chunk.data(), chunk.size());
      Add(word);
    }
    return *this;
  }

  uint64_t value() const { return state_; }

 private:
  uint64_t state_ = 1;
};

template <typename... Parts>
uint64_t StableHash(const Parts&... parts) {
  Hasher hasher;
  (hasher.Add(parts), ...);
  return hasher.value();
}

}  // namespace rwfuzz
