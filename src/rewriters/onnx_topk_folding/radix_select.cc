#include "rewriters/onnx_topk_folding/radix_select.h"

#include <array>

#include "base/hash.h"
#include "rewriters/onnx_topk_folding/block.h"
#include "rewriters/onnx_topk_folding/pass.h"

namespace rwfuzz::topk_folding {
namespace {

constexpr int kDigitBits = 4;
constexpr int kDigits = 1 << kDigitBits;

using Counts = std::array<int, kDigits>;

// `Key` is unsigned and as wide as the elements. An element that comes first has the larger key.
template <typename Key>
class Kernel {
 public:
  Kernel(const Selection& selection, RewriteContext& context)
      : size_(selection.row_size),
        k_(selection.k),
        context_(context),
        block_(size_ > kWarpSize ? kMostThreads : kWarpSize,
               StableHash(selection.elements.front(), selection.elements.back(), size_)),
        registers_(block_.size()),
        chosen_(selection.elements.size() / size_ * k_) {
    keys_.reserve(selection.elements.size());
    filtered_keys_.reserve(selection.elements.size());
    for (const uint64_t bits : selection.elements) {
      const Key key = KeyOf(selection.dtype, static_cast<Key>(bits));
      keys_.push_back(selection.largest ? key : static_cast<Key>(~key));
      filtered_keys_.push_back(keys_.back());
      if (context.Has(kNegativeZeroDigits) && IsFloat(selection.dtype) && !selection.largest &&
          bits == kSignBit)
        filtered_keys_.back() = kSignBit;
    }
  }

  std::vector<int64_t> Run() && {
    if (size_ > block_.size()) context_.Note(kLongRow);
    block_.Launch([this](int thread) { return SelectRows(thread); });
    for (size_t row = 0; row < keys_.size() / size_; ++row) {
      const Key* keys = &keys_[row * size_];
      std::sort(
          chosen_.data() + row * k_, chosen_.data() + (row + 1) * k_,
          [&](int64_t a, int64_t b) { return keys[a] != keys[b] ? keys[a] > keys[b] : a < b; });
    }
    return std::move(chosen_);
  }

 private:
  static constexpr int kBits = 8 * sizeof(Key);
  static constexpr Key kSignBit = Key{1} << (kBits - 1);

  // The digits that the k-th key is known to have, and its rank among the keys that have them.
  struct Prefix {
    Key bits = 0;
    Key mask = 0;
    int64_t rank = 0;
    bool unique = false;

    bool Fits(Key key) const { return (key & mask) == bits; }
  };

  Key KeyOf(DType dtype, Key bits) const {
    if (!IsFloat(dtype)) return IsSigned(dtype) ? bits ^ kSignBit : bits;
    // Both zeros are equal. A negative float gets smaller as its magnitude grows.
    if (bits == kSignBit) return kSignBit;
    return (bits & kSignBit) != 0 && !context_.Has(kNegativeFloatOrder) ? static_cast<Key>(~bits)
                                                                        : bits ^ kSignBit;
  }

  void CountOwnDigits(int64_t row, const Prefix& prefix, int shift, int thread) {
    Counts counts = {};
    for (int64_t i = row * size_ + thread; i < (row + 1) * size_; i += block_.size()) {
      if (prefix.Fits(filtered_keys_[i])) ++counts[keys_[i] >> shift & (kDigits - 1)];
    }
    registers_[thread] = counts;
  }

  // Each of a warp's first lanes sums one digit over the warp's registers.
  void AddWarpCounts(int thread) {
    const int lane = thread % kWarpSize;
    if (lane >= kDigits) return;
    const Counts* warp = &registers_[thread - lane];
    int sum = 0;
    for (int other = 0; other < kWarpSize; ++other) sum += warp[other][lane];
    block_.shared()[lane] += sum;
  }

