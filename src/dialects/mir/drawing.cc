#include "dialects/mir/drawing.h"

#include <numbers>

#include "dialects/mir/float_mode.h"
#include "dialects/mir/operands.h"
#include "tensor/random_tensor.h"

namespace rwfuzz::mir {
namespace {

enum class Bank : uint8_t { kScalar, kEither, kRatherVector };

// A register of at least so many words, and some place in it.
Type TakeRegister(Draft& draft, Bank bank, int words) {
  const bool vector = bank == Bank::kRatherVector || (bank == Bank::kEither && draft.Percent(60));
  const bool is_exact = draft.Percent(55);
  const Type type = draft.TakeFitting(
      [&](const Type& other) {
        return (is_exact ? WordsOf(other) == words : WordsOf(other) >= words) &&
               (bank != Bank::kScalar || !IsVector(other));
      },
      RegisterType(vector, is_exact || words > 1 ? words : draft.random().Pick({1, 2, 2, 4})));
  const int step = words > 2 ? 4 : words;
  draft.SetModifier(step * draft.random().Index((WordsOf(type) - words) / step + 1));
  return type;
}

// Most often one that the encoding has a code for, or that is near to one.
uint64_t DrawReal(Format format, Random& random) {
  const DType type = format == Format::kHalf
                         ? DType::kF16
                         : (format == Format::kSingle ? DType::kF32 : DType::kF64);
  const double size = random.Pick<double>(
      {0, 0.5, 0.5, 1, 1, 2, 2, 4, 4, 0.25, 3, 1.5, 0.1, std::numbers::inv_pi / 2, INFINITY, NAN});
  return ToStorage(type, ElementOf(type, random.Percent(25) ? -size : size));
}

uint64_t DrawNumber(Field field, bool packed, Random& random) {
  const auto half = [&] {
    if (field.is_real() && random.Percent(80)) return DrawReal(field.format, random);
    if (random.Percent(8)) return DrawReal(random.Pick({Format::kHalf, Format::kSingle}), random);
    return DrawElement(field.words == 2 ? kScalar64 : kScalar32, ValueStyle::kImmediate, random)
        .bits;
  };
  if (!packed && (!field.has_16_bits() || random.Percent(80))) return half();
  const int width = field.has_16_bits() ? 16 : 32;
  const uint64_t low = half() & ((uint64_t{1} << width) - 1);
  const uint64_t other = half();
  return random.Pick<uint64_t>({low, low | low << width, low << width, low | other << width});
}

void TakeImmediate(Draft& draft, Field field, bool packed = false) {
  draft.TakeConstant(ImmediateTensor(
      static_cast<int64_t>(DrawNumber(field, packed, draft.random())), field.words));
}

void DrawClass(Draft& draft, const Type& type, bool is_free) {
  const Cpu& cpu = CpuAt(draft.version());
  const int words = WordsOf(type);
  if (type == cpu.mask() && draft.Percent(4)) {
    draft.Set(kClassAttributes[0], "$vcc");
  } else if (is_free && draft.Percent(3)) {
    // Past those that inputs get.
    const int first = IsVector(type) ? PhysicalRegister::kFirstVector + 224 : 88;
    draft.Set(kClassAttributes[0], PhysicalRegister{first, words}.Name());
  } else if (is_free && IsVector(type) && cpu.Has(kAccumulators) && draft.Percent(20)) {
    draft.Set(kClassAttributes[0], AccumulatorClass(words, cpu));
  } else if (!IsVector(type) && words == 1 && draft.Percent(12)) {
    draft.Set(kClassAttributes[0],
              draft.random().Pick({"sgpr_32", "sreg_32_xm0", "sreg_32_xm0_xexec"}));
  } else if (!IsVector(type) && words == 2 && draft.Percent(12)) {
    draft.Set(kClassAttributes[0], draft.random().Pick({"sgpr_64", "sreg_64_xexec"}));
  }
}

void SetFreeResult(Draft& draft, bool vector, int words) {
  const Type type = RegisterType(vector, words);
  draft.Set(kTypeAttribute, type.dtype);
  if (words > 2) draft.Set(kWordsAttribute, int64_t{words});
  DrawClass(draft, type, true);
}

void DrawSequence(Draft& draft, bool inserts) {
  const Bank bank = draft.Percent(45) ? Bank::kScalar : Bank::kEither;
  const int words = draft.random().Pick({2, 2, 2, 2, 3, 4, 4});
  std::vector<Part> parts;
  for (int first = 0; first < words; first += parts.back().words)
    parts.push_back(
        {first, words > 2 && first % 2 == 0 && first + 1 < words && draft.Percent(35) ? 2 : 1});
  if (inserts || draft.Percent(15)) draft.random().Shuffle(parts);
  if (inserts) parts = {{0, words}, parts[0]};
  bool vector = false;
  Ints starts;
  Ints widths;
  for (const Part part : parts) {
    starts.push_back(part.first);
    widths.push_back(part.words);
    if (part.words <= 2 && draft.Percent(35)) {
      TakeImmediate(draft, {.words = static_cast<uint8_t>(part.words)});
    } else {
      vector |= IsVector(TakeRegister(draft, bank, part.words));
    }
  }
  SetFreeResult(draft, vector || draft.Percent(40), words);
  draft.Set(kStartsAttribute, starts);
  draft.Set(kWidthsAttribute, widths);
}

// As shaders and kernels have it.
void DrawMode(Draft& draft) {
  const auto turn_off = [&](std::initializer_list<FloatMode::Key> keys, int percent) {
    if (!draft.Percent(percent)) return;
    for (const FloatMode::Key key : keys) draft.Set(FloatMode::kNames[key], int64_t{0});
  };
  turn_off({FloatMode::kIeee}, 75);
  turn_off({FloatMode::kDx10Clamp}, 15);
  turn_off({FloatMode::kSingleInputDenormals, FloatMode::kSingleOutputDenormals}, 75);
  turn_off({FloatMode::kOtherInputDenormals, FloatMode::kOtherOutputDenormals}, 50);
}

// Empty for its default. Without the function's mode, an omod is as likely as not undefined.
std::optional<int64_t> DrawControl(Draft& draft, const Opcode& opcode, Control control) {
  Random& random = draft.random();
  const auto sometimes = [&](int percent, int64_t number) {
    return random.Percent(percent) ? std::optional(number) : std::nullopt;
  };
  if (control <= kModifiers2)
    return sometimes(opcode.encoding == Encoding::kPacked ? 50 : 25,
                     random.Between(0, 15) & opcode.ModifiersOf(control));
  if (control == kClamp) return sometimes(10, 1);
  if (control == kResultSelect) return sometimes(40, random.Between(kByte0, kWord1));
  if (control == kResultRest) return sometimes(15, kExtend);
  if (control == kSelect0 || control == kSelect1)
    return sometimes(55, random.Between(kByte0, kWord1));
  return control == kOffset ? sometimes(40, random.Pick({4, 8, 16, 256})) : std::nullopt;
}

void DrawSources(Draft& draft, const Opcode& opcode) {
  const Cpu& cpu = CpuAt(draft.version());
  for (const Field field : opcode.sources) {
    if (!field.takes_register() ||
        (field.takes_immediate() && draft.Percent(opcode.Is(kMove) ? 70 : 22))) {
      TakeImmediate(draft, field, opcode.encoding == Encoding::kPacked);
    } else if (field.holds == Holds::kImplicitScc) {
      draft.TakeFitting([](const Type& type) { return type.dtype == kScc; }, {kScc});
    } else if (field.is_mask()) {
      draft.TakeFitting([&](const Type& type) { return type == cpu.mask(); }, cpu.mask());
    } else {
      const Bank vector = field.holds == Holds::kVector ? Bank::kRatherVector : Bank::kEither;
      TakeRegister(draft, field.takes_vectors() ? vector : Bank::kScalar, field.words);
    }
  }
}

void DrawInstruction(Draft& draft, const Opcode& opcode) {
  DrawSources(draft, opcode);
  for (const Control control : opcode.layout) {
    if (const auto number =
            control < kControlCount ? DrawControl(draft, opcode, control) : std::nullopt)
      draft.Set(kControlAttributes[control], *number);
  }
  if (opcode.Is(kReadsMode) && draft.Percent(90))
    draft.Set(kFlagsAttribute, draft.Percent(25) ? "nsz nofpexcept" : "nofpexcept");
  if (opcode.kind == Kind::kLoad && draft.Percent(opcode.Is(kReadsExec) ? 25 : 85))
    draft.Set(kInvariantAttribute, int64_t{1});
  if (const Field first = opcode.results[0];
      !first.is_implicit() && first.holds != Holds::kNoResult)
    DrawClass(draft, RegisterType(first.takes_vectors(), first.WordsOn(CpuAt(draft.version()))),
              false);
  draft.SetResultCount(opcode.results.size());
}

}  // namespace

void DrawCopy(Draft& draft) {
  const Type source =
      draft.TakeFitting(WordsOf, RegisterType(draft.Percent(50), draft.random().Pick({1, 1, 2})));
  const int words = draft.Percent(65) ? WordsOf(source)
                                      : std::min(WordsOf(source), draft.random().Pick({1, 1, 2}));
  draft.SetModifier(words * draft.random().Index(WordsOf(source) / words));
  SetFreeResult(draft, IsVector(source) || draft.Percent(40), words);
}

void Draw(Draft& draft) {
  const Opcode& opcode = OpcodeOf(draft.op());
  if (opcode.name == kCopy) {
    DrawCopy(draft);
  } else if (opcode.kind == Kind::kCopy) {
    draft.TakeFitting([](const Type& type) { return IsVector(type); }, RegisterType(true, 1));
    draft.Set(kTypeAttribute, kScalar32);
  } else if (opcode.kind == Kind::kSequence) {
    DrawSequence(draft, opcode.name == kInsertSubregister);
  } else if (opcode.kind == Kind::kUndefined) {
    SetFreeResult(draft, draft.Percent(40), draft.random().Pick({1, 1, 1, 2, 2, 4}));
  } else if (opcode.kind == Kind::kMode) {
    DrawMode(draft);
  } else if (opcode.kind == Kind::kStackSlot) {
    draft.Set(kSlotAttribute, draft.random().Between(0, 1));
  } else {
    DrawInstruction(draft, opcode);
  }
}

// Copies and sequences shape the use-def chains. The many comparisons, accesses and encodings count
// as a few operators.
double WeightOf(const Opcode& opcode) {
  if (opcode.name == kCopy || opcode.name == kRegSequence) return 30;
  // Most vectors differ between their lanes, which leaves such a copy undefined.
  if (opcode.name == kCopyToScalar) return 0;
  if (opcode.encoding == Encoding::kPseudo && opcode.kind != Kind::kCompute) return 4;
  const double share = opcode.encoding == Encoding::kSdwa ? 0.3 : 1;
  if (opcode.family == "CMP") return 0.12 * share;
  if (opcode.encoding == Encoding::kMemory) return opcode.access.bytes == 4 ? 1 : 0.2;
  if (opcode.encoding == Encoding::kPacked) return 2;
  if (opcode.Is(kMove)) return 5;
  return opcode.Is(kReadsMode) && opcode.sources.size() == 1 ? 0.3 * share : share;
}

}  // namespace rwfuzz::mir
