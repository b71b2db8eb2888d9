#include "rewriters/onnx_topk_folding/block.h"

#include <algorithm>
#include <numeric>

#include "absl/types/span.h"

namespace rwfuzz::topk_folding {
namespace {

// Lets the threads go on if all that are left wait for `what`.
bool Release(absl::Span<const Thread> threads, Wait what) {
  const auto waits = [&](const Thread& thread) {
    return !thread.done() && thread.waiting() == what;
  };
  const auto is_elsewhere = [&](const Thread& thread) { return !thread.done() && !waits(thread); };
  if (std::ranges::none_of(threads, waits) || std::ranges::any_of(threads, is_elsewhere))
    return false;
  for (const Thread& thread : threads) thread.waiting() = Wait::kNothing;
  return true;
}

}  // namespace

void Block::Launch(absl::FunctionRef<Thread(int)> kernel) const {
  std::vector<Thread> threads;
  threads.reserve(size_);
  for (int index = 0; index < size_; ++index) threads.push_back(kernel(index));
  std::vector<int> order(size_);
  std::iota(order.begin(), order.end(), 0);
  Random(seed_).Shuffle(order);
  while (!std::ranges::all_of(threads, &Thread::done)) {
    for (const int index : order) {
      if (!threads[index].done() && threads[index].waiting() == Wait::kNothing)
        threads[index].Resume();
    }
    bool released = Release(threads, Wait::kBlock);
    for (int first = 0; first < size_; first += kWarpSize)
      released |= Release(absl::MakeSpan(threads).subspan(first, kWarpSize), Wait::kWarp);
    if (released) continue;
    // Threads that have diverged get no order from a device either.
    for (const Thread& thread : threads) thread.waiting() = Wait::kNothing;
  }
}

}  // namespace rwfuzz::topk_folding
