// One instruction in one lane: what its modifiers and the float mode make of its row's kernel.
#pragma once

#include "dialects/mir/float_mode.h"
#include "dialects/mir/isa.h"

namespace rwfuzz::mir {

// Undefined bits have values too, so that a program that depends on them comes out different.
struct Bits {
  static constexpr uint64_t kGarbage = 0x5eedc0de'baadf00d;

  uint64_t value = 0;
  uint64_t undefined = 0;

  static constexpr Bits Undefined() { return {kGarbage, ~uint64_t{0}}; }
  constexpr Bits operator&(uint64_t mask) const { return {value & mask, undefined & mask}; }
  constexpr Bits operator|(Bits other) const {
    return {value | other.value, undefined | other.undefined};
  }
  constexpr Bits operator<<(int count) const { return {value << count, undefined << count}; }
  constexpr Bits operator>>(int count) const { return {value >> count, undefined >> count}; }
  // Repeats the last of the low `width` bits above them.
  constexpr Bits SignExtended(int width) const {
    const auto extended = [&](uint64_t bits) {
      return static_cast<uint64_t>(static_cast<int64_t>(bits << (64 - width)) >> (64 - width));
    };
    return {extended(value), extended(undefined)};
  }
};

struct Operation {
  const Opcode* opcode = nullptr;
  const Cpu* cpu = nullptr;
  Controls controls = {};
  FloatMode mode;
  bool ignores_zero_signs = false;
};

using Sources = std::array<Bits, 4>;

struct LaneResult {
  Bits value;
  Bits flag;
  Bits exec;
  Bits jumps;
};

// A vector instruction's mask is its lane's bit alone.
LaneResult ComputeLane(const Operation& operation, const Sources& sources, uint64_t exec,
                       int lane = 0);

}  // namespace rwfuzz::mir
