#include "dialects/mir/opcodes/table.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace rwfuzz::mir {
namespace {

// One fault often shows in both banks and all encodings, and with the sources reversed.
std::string FamilyOf(absl::string_view name) {
  if (absl::StartsWith(name, "S_") || absl::StartsWith(name, "V_")) name.remove_prefix(2);
  return absl::StrReplaceAll(name, {{"_e32", ""},
                                    {"_e64", ""},
                                    {"_sdwa", ""},
                                    {"_fake16", ""},
                                    {"_t16", ""},
                                    {"_opsel", ""},
                                    {"_pseudo", ""},
                                    {"_gfx9", ""},
                                    {"_term", ""},
                                    {"REV_", "_"}});
}

bool IsRingArithmetic(absl::string_view family) {
  const absl::string_view stem = absl::StripPrefix(family, "PK_").substr(0, 3);
  return (stem == "ADD" || stem == "SUB" || stem == "MUL" || stem == "MAD" || stem == "XAD") &&
         !absl::StrContains(family, "_HI_") && !absl::StrContains(family, "LSHL");
}

void AddField(char letter, Fields& fields, bool follows_digit = false) {
  if (absl::ascii_isdigit(letter)) {
    fields.back().words = 10 * (follows_digit ? fields.back().words : 0) + (letter - '0');
  } else {
    fields.push_back({Holds{absl::ascii_tolower(letter)},
                      static_cast<uint8_t>(absl::ascii_isupper(letter) ? 2 : 1)});
  }
}

void AddOperand(char letter, Opcode& opcode) {
  constexpr absl::string_view kSigns = "!^>?+$._";
  constexpr Control kMeanings[] = {kClamp,  kOutputModifier, kResultSelect, kResultRest,
                                   kOffset, kCachePolicy,    kZero,         kIgnored};
  if (letter == '~') {
    opcode.layout.push_back(static_cast<Control>(opcode.sources.size()));
  } else if (letter == '<') {
    opcode.layout.push_back(opcode.Has(kSelect0) ? kSelect1 : kSelect0);
  } else if (const size_t sign = kSigns.find(letter); sign != absl::string_view::npos) {
    opcode.layout.push_back(kMeanings[sign]);
  } else {
    AddField(letter, opcode.sources);
    if (!absl::ascii_isdigit(letter) && !opcode.sources.back().is_implicit())
      opcode.layout.push_back(kSource);
  }
}

// A comparison names its mask and has no part of a result to select.
std::string SdwaSignature(absl::string_view e32, absl::string_view e64, const Options& options) {
  const size_t colon = e32.find(':');
  const size_t sources = std::min<size_t>(e32.size() - colon - 1, 2);
  const bool compares = e32.front() == 'k';
  const bool gives_real =
      Field{.format = Format{options.formats.empty() ? '.' : options.formats[0]}}.is_real();
  return absl::StrCat(compares ? "m" : e32.substr(0, colon), sources == 1 ? ":~a" : ":~a~a",
                      e32.substr(colon + 1 + sources), absl::StrContains(e64, '!') ? "!" : ".",
                      gives_real ? "^" : "", compares ? "" : ">?", sources == 1 ? "<" : "<<");
}

}  // namespace

void Table::Add(Encoding encoding, absl::string_view name, absl::string_view signature,
                Compute compute, const Options& options) {
  Opcode& opcode = opcodes_.emplace_back();
  opcode = {.name = std::string(name),
            .family = FamilyOf(options.family.empty() ? name : options.family),
            .encoding = encoding,
            .kind = options.kind,
            .compute = compute,
            .bitwise = options.bitwise,
            .traits = options.traits,
            .needs = options.needs,
            .access = options.access};
  const size_t colon = signature.find(':');
  for (size_t i = 0; i < colon; ++i)
    AddField(signature[i], opcode.results, i > 0 && absl::ascii_isdigit(signature[i - 1]));
  for (const char letter : signature.substr(colon + 1)) AddOperand(letter, opcode);
  for (size_t i = 0; i < options.formats.size(); ++i)
    (i == 0 ? opcode.results[0] : opcode.sources[i - 1]).format = Format{options.formats[i]};
  if (opcode.is_vector()) opcode.traits |= kReadsExec;
  if (!opcode.results[0].is_real() && IsRingArithmetic(opcode.family)) opcode.traits |= kCarriesUp;
  commuted_.emplace_back(options.commuted == kItself ? name : options.commuted);
  // LLVM 19 calls most of these so. Later ones of that name have classes that are not modelled.
  if (absl::StrContains(name, "_fake16")) {
    Options older = options;
    older.commuted = "";
    older.traits |= kVersioned;
    Add(encoding, absl::StrReplaceAll(name, {{"_fake16", "_t16"}}), signature, compute, older);
  }
}

void Table::Vector(absl::string_view name, absl::string_view e32, absl::string_view e64,
                   Compute compute, const Options& options) {
  const auto add = [&](Encoding encoding, absl::string_view suffix, absl::string_view signature,
                       unsigned needs) {
    const bool named = !options.commuted.empty() && options.commuted != kItself;
    const std::string commuted = absl::StrCat(options.commuted, named ? suffix : "");
    Options own = options;
    own.commuted = encoding == Encoding::kSdwa ? absl::string_view() : commuted;
    own.needs |= needs;
    if (encoding == Encoding::kSdwa) own.traits &= ~kMove;
    Add(encoding, absl::StrCat(name, suffix), signature, compute, own);
  };
  if (!e32.empty()) add(Encoding::kE32, "_e32", e32, options.e32_needs);
  if (!e64.empty()) add(Encoding::kE64, "_e64", e64, kEverywhere);
  if (!e32.empty() && options.sdwa && std::ranges::none_of(e32, absl::ascii_isupper))
    add(Encoding::kSdwa, "_sdwa", SdwaSignature(e32, e64, options),
        options.e32_needs | (e32.front() == 'k' ? kGfx9 : kUpToGfx10));
}

std::vector<Opcode> Table::Finish() && {
  absl::flat_hash_map<absl::string_view, Opcode*> by_name;
  for (Opcode& opcode : opcodes_) by_name[opcode.name] = &opcode;
  for (size_t i = 0; i < opcodes_.size(); ++i) {
    Opcode* twin = by_name[commuted_[i]];
    if (twin == nullptr) continue;
    opcodes_[i].commuted = twin;
    twin->commuted = &opcodes_[i];
  }
  return std::move(opcodes_);
}

std::vector<Opcode> MakeOpcodes() {
  Table table;
  for (const auto add : {AddPseudos, AddScalars, AddVectorIntegers, AddComparisons, AddFloats,
                         AddSubWords, AddMemory, AddRarities}) {
    add(table);
  }
  return std::move(table).Finish();
}

}  // namespace rwfuzz::mir
