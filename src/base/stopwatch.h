#pragma once

#include <chrono>

namespace rwfuzz {

// Wall time since construction, on a clock that never jumps.
class Stopwatch {
 public:
  double Seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace rwfuzz
