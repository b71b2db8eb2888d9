// What the files of this folder fill in: a row for each family of opcodes.
//
// A signature is the results, a colon, and the operands as they are written. A letter is a Holds,
// in upper case for two words and before a digit for more. These are the controls:
//
//   ~  the next source's modifiers    !  clamp                 ^  omod
//   +  offset                         $  cache policy          .  must be zero
//   >  dst_sel                        ?  dst_unused            <  a source's sel
//   _  says again what the modifiers say
#pragma once

#include <vector>

#include "dialects/mir/isa.h"

namespace rwfuzz::mir {

using Compute = Answer (*)(const Arguments&);
using X = const Arguments&;

// In place of the commuted opcode's name, where that is the opcode itself.
inline constexpr char kItself[] = "=";
// For Options::bitwise.
inline constexpr uint8_t kFirst = 1;
inline constexpr uint8_t kSecond = 2;
inline constexpr uint8_t kThird = 4;
inline constexpr uint8_t kEvery = 7;

struct Options {
  // A Format for the first result, and one for each source.
  absl::string_view formats;
  absl::string_view commuted;
  absl::string_view family;
  uint8_t bitwise = 0;
  unsigned traits = 0;
  unsigned needs = kEverywhere;
  // For a vector family: what its 32-bit encoding needs besides, and whether it has SDWA.
  unsigned e32_needs = kEverywhere;
  bool sdwa = true;
  Kind kind = Kind::kCompute;
  Access access;
};

class Table {
 public:
  void Add(Encoding encoding, absl::string_view name, absl::string_view signature, Compute compute,
           const Options& options = {});
  void Scalar(absl::string_view name, absl::string_view signature, Compute compute,
              const Options& options = {}) {
    Add(Encoding::kScalar, name, signature, compute, options);
  }
  // Either signature may be empty. SDWA follows from the first.
  void Vector(absl::string_view name, absl::string_view e32, absl::string_view e64, Compute compute,
              const Options& options = {});

  std::vector<Opcode> Finish() &&;

 private:
  std::vector<Opcode> opcodes_;
  std::vector<std::string> commuted_;
};

void AddPseudos(Table& table);
void AddScalars(Table& table);
void AddVectorIntegers(Table& table);
void AddComparisons(Table& table);
void AddFloats(Table& table);
void AddSubWords(Table& table);
void AddMemory(Table& table);
void AddRarities(Table& table);

// The table behind AllOpcodes().
std::vector<Opcode> MakeOpcodes();

}  // namespace rwfuzz::mir
