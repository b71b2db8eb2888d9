#include "dialects/mir/wave.h"

#include "absl/strings/match.h"
#include "dialects/mir/blocks.h"
#include "dialects/mir/opaque_text.h"

namespace rwfuzz::mir {
namespace {

constexpr Place kExecPlace = {PhysicalRegister::kExec, 2};
// Far enough apart that an offset stays in its slot.
constexpr int kSlotBits = 16;

template <typename Visit>
void ForEachLane(uint64_t lanes, Visit visit) {
  for (int lane = 0; lane < kLanes; ++lane) {
    if ((lanes >> lane & 1) != 0) visit(lane);
  }
}

// The manuals leave open what an immediate has in the half that its number does not fill.
bool HasOpenHalf(const Opcode& opcode, const Controls& controls, size_t source, int64_t number) {
  if (number == 0 || source > kModifiers2) return false;
  const int64_t modifiers = controls[kModifiers0 + source];
  if (opcode.encoding != Encoding::kPacked) return (modifiers & kLowFromHigh) != 0;
  const int64_t selects =
      opcode.family == "PK_MOV_B32" ? kLowFromHigh : kLowFromHigh | kHighFromHigh;
  return opcode.sources[source].words == 2 && (modifiers & selects) != 0;
}

}  // namespace

Wave::Wave(const Graph& graph, const NamedTensors& inputs)
    : graph_(graph), cpu_(CpuAt(graph.version)), file_(graph, inputs), steps_(graph.nodes.size()) {
  const FloatMode mode = FloatMode::Of(graph);
  for (size_t index = 0; index < steps_.size(); ++index) {
    const Node& node = graph.nodes[index];
    Step& step = steps_[index];
    if (node.op != nullptr)
      step.operation = {&OpcodeOf(*node.op), &cpu_, ControlsOf(node), mode,
                        absl::StrContains(TextOf(node, kFlagsAttribute), "nsz")};
    for (size_t i = 0; i < node.operands.size(); ++i) step.sources.push_back(PlaceOf(node, i));
  }
}

Place Wave::PlaceOf(const Node& node, size_t operand) {
  const ValueId id = node.operands[operand].value;
  const Part part = ReadPart(graph_, node, operand);
  if (graph_[id].source != Source::kConstant) return file_.Current(id).Within(part);
  const Place place = file_.Allocate(part.words);
  const int64_t number = graph_[id].type.dtype == kNothing ? 0 : ImmediateOf(graph_, node, operand);
  file_.WriteScalar(place, {static_cast<uint64_t>(number)});
  file_.SetBlind(place, node.op != nullptr &&
                            HasOpenHalf(OpcodeOf(*node.op), ControlsOf(node), operand, number));
  return place;
}

Place Wave::SlotOf(const Node& node) {
  const auto [slot, is_new] = slots_.try_emplace(LabelOf(graph_, node));
  if (is_new) slot->second = file_.Allocate(kMostWords);
  return {slot->second.first, WordsOf(FreeTypeOf(node))};
}

bool Wave::ReadsBlind(const Step& step) const {
  return std::ranges::any_of(step.sources, [&](Place place) { return file_.IsBlind(place); });
}

void Wave::Steer(Bits decision, bool blind) {
  is_undefined_ = is_undefined_ || decision.undefined != 0;
  blind_ = blind_ || blind;
}

uint64_t Wave::Exec() {
  const Bits exec = file_.Read(kExecPlace, 0) & kAllLanes;
  Steer(exec, file_.IsBlind(kExecPlace));
  return exec.value;
}

bool Wave::ComputeScalar(const Node& node, const Step& step) {
  const Opcode& opcode = *step.operation.opcode;
  Sources sources;
  for (size_t i = 0; i < step.sources.size(); ++i) sources[i] = file_.Read(step.sources[i], 0);
  const LaneResult result = ComputeLane(step.operation, sources, Exec());
  const bool blind = ReadsBlind(step);
  for (size_t i = 0; i < node.results.size(); ++i) {
    const Place place = file_.Current(node.results[i]);
    // The SI_IF family only spoils $scc.
    const Bits flag = opcode.name.starts_with("SI_") ? Bits::Undefined() & 1 : result.flag;
    file_.WriteScalar(place, opcode.results[i].is_implicit() ? flag : result.value);
    file_.SetBlind(place, blind);
  }
  if (opcode.Is(kWritesExec)) {
    file_.WriteScalar(kExecPlace, result.exec & kAllLanes);
    file_.SetBlind(kExecPlace, blind);
  }
  if (LabelOf(graph_, node) != kAbsent) Steer(result.jumps, blind);
  return result.jumps.value != 0;
}

void Wave::ComputeVector(const Node& node, const Step& step) {
  const Opcode& opcode = *step.operation.opcode;
  const uint64_t exec = Exec();
  const bool blind = ReadsBlind(step);
  const Place value = file_.Current(node.results[0]);
  const bool compares = opcode.results[0].is_mask();
  // A comparison clears the bits of idle lanes. Of a carry, the manuals do not say.
  Bits mask = compares ? Bits() : Bits::Undefined() & (~exec & kAllLanes);
  ForEachLane(exec, [&](int lane) {
    Sources sources;
    for (size_t i = 0; i < step.sources.size(); ++i) {
      sources[i] = file_.Read(step.sources[i], lane);
      if (opcode.SourceAt(i).is_mask()) sources[i] = sources[i] >> lane & 1;
    }
    const LaneResult result = ComputeLane(step.operation, sources, exec, lane);
    if (!compares) file_.Write(value, lane, result.value);
    mask = mask | result.flag << lane;
  });
  file_.SetBlind(value, blind || (exec != kAllLanes && file_.IsBlind(value)));
  if (!opcode.results.back().is_mask()) return;
  file_.WriteScalar(file_.Current(node.results.back()), mask);
  file_.SetBlind(file_.Current(node.results.back()), blind);
}

// A scalar can only take those bits of a vector that are the same in all active lanes.
void Wave::Move(Place from, const Type& from_type, Place to, const Type& to_type) {
  if (IsVector(to_type) || !IsVector(from_type)) return file_.Copy(from, to, LanesFor(to_type));
  for (int i = 0; i < from.words; ++i) {
    std::optional<Bits> word;
    uint64_t differing = 0;
    ForEachLane(Exec(), [&](int lane) {
      const Bits own = file_.At(from.first + i, lane);
      differing |= own.value ^ word.value_or(own).value;
      word = own | word.value_or(own);
    });
    file_.WriteScalar({to.first + i}, word ? (*word & ~differing) | (Bits::Undefined() & differing)
                                           : Bits::Undefined());
  }
  file_.SetBlind(to, file_.IsBlind(from));
}

// The machine has no further lanes to read.
void Wave::ReadLane(const Step& step, Place result) {
  const uint64_t exec = Exec();
  Bits lane = {static_cast<uint64_t>(exec == 0 ? 0 : std::countr_zero(exec))};
  if (step.sources.size() > 1) lane = file_.Read(step.sources[1], 0) & (32 * cpu_.mask_words() - 1);
  const Bits word = file_.Read(step.sources[0], static_cast<int>(lane.value % kLanes));
  file_.WriteScalar(result,
                    lane.undefined == 0 && lane.value < kLanes ? word : word | Bits::Undefined());
  file_.SetBlind(result, ReadsBlind(step));
}

void Wave::Assemble(const Node& node, const Step& step) {
  const Type& type = graph_[node.results[0]].type;
  const Place result = file_.Current(node.results[0]);
  for (size_t i = 0; i < step.sources.size(); ++i) {
    const Part part = IsKind(node, Kind::kSequence) ? PartOf(node, i) : Part{0, result.words};
    Move(step.sources[i], graph_[node.operands[i].value].type, result.Within(part), type);
  }
}

void Wave::Transfer(const Node& node, const Step& step) {
  const Opcode& opcode = *step.operation.opcode;
  const Access& access = opcode.access;
  const bool stores = opcode.kind == Kind::kStore;
  const bool is_scalar = !opcode.Is(kReadsExec);
  // The scalar cache does not see the function's own stores.
  const bool as_at_start = is_scalar || NumberOf(node, kInvariantAttribute) != 0;
  const Place data = stores ? step.sources[access.data] : file_.Current(node.results[0]);
  const bool blind = ReadsBlind(step) || (has_blind_memory_ && !as_at_start);
  const int bytes = std::min(access.bytes, 4);
  ForEachLane(is_scalar ? kAllLanes : Exec(), [&](int lane) {
    Bits address = {static_cast<uint64_t>(step.operation.controls[kOffset])};
    for (size_t i = 0; i < step.sources.size(); ++i) {
      const Bits term = stores && i == access.data ? Bits() : file_.Read(step.sources[i], lane);
      address = {address.value + term.value, address.undefined | term.undefined};
    }
    if (stores) Steer(address, false);
    for (int i = 0; i < data.words; ++i, address.value += 4) {
      Bits& word = file_.At(data.first + i, lane);
      if (stores) {
        stores_.Add(address.value).Add(word.value & UINT32_MAX >> (32 - 8 * bytes));
        if (!blind) memory_.Store({access.space, address.value, lane}, bytes, word);
        continue;
      }
      word = memory_.Load({access.space, address.value, lane}, bytes, as_at_start);
      if (blind && !as_at_start) word.value = StableHash(address.value, stores_.value());
      if (access.sign_extends) word = word.SignExtended(8 * bytes);
      word = (word | Bits{0, address.undefined != 0 ? UINT32_MAX : 0}) & UINT32_MAX;
    }
  });
  if (!stores) file_.SetBlind(data, blind);
  if (stores && blind) unseen_.Add(stores_.value());
  has_blind_memory_ = has_blind_memory_ || (stores && blind);
}

// A scalar counts once for each lane, since a pass may move it to the other bank.
void Wave::Observe(const Node& node, const Step& step) {
  std::vector<Bits>* words = nullptr;
  for (const Place place : step.sources) {
    ForEachLane(Exec(), [&](int lane) {
      for (int i = 0; i < place.words; ++i) {
        const Bits word = file_.At(place.first + i, lane);
        if (file_.IsBlind(place)) unseen_.Add(word.value);
        if (words == nullptr) words = &observed_[absl::StrCat("operands of ", node.op_name())];
        words->push_back(file_.IsBlind(place) ? Bits() : word);
      }
    });
  }
}

// Its results are made up from all that it may depend on, so they agree only if that does.
void Wave::ExecuteOpaque(const Node& node, const Step& step) {
  const uint64_t exec = Exec();
  unseen_.Add(node.opaque->meaning).Add(exec).Add(stores_.value());
  for (const Place place : step.sources) {
    for (int i = 0; i < place.words; ++i)
      ForEachLane(exec, [&](int lane) { unseen_.Add(file_.At(place.first + i, lane).value); });
  }
  Hasher made_up = unseen_;
  ForEachResult(node, [&](ValueId id) {
    const Place place = file_.Current(id);
    const uint64_t bits = graph_[id].type.dtype == kScc ? 1 : UINT32_MAX;
    for (int i = 0; i < place.words; ++i) {
      file_.WriteScalar({place.first + i}, {made_up.Add(i).value() & bits});
      for (int lane = 1; lane < kLanes && IsVector(graph_[id].type); ++lane)
        file_.At(place.first + i, lane) = {made_up.Add(lane).value() & bits};
    }
    file_.SetBlind(place, true);
  });
  has_blind_memory_ = has_blind_memory_ || MayStore(*node.native);
  blind_ = blind_ || ChangesMode(*node.native);
}

bool Wave::Execute(size_t index) {
  const Node& node = graph_.nodes[index];
  const Step& step = steps_[index];
  const Opcode* opcode = step.operation.opcode;
  const Place result = file_.Current(node.results[0]);
  bool jumps = false;
  if (opcode == nullptr) {
    ExecuteOpaque(node, step);
  } else if (opcode->kind == Kind::kCompute &&
             (opcode->is_vector() || opcode->results[0].takes_vectors())) {
    ComputeVector(node, step);
  } else if (opcode->kind == Kind::kCompute) {
    jumps = ComputeScalar(node, step);
  } else if (opcode->kind == Kind::kCopy || opcode->kind == Kind::kSequence) {
    Assemble(node, step);
  } else if (opcode->kind == Kind::kLoad || opcode->kind == Kind::kStore) {
    Transfer(node, step);
  } else if (opcode->kind == Kind::kObserve) {
    Observe(node, step);
  } else if (opcode->kind == Kind::kOneLane) {
    ReadLane(step, result);
  } else if (opcode->kind == Kind::kIncoming) {
    Move(step.sources[0], graph_[node.operands[0].value].type, SlotOf(node), FreeTypeOf(node));
  } else if (opcode->kind == Kind::kStackSlot) {
    file_.WriteScalar(result,
                      {static_cast<uint64_t>(NumberOf(node, kSlotAttribute) + 1) << kSlotBits});
  } else if (opcode->kind == Kind::kUndefined) {
    for (int i = 0; i < result.words; ++i) file_.WriteScalar({result.first + i}, Bits::Undefined());
  }
  ForEachResult(node, [&](ValueId id) { file_.Keep(id); });
  return jumps;
}

void Wave::Join(const Node& phi, uint64_t lanes) {
  const ValueId result = phi.results[0];
  file_.Copy(SlotOf(phi), file_.Current(result), IsVector(graph_[result].type) ? lanes : kAllLanes);
}

void Wave::Restore(size_t index) {
  const Bits mask = file_.Read(steps_[index].sources[0], 0) & kAllLanes;
  Steer(mask, file_.IsBlind(steps_[index].sources[0]));
  file_.WriteScalar(kExecPlace, {Exec() | mask.value});
}

Execution Wave::Report() {
  const uint64_t exec = Exec();
  Execution execution = {.may_trap = is_undefined_};
  execution.values.reserve(graph_.values.size());
  for (ValueId id = 0; id < graph_.value_count(); ++id) {
    const Value& value = graph_[id];
    const bool is_kept = value.source != Source::kConstant && value.type.dtype != kNothing;
    execution.values.push_back(is_kept ? file_.Report(id, exec, blind_)
                                       : Computed{.tensor = value.data.tensor});
  }
  memory_.Report(execution);
  for (const auto& [name, words] : observed_) execution.effects[name] = Listed(words);
  if (blind_ || has_blind_memory_) {
    // What a blind run stores, and what a blind store may have overwritten, prove no fault.
    for (const auto& [name, effect] : execution.effects) unseen_.Add(effect.tensor->Digest());
    execution.effects.clear();
    execution.hides_effects = true;
  }
  execution.unseen_effects = unseen_.value();
  return execution;
}

}  // namespace rwfuzz::mir
