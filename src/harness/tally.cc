#include "harness/tally.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "graph/fingerprint.h"
#include "runners/worker/message.h"

namespace rwfuzz {

absl::StatusOr<TallyKeeper> TallyKeeper::Create(const Path& file) {
  RWFUZZ_RETURN_IF_ERROR(WriteFile(file, Pack(std::vector{FuzzerTally()})));
  const int descriptor = open(file.c_str(), O_RDWR | O_CLOEXEC);
  void* memory =
      mmap(nullptr, sizeof(FuzzerTally), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  close(descriptor);
  if (memory == MAP_FAILED) return Invalid(file.string(), ": it cannot be mapped");
  return TallyKeeper(static_cast<FuzzerTally*>(memory));
}

void TallyKeeper::CountExecution() {
  if (tally_->executions++ == 0) clock_ = {};
  tally_->seconds = clock_.Seconds();
}

void TallyKeeper::CountValid(const Graph& graph) {
  if (graph.nodes.size() < kCountedNodes) return;
  tally_->distinct += fingerprints_.insert(Fingerprint(graph)).second ? 1 : 0;
  tally_->outlines += outlines_.insert(Outline(graph)).second ? 1 : 0;
}

absl::StatusOr<FuzzerTally> ReadTally(const Path& file) {
  RWFUZZ_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  if (bytes.size() != sizeof(FuzzerTally)) return Invalid(file.string(), ": it is no tally");
  return Unpack<FuzzerTally>(bytes)[0];
}

}  // namespace rwfuzz
