#include "dialects/mir/machine.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/status.h"

namespace rwfuzz::mir {
namespace {

constexpr Cpu Rdna(absl::string_view name) {
  return {.name = name,
          .bus_limit = 2,
          .literals_in_e64 = true,
          .mask = kScalar32,
          .carries_out_in_e32 = false};
}

constexpr Cpu kCpus[] = {
    {"gfx900"},      {"gfx906"},
    {"gfx908"},      {.name = "gfx90a", .aligns_vector_pairs = true},
    Rdna("gfx1010"), Rdna("gfx1030"),
    Rdna("gfx1031"), Rdna("gfx1100"),
};

constexpr std::pair<absl::string_view, DType> kClasses[] = {
    {"vgpr_32", kVector32},       {"sreg_32", kScalar32},           {"sreg_64", kScalar64},
    {"vreg_64", kVector64},       {"sgpr_32", kScalar32},           {"sgpr_64", kScalar64},
    {"sreg_32_xm0", kScalar32},   {"sreg_32_xm0_xexec", kScalar32}, {"sreg_32_xexec", kScalar32},
    {"sreg_64_xexec", kScalar64}, {"vreg_64_align2", kVector64},
};

}  // namespace

const Cpu& CpuAt(int version) { return kCpus[version]; }

absl::StatusOr<int> FindCpu(absl::string_view name) {
  const auto* cpu = std::ranges::find(kCpus, name, &Cpu::name);
  if (cpu != std::end(kCpus)) return static_cast<int>(cpu - kCpus);
  return Invalid("unknown CPU '", name, "'; the CPUs are ",
                 absl::StrJoin(kCpus, ", ", [](std::string* out, const Cpu& known) {
                   absl::StrAppend(out, known.name);
                 }));
}

DType TypeOfClass(absl::string_view name) {
  for (const auto& [known, type] : kClasses) {
    if (known == name) return type;
  }
  return DType::kUnknown;
}

absl::string_view DefaultClass(DType type, bool is_mask, const Cpu& cpu) {
  if (type == kScalar32) return is_mask ? "sreg_32_xm0_xexec" : "sreg_32";
  if (type == kScalar64) return is_mask ? "sreg_64_xexec" : "sreg_64";
  if (type == kVector32) return "vgpr_32";
  return cpu.aligns_vector_pairs ? "vreg_64_align2" : "vreg_64";
}

std::optional<PhysicalRegister> PhysicalRegister::Parse(absl::string_view name) {
  absl::string_view rest = name;
  const bool vector = absl::ConsumePrefix(&rest, "$vgpr");
  if (!vector && !absl::ConsumePrefix(&rest, "$sgpr")) return std::nullopt;
  const size_t second = rest.find('_');
  PhysicalRegister parsed = {RegisterType(vector, second != absl::string_view::npos)};
  if (!absl::SimpleAtoi(rest.substr(0, second), &parsed.number) || parsed.number < 0 ||
      parsed.number > 255 || parsed.Name() != name) {
    return std::nullopt;
  }
  return parsed;
}

std::string PhysicalRegister::Name() const {
  const absl::string_view bank = kVectors.contains(type) ? "vgpr" : "sgpr";
  if (!kWide.contains(type)) return absl::StrCat("$", bank, number);
  return absl::StrCat("$", bank, number, "_", bank, number + 1);
}

bool IsInlineConstant(int64_t number, bool wide) {
  if (!wide) number = static_cast<int32_t>(number);
  if (number >= -16 && number <= 64) return true;
  // The bits of some floats are inline for integer operands too. The first is 1 / (2 pi).
  if (number == (wide ? 0x3fc45f306dc9c882 : 0x3e22f983)) return true;
  const double size = std::abs(wide ? std::bit_cast<double>(number)
                                    : std::bit_cast<float>(static_cast<int32_t>(number)));
  return size == 0.5 || size == 1 || size == 2 || size == 4;
}

}  // namespace rwfuzz::mir
