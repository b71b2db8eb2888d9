#include "rewriters/onnx_topk_folding/block.h"

#include <numeric>

namespace rwfuzz::topk_folding {

void Block::Launch(absl::FunctionRef<Thread(int)> kernel) const {
  std::vector<Thread> threads;
  threads.reserve(size_);
  for (int index = 0; index < size_; ++index) threads.push_back(kernel(index));
  std::vector<int> order(size_);
  std::iota(order.begin(), order.end(), 0);
  Random(seed_).Shuffle(order);
  // Each has a bit for each thread.
  uint64_t running = ~uint64_t{0} >> (kMostThreads - size_);
  uint64_t at_warp = 0;
  uint64_t at_block = 0;
  while (running != 0) {
    for (const int index : order) {
      const uint64_t bit = uint64_t{1} << index;
      if ((running & ~at_warp & ~at_block & bit) == 0) continue;
      const Wait wait = threads[index].Resume();
      if (wait == Wait::kNothing) running ^= bit;
      (wait == Wait::kWarp ? at_warp : at_block) |= bit & running;
    }
    const uint64_t before = at_warp;
    for (const uint64_t warp : {uint64_t{UINT32_MAX}, ~uint64_t{UINT32_MAX}}) {
      if ((at_block & warp) == 0) at_warp &= ~warp;
    }
    // All are at the block's barrier, or they have diverged and get no order from a device either.
    if (at_warp == before) at_warp = at_block = 0;
  }
}

}  // namespace rwfuzz::topk_folding
