// The pass's own machine IR, with LLVM's memory discipline: each register heads an intrusive list
// of its uses, and instructions live in recycled slots.
#pragma once

#include <array>
#include <memory>

#include "absl/container/node_hash_map.h"
#include "dialects/mir/decoding.h"

namespace rwfuzz::mir_folding {

struct Instruction;
struct Use;

struct Register {
  std::string name;
  std::string register_class;
  // Unknown for a physical register, and for one that is not in SSA form.
  Type type;
  Instruction* definition = nullptr;
  Use* first_use = nullptr;
  Use* last_use = nullptr;
  // An instruction that the pass does not understand names it.
  bool pinned = false;

  bool is_virtual() const { return name.front() == '%'; }
};

// A register or a part of one, an immediate, or an operand that is only kept.
struct Content {
  Register* reg = nullptr;
  std::optional<mir::Part> part;
  int64_t immediate = 0;
  absl::string_view text;

  bool is_immediate() const { return reg == nullptr && text.empty(); }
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

// For a register that gets a later use.
void ExtendLife(const Register& reg);

struct Result {
  Register* reg = nullptr;
  bool dead = false;
};

// An instruction with more is only kept.
inline constexpr size_t kMostSources = 4;

struct Instruction {
  // Null for a line that is only kept.
  const mir::Opcode* opcode = nullptr;
  absl::string_view line;
  // Its place in the text.
  int block = 0;
  std::array<Result, 2> results;
  std::array<Use, kMostSources> sources;
  size_t source_count = 0;
  mir::Details details;
  Instruction* previous = nullptr;
  Instruction* next = nullptr;

  absl::Span<Use> uses() { return absl::MakeSpan(sources.data(), source_count); }
};

// It outlives functions. The slot freed last is taken first, and a free slot is poisoned.
class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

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
  absl::node_hash_map<std::string, Register> registers_;
  Instruction* first_ = nullptr;
  Instruction* last_ = nullptr;
};

}  // namespace rwfuzz::mir_folding
