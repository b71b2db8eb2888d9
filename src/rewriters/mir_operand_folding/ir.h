// The pass's own machine IR, with LLVM's memory discipline: each register heads an intrusive list
// of its uses, and instructions live in recycled slots.
#pragma once

#include <array>
#include <map>
#include <memory>

#include "dialects/mir/decoding.h"

namespace rwfuzz::mir_folding {

struct Instruction;
struct Use;

struct Register {
  std::string name;
  std::string register_class;
  // Unknown for a physical register, and for one that is not in SSA form.
  DType type = DType::kUnknown;
  Instruction* definition = nullptr;
  Use* first_use = nullptr;
  Use* last_use = nullptr;
  // An instruction that the pass does not understand names it.
  bool pinned = false;

  bool is_virtual() const { return name.front() == '%'; }
};

inline constexpr int kWhole = -1;

// A register, one of its halves, or an immediate.
struct Content {
  Register* reg = nullptr;
  int half = kWhole;
  int64_t immediate = 0;

  bool operator==(const Content&) const = default;
};

// A source operand. While it holds a register it is linked into that register's list.
struct Use {
  Content content;
  bool killed = false;
  Instruction* parent = nullptr;
  Use* previous = nullptr;
  Use* next = nullptr;

  // Leaves the old register's list, and joins the end of the new one's.
  void Set(Content new_content);
  size_t index() const;
};

struct Result {
  Register* reg = nullptr;
  bool dead = false;
};

struct Instruction {
  // Null for a line that is only kept.
  const mir::Opcode* opcode = nullptr;
  absl::string_view line;
  std::array<Result, 2> results;
  std::array<Use, 3> sources;
  bool clamp = false;
  bool high_first = false;
  Instruction* previous = nullptr;
  Instruction* next = nullptr;

  absl::Span<Use> uses() {
    return absl::MakeSpan(sources.data(), opcode != nullptr ? opcode->sources.size() : 0);
  }
};

// It outlives functions. The slot freed last is taken first, and a free slot is poisoned.
class Pool {
 public:
  Instruction* Take();
  void Give(Instruction* instruction);

 private:
  std::vector<std::unique_ptr<Instruction>> slots_;
  std::vector<Instruction*> free_;
};

class Function {
 public:
  explicit Function(Pool& pool) : pool_(pool) {}
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  ~Function();

  Instruction* first() const { return first_; }
  Register& RegisterNamed(absl::string_view name);
  Instruction& Append();
  void Erase(Instruction* instruction);

 private:
  Pool& pool_;
  std::map<std::string, Register, std::less<>> registers_;
  Instruction* first_ = nullptr;
  Instruction* last_ = nullptr;
};

}  // namespace rwfuzz::mir_folding
