#include "dialects/mir/memory.h"

#include "base/hash.h"
#include "base/random.h"

namespace rwfuzz::mir {
namespace {

constexpr absl::string_view kSpaceNames[] = {"global memory", "scratch memory", "local memory",
                                             "buffer memory"};

// Arguments that count a loop's trips must be small, and floats are best near one.
uint32_t FirstContent(Space space, uint64_t address) {
  Random random(StableHash(static_cast<uint64_t>(space), address));
  const ValueStyle style =
      random.Pick({ValueStyle::kWhole, ValueStyle::kRealBits, ValueStyle::kBits});
  return DrawElement(kVector32, style, random).bits;
}

}  // namespace

Computed Listed(absl::Span<const Bits> words, DType dtype) {
  const auto list = [&](uint64_t Bits::* part) {
    return Share(Tensor::Tabulated({dtype, {std::ssize(words)}},
                                   [&](int64_t i) { return Wrap(dtype, words[i].*part); }));
  };
  return {.tensor = list(&Bits::value), .undefined_bits = list(&Bits::undefined)};
}

// Each lane has its own scratch. Those addresses and local ones have 32 bits.
Memory::Key Memory::KeyOf(Address address) {
  uint64_t word = address.byte & ~uint64_t{3};
  if (address.space == Space::kScratch || address.space == Space::kLocal) word &= UINT32_MAX;
  if (address.space == Space::kScratch) word |= static_cast<uint64_t>(address.lane) << 32;
  return {address.space, word};
}

Bits Memory::WordAt(Key key, bool as_at_start) const {
  const auto stored = as_at_start ? words_.end() : words_.find(key);
  return stored != words_.end() ? stored->second : Bits{FirstContent(key.first, key.second)};
}

Bits Memory::Load(Address address, int bytes, bool as_at_start) const {
  const int skipped = static_cast<int>(address.byte % 4);
  Bits data = WordAt(KeyOf(address), as_at_start);
  address.byte += 4;
  if (skipped + bytes > 4) data = data | WordAt(KeyOf(address), as_at_start) << 32;
  return data >> 8 * skipped & (UINT32_MAX >> (32 - 8 * bytes));
}

void Memory::Store(Address address, int bytes, Bits data) {
  const int skipped = static_cast<int>(address.byte % 4);
  uint64_t mask = uint64_t{UINT32_MAX >> (32 - 8 * bytes)} << 8 * skipped;
  for (data = data << 8 * skipped; mask != 0; mask >>= 32, data = data >> 32, address.byte += 4) {
    const Bits word = (WordAt(KeyOf(address), false) & ~mask) | (data & mask & UINT32_MAX);
    words_[KeyOf(address)] = word;
  }
}

void Memory::Report(Execution& execution) const {
  for (auto word = words_.begin(); word != words_.end();) {
    const Space space = word->first.first;
    std::vector<Bits> addresses;
    std::vector<Bits> contents;
    for (; word != words_.end() && word->first.first == space; ++word) {
      addresses.push_back({word->first.second});
      contents.push_back(word->second);
    }
    const absl::string_view name = kSpaceNames[static_cast<int>(space)];
    execution.effects[absl::StrCat("addresses stored to in ", name)] = Listed(addresses, kVector64);
    execution.effects[absl::StrCat("words stored in ", name)] = Listed(contents);
  }
}

}  // namespace rwfuzz::mir