  void Narrow(Prefix& prefix, int shift) const {
    const int* counts = block_.shared();
    for (int digit = kDigits - 1; digit >= 0; --digit) {
      const int count = counts[digit];
      if (count < prefix.rank) {
        prefix.rank -= count;
        continue;
      }
      prefix.bits |= static_cast<Key>(digit) << shift;
      prefix.mask |= static_cast<Key>(kDigits - 1) << shift;
      prefix.unique = count == 1;
      return;
    }
  }

  // Threads take slots from a counter in shared memory.
  void Take(int64_t row, int64_t position) {
    if (const int slot = block_.shared()[0]++; slot >= 0 && slot < k_)
      chosen_[row * k_ + slot] = position;
  }

  void TakeTies(int64_t row, Key last, int thread) {
    // One thread takes them all, in the order of their positions.
    const bool everyone = context_.Has(kUnstableTies);
    if (thread != 0 && !everyone) return;
    for (int64_t i = thread; i < size_; i += everyone ? block_.size() : 1) {
      if (keys_[row * size_ + i] == last) Take(row, i);
    }
    if (block_.shared()[0] > k_) context_.Note(kSplitTie);
  }

  Thread SelectRows(int thread) {
    for (int64_t row = 0; row < std::ssize(keys_) / size_; ++row) {
      const Key* keys = &keys_[row * size_];
      Prefix prefix = {.rank = k_};
      for (int shift = kBits - kDigitBits; shift >= 0 && !prefix.unique; shift -= kDigitBits) {
        if (thread < kDigits) block_.shared()[thread] = 0;
        co_await Wait::kBlock;
        CountOwnDigits(row, prefix, shift, thread);
        co_await Wait::kWarp;
        AddWarpCounts(thread);
        co_await Wait::kBlock;
        Narrow(prefix, shift);
        // The counts are cleared next.
        if (!context_.Has(kMissingBarrier)) co_await Wait::kBlock;
      }
      Key last = prefix.bits;
      if (prefix.unique) {
        // One element has the prefix. Its thread hands it on: a flag, and the key.
        auto* found = reinterpret_cast<char*>(block_.shared());
        if (thread < (context_.Has(kSharedMemoryOverflow) ? kWarpSize : 2))
          std::memset(found + thread * sizeof(Key), 0, sizeof(Key));
        co_await Wait::kBlock;
        for (int64_t i = thread; i < size_; i += block_.size()) {
          if (!prefix.Fits(keys[i])) continue;
          context_.Note(kFoundPattern);
          const Key pair[] = {1, keys[i]};
          std::memcpy(found, pair, sizeof pair);
        }
        co_await Wait::kBlock;
        if (found[0] != 0) std::memcpy(&last, found + sizeof(Key), sizeof(Key));
        co_await Wait::kBlock;
      }
      if (thread == 0) block_.shared()[0] = 0;
      co_await Wait::kBlock;
      for (int64_t i = thread; i < size_; i += block_.size()) {
        if (keys[i] > last) Take(row, i);
      }
      co_await Wait::kBlock;
      TakeTies(row, last, thread);
      co_await Wait::kBlock;
    }
  }

  const int64_t size_;
  const int64_t k_;
  RewriteContext& context_;
  const Block block_;
  // By thread. Other lanes of the warp may read them.
  std::vector<Counts> registers_;
  std::vector<Key> keys_;
  // What is compared with a prefix.
  std::vector<Key> filtered_keys_;
  std::vector<int64_t> chosen_;
};

}  // namespace

std::vector<int64_t> SelectTopK(const Selection& selection, RewriteContext& context) {
  if (selection.elements.empty()) return {};
  switch (ByteWidth(selection.dtype)) {
    case 1:
      return Kernel<uint8_t>(selection, context).Run();
    case 2:
      return Kernel<uint16_t>(selection, context).Run();
    case 4:
      return Kernel<uint32_t>(selection, context).Run();
    default:
      return Kernel<uint64_t>(selection, context).Run();
  }
}

}  // namespace rwfuzz::topk_folding
