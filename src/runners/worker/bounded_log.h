// What is kept of a child's output. Standard library only.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <string>
#include <utility>

namespace rwfuzz {

// The first words say what went wrong and the last ones how it ended, so the middle gives way.
class BoundedLog {
 public:
  explicit BoundedLog(size_t head_bytes = kKeptBytes) : head_bytes_(head_bytes) {}

  bool is_cut() const { return text_.size() > head_bytes_ + kKeptBytes || dropped_; }

  // Reads once from a pipe, and returns what `read` does.
  ssize_t ReadFrom(int pipe) {
    char buffer[1 << 16];
    const ssize_t count = read(pipe, buffer, sizeof buffer);
    if (count > 0) text_.append(buffer, count);
    if (text_.size() > head_bytes_ + 2 * kKeptBytes) Cut();
    return count;
  }

  // Reads what a pipe that does not block holds now, even if its writer never stops.
  void Drain(int pipe) {
    for (int reads = 0; reads < kReadsOfAFullPipe && ReadFrom(pipe) > 0; ++reads) {
    }
  }

  std::string Take() {
    if (is_cut()) Cut();
    if (std::exchange(dropped_, false)) text_.insert(head_bytes_, "\n[cut]\n");
    return std::exchange(text_, {});
  }

 private:
  static constexpr size_t kKeptBytes = 1 << 19;
  static constexpr int kReadsOfAFullPipe = 17;

  void Cut() {
    text_.erase(head_bytes_, text_.size() - head_bytes_ - kKeptBytes);
    dropped_ = true;
  }

  size_t head_bytes_;
  std::string text_;
  bool dropped_ = false;
};

}  // namespace rwfuzz
