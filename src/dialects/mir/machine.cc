#include "dialects/mir/machine.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/status.h"

namespace rwfuzz::mir {
namespace {

constexpr unsigned kVega = kGfx9 | kUpToGfx10 | kUpToGfx11 | kWave64;
constexpr unsigned kCdna1 = kVega | kFusedMac | kAccumulators;
constexpr unsigned kCdna3 = kCdna1 | kPackedPairs | kWideMoves | kFusedLiterals;
constexpr unsigned kRdna = kSinceGfx10 | kFusedMac | kFusedLiterals;
constexpr unsigned kRdna2 = kRdna | kUpToGfx10 | kUpToGfx11;
constexpr unsigned kRdna3 = kRdna | kSinceGfx11 | kUpToGfx11;
constexpr unsigned kRdna4 = kRdna | kSinceGfx11 | kGfx12;

constexpr Cpu kCpus[] = {
    {"gfx900", kVega | kUnfusedMad},
    {"gfx906", kVega | kUnfusedMad | kFusedMac},
    {"gfx908", kCdna1 | kUnfusedMad},
    {"gfx90a", kCdna1 | kUnfusedMad | kPackedPairs},
    {"gfx942", kCdna3},
    {"gfx950", kCdna3},
    {"gfx1010", kRdna2 | kWave32 | kUnfusedMad},
    {"gfx1030", kRdna2 | kWave32},
    {"gfx1031", kRdna2 | kWave32},
    {"gfx1100", kRdna3 | kWave32},
    {"gfx1200", kRdna4 | kWave32},
    {"gfx1010-wave64", kRdna2 | kWave64 | kUnfusedMad},
    {"gfx1030-wave64", kRdna2 | kWave64},
    {"gfx1100-wave64", kRdna3 | kWave64},
    {"gfx1200-wave64", kRdna4 | kWave64},
};

using Physical = PhysicalRegister;

constexpr std::pair<absl::string_view, Physical> kNamedRegisters[] = {
    {"$scc", kSccRegister},
    {"$vcc", {Physical::kVcc, 2}},
    {"$vcc_lo", {Physical::kVcc}},
    {"$vcc_hi", {Physical::kVcc + 1}},
    {"$exec", {Physical::kExec, 2}},
    {"$exec_lo", {Physical::kExec}},
    {"$exec_hi", {Physical::kExec + 1}},
    {"$m0", {Physical::kM0}},
    {"$sgpr_null", {Physical::kNull}},
    {"$sgpr_null64", {Physical::kNull, 2}},
};
constexpr absl::string_view kBanks[] = {"sgpr", "vgpr", "agpr"};

// Such as "sub2_sub3".
std::string RunOf(absl::string_view prefix, int first, int count) {
  std::string name;
  for (int i = 0; i < count; ++i) absl::StrAppend(&name, i > 0 ? "_" : "", prefix, first + i);
  return name;
}

std::optional<Part> ParseRun(absl::string_view name, absl::string_view prefix, int limit) {
  absl::string_view number = name.substr(0, name.find('_'));
  Part run = {0, static_cast<int>(std::min<size_t>(std::ranges::count(name, '_'), kMostWords)) + 1};
  if (!absl::ConsumePrefix(&number, prefix) || !absl::SimpleAtoi(number, &run.first) ||
      run.first < 0 || run.first > limit - run.words || run.words > kMostWords ||
      RunOf(prefix, run.first, run.words) != name) {
    return std::nullopt;
  }
  return run;
}

absl::string_view Alignment(const Cpu& cpu) { return cpu.Has(kPackedPairs) ? "_align2" : ""; }

}  // namespace

Type RegisterType(bool vector, int words) {
  Type type = {words == 2 ? (vector ? kVector64 : kScalar64) : (vector ? kVector32 : kScalar32)};
  if (vector) type.shape.push_back(kLanes);
  if (words > 2) type.shape.push_back(words);
  return type;
}

int WordsOf(const Type& type) {
  if (!kRegisters.contains(type.dtype) || !type.known()) return 0;
  const int64_t lane_axes = IsVector(type) ? 1 : 0;
  if (type.rank() < lane_axes || (lane_axes == 1 && type.shape[0] != kLanes)) return 0;
  if (type.rank() == lane_axes) return kWide.contains(type.dtype) ? 2 : 1;
  const int64_t words = type.shape.back();
  const bool is_tuple = type.rank() == lane_axes + 1 && !kWide.contains(type.dtype) && words > 2 &&
                        IsWidthOfAClass(words);
  return is_tuple ? static_cast<int>(words) : 0;
}

std::vector<std::string> Cpu::Flags() const {
  std::vector<std::string> flags = {absl::StrCat("-mcpu=", absl::StripSuffix(name, kWideWaves))};
  if (absl::EndsWith(name, kWideWaves)) flags.emplace_back("-mattr=+wavefrontsize64");
  return flags;
}

absl::Span<const Cpu> AllCpus() { return kCpus; }

absl::StatusOr<int> FindCpu(absl::string_view name) {
  const auto* cpu = std::ranges::find(kCpus, name, &Cpu::name);
  if (cpu != std::end(kCpus)) return static_cast<int>(cpu - kCpus);
  return Invalid("unknown CPU '", name, "'; the CPUs are ",
                 absl::StrJoin(kCpus, ", ", [](std::string* out, const Cpu& known) {
                   absl::StrAppend(out, known.name);
                 }));
}

Type TypeOfClass(absl::string_view name) {
  absl::ConsumePrefix(&name, "ccr_");
  const size_t cut = std::min(name.find('_'), name.size());
  const absl::string_view bank = name.substr(0, cut);
  name.remove_prefix(std::min(cut + 1, name.size()));
  const bool vector =
      bank == "vgpr" || bank == "vreg" || bank == "agpr" || bank == "areg" || bank == "av";
  int bits = 0;
  if ((!vector && bank != "sgpr" && bank != "sreg") ||
      !absl::SimpleAtoi(name.substr(0, name.find('_')), &bits) || bits % 32 != 0 ||
      !IsWidthOfAClass(bits / 32)) {
    return {};
  }
  return RegisterType(vector, bits / 32);
}

bool IsAccumulatorClass(absl::string_view name) {
  return absl::StartsWith(name, "agpr") || absl::StartsWith(name, "areg") ||
         absl::StartsWith(name, "$agpr");
}

std::string DefaultClass(const Type& type, Restriction restriction, const Cpu& cpu) {
  const int bits = 32 * WordsOf(type);
  if (IsVector(type)) return bits == 32 ? "vgpr_32" : absl::StrCat("vreg_", bits, Alignment(cpu));
  if (bits > 64 || restriction == Restriction::kOnlyNumbered) return absl::StrCat("sgpr_", bits);
  if (restriction == Restriction::kNone) return absl::StrCat("sreg_", bits);
  return bits == 32 ? "sreg_32_xm0_xexec" : "sreg_64_xexec";
}

std::string AccumulatorClass(int words, const Cpu& cpu) {
  return words == 1 ? "agpr_32" : absl::StrCat("areg_", 32 * words, Alignment(cpu));
}

std::optional<Part> Part::Parse(absl::string_view name) {
  return ParseRun(name, "sub", kMostWords);
}

std::string Part::Name() const { return RunOf("sub", first, words); }

std::optional<PhysicalRegister> PhysicalRegister::Parse(absl::string_view name) {
  for (const auto& [known, physical] : kNamedRegisters) {
    if (known == name) return physical;
  }
  if (!absl::ConsumePrefix(&name, "$")) return std::nullopt;
  if (const std::optional<Part> run = ParseRun(name, "ttmp", kM0 - kFirstTemporary))
    return PhysicalRegister{kFirstTemporary + run->first, run->words};
  for (int bank = 0; bank < std::ssize(kBanks); ++bank) {
    if (const std::optional<Part> run = ParseRun(name, kBanks[bank], bank == 0 ? kVcc : kBank))
      return PhysicalRegister{bank * kBank + run->first, run->words};
  }
  return std::nullopt;
}

std::string PhysicalRegister::Name() const {
  for (const auto& [name, physical] : kNamedRegisters) {
    if (physical == *this) return std::string(name);
  }
  if (first >= kFirstTemporary && first < kM0)
    return "$" + RunOf("ttmp", first - kFirstTemporary, words);
  return "$" + RunOf(kBanks[first / kBank], first % kBank, words);
}

Type PhysicalRegister::type() const {
  return *this == kSccRegister ? Type{kScc} : RegisterType(first >= kFirstVector, words);
}

}  // namespace rwfuzz::mir
