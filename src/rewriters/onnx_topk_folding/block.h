// A GPU's thread block on one CPU thread. Each GPU thread is a coroutine that runs until it has to
// wait, so a missing barrier shows as it would on a device: by the order of the lanes.
#pragma once

#include <coroutine>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/random.h"

namespace rwfuzz::topk_folding {

inline constexpr int kWarpSize = 32;
inline constexpr int kMostThreads = 2 * kWarpSize;
inline constexpr int kSharedInts = 32;

enum class Wait : uint8_t { kNothing, kWarp, kBlock };

class Thread {
 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language names it.
    Wait waiting = Wait::kNothing;

    Thread get_return_object() {
      return Thread(std::coroutine_handle<promise_type>::from_promise(*this));
    }
    static std::suspend_always initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    // "co_await Wait::kBlock" is a barrier.
    std::suspend_always await_transform(Wait what) {
      waiting = what;
      return {};
    }
    void return_void() {}
    static void unhandled_exception() { std::terminate(); }
  };

  Thread(Thread&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Thread& operator=(Thread&&) = delete;
  ~Thread() {
    if (handle_) handle_.destroy();
  }

  // Gives what it then waits for, which is nothing once it is done.
  Wait Resume() const {
    handle_.resume();
    return std::exchange(handle_.promise().waiting, Wait::kNothing);
  }

 private:
  explicit Thread(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

class Block {
 public:
  // `size` is a multiple of the warp's. `seed` decides the order of the lanes.
  Block(int size, uint64_t seed) : size_(size), seed_(seed) {}

  int size() const { return size_; }
  int* shared() const { return shared_.get(); }
  // Returns when all threads have. `kernel` gets each thread's index.
  void Launch(absl::FunctionRef<Thread(int)> kernel) const;

 private:
  int size_;
  uint64_t seed_;
  std::unique_ptr<int[]> shared_ = std::make_unique<int[]>(kSharedInts);
};

}  // namespace rwfuzz::topk_folding
