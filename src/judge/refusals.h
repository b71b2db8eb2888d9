// Tells what a runtime lacks from what it gets wrong, and keeps the generator from the first.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "judge/trials.h"

namespace rwfuzz {

class Refusals {
 public:
  Refusals(Trials& trials, Vocabulary& vocabulary) : trials_(trials), vocabulary_(vocabulary) {}

  void NoteAccepted(const Graph& graph);
  // Whether the runtime, with its passes off, refuses one of the program's nodes alone. The
  // vocabulary then loses that node's form, and with enough such its types or its operator.
  absl::StatusOr<bool> RefusesANode(const Graph& graph, const NamedTensors& inputs);

 private:
  enum class Answer : uint8_t { kAccepted, kRefused, kLacksKernel };

  struct Record {
    // The oldest version that it was accepted in.
    int accepted_since = kLastVersion;
    int refusals = 0;
  };

  absl::StatusOr<Answer> Ask(const Graph& single);
  // Whether it is refused in the commonest type too, or has no other.
  absl::StatusOr<bool> RefusesAnyType(const Graph& single);
  absl::Status Learn(const Graph& single, Answer answer);
  absl::StatusOr<bool> RefusesAlone(const Graph& single);

  Trials& trials_;
  Vocabulary& vocabulary_;
  // By the key of an operator, or of that with its types.
  absl::flat_hash_map<uint64_t, Record> records_;
  absl::flat_hash_map<uint64_t, Answer> answers_;
};

}  // namespace rwfuzz
