#include "judge/refusals.h"

#include <algorithm>

#include "base/hash.h"
#include "base/status.h"
#include "graph/fingerprint.h"
#include "graph/region_edits.h"
#include "graph/reshaping.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz {
namespace {

// So many refusals of what was never accepted end it.
constexpr int kRefusalsOfAPair = 2;
constexpr int kRefusalsOfAnOperator = 3;
constexpr size_t kMostRememberedAnswers = 1 << 16;

// The node that Isolate kept. Those before it only bracket its regions, or hand their values on.
const Node& Isolated(const Graph& single) { return single.nodes.back(); }

}  // namespace

void Refusals::NoteAccepted(const Graph& graph) {
  for (const Node& node : graph.nodes) {
    const Vocabulary::Keys keys = Vocabulary::KeysOf(graph, node);
    for (const uint64_t key : {keys.op, keys.pair}) {
      int& since = records_[key].accepted_since;
      since = std::min(since, graph.version);
    }
  }
}

absl::StatusOr<Refusals::Answer> Refusals::Ask(const Graph& single) {
  Hasher identity;
  for (const ValueId id : single.inputs) identity.Add(Digest(single[id].data));
  const uint64_t key = identity.Add(Fingerprint(single)).value();
  if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
  if (answers_.size() >= kMostRememberedAnswers) answers_.clear();
  RWFUZZ_ASSIGN_OR_RETURN(const Case alone, trials_.Prepare(single, 1, false));
  RWFUZZ_ASSIGN_OR_RETURN(const Trial trial, trials_.Try(alone, {.optimize = false}));
  if (trial.verdict.is_finding() && trial.verdict.kind == FaultKind::kRejected)
    return answers_[key] = trial.lacks_kernel ? Answer::kLacksKernel : Answer::kRefused;
  if (!alone.job.input_sets.empty()) NoteAccepted(single);
  return answers_[key] = Answer::kAccepted;
}

absl::StatusOr<bool> Refusals::RefusesAnyType(const Graph& single) {
  const Node& node = Isolated(single);
  const ValueId typical =
      node.operands.empty() || !node.operands[0].present() || node.control() != nullptr
          ? node.first_result()
          : node.operands[0].value;
  for (const DType common : {DType::kF32, DType::kI32}) {
    Graph retyped = single;
    ReplaceElementType(retyped, single[typical].type.dtype, common);
    if (!Verify(retyped).ok()) continue;
    RWFUZZ_ASSIGN_OR_RETURN(const Answer answer, Ask(retyped));
    return answer != Answer::kAccepted;
  }
  return true;
}

absl::Status Refusals::Learn(const Graph& single, Answer answer) {
  const Vocabulary::Keys keys = Vocabulary::KeysOf(single, Isolated(single));
  const auto is_hopeless = [&](uint64_t key, int refusals) {
    return records_[key].refusals >= refusals && records_[key].accepted_since > single.version;
  };
  vocabulary_.Refuse(keys.form, single.version);
  if (answer == Answer::kLacksKernel || is_hopeless(keys.pair, kRefusalsOfAPair))
    vocabulary_.Refuse(keys.pair, single.version);
  if (!is_hopeless(keys.op, kRefusalsOfAnOperator)) return absl::OkStatus();
  RWFUZZ_ASSIGN_OR_RETURN(const bool in_any_type, RefusesAnyType(single));
  if (in_any_type) vocabulary_.Refuse(keys.op, single.version);
  return absl::OkStatus();
}

absl::StatusOr<bool> Refusals::RefusesAlone(const Graph& single) {
  RWFUZZ_ASSIGN_OR_RETURN(Answer answer, Ask(single));
  if (answer == Answer::kAccepted) return false;
  const Vocabulary::Keys keys = Vocabulary::KeysOf(single, Isolated(single));
  for (const uint64_t key : {keys.op, keys.pair}) ++records_[key].refusals;
  RWFUZZ_RETURN_IF_ERROR(Learn(single, answer));
  // What the newest version lacks too need not be learned for each.
  Graph newest = single;
  trials_.description().dialect->Convert(newest, vocabulary_.versions().newest);
  if (newest.version <= single.version || newest.nodes.size() != single.nodes.size() ||
      !Verify(newest).ok())
    return true;
  RWFUZZ_ASSIGN_OR_RETURN(answer, Ask(newest));
  if (answer != Answer::kAccepted) RWFUZZ_RETURN_IF_ERROR(Learn(newest, answer));
  return true;
}

absl::StatusOr<bool> Refusals::RefusesANode(const Graph& graph, const NamedTensors& inputs) {
  const Execution execution = Interpret(graph, inputs);
  bool refuses = false;
  // What has never run is the likely cause, and spares a look at the rest.
  for (const bool has_run : {false, true}) {
    for (size_t index = 0; index < graph.nodes.size(); ++index) {
      const Node& node = graph.nodes[index];
      if (node.opens_region() || node.closes_region()) continue;
      const auto record = records_.find(Vocabulary::KeysOf(graph, node).pair);
      if (has_run != (record != records_.end() && record->second.accepted_since <= graph.version))
        continue;
      Graph single =
          Isolate(graph, index, [&](ValueId id) { return Definite(execution.values[id].tensor); });
      CloseOver(*trials_.description().dialect, single);
      if (single.nodes.empty() || !Verify(single).ok()) continue;
      RWFUZZ_ASSIGN_OR_RETURN(const bool refused, RefusesAlone(single));
      refuses = refuses || refused;
    }
    if (refuses) break;
  }
  return refuses;
}

}  // namespace rwfuzz
