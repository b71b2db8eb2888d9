#include "dialects/mir/register_file.h"

#include "base/hash.h"

namespace rwfuzz::mir {
namespace {

// The accumulators follow the last vector register that the function names, so that a file is
// small.
Homes Compacted(Homes homes) {
  int end = PhysicalRegister::kFirstVector;
  for (const std::optional<PhysicalRegister>& home : homes) {
    if (home && home->first < PhysicalRegister::kFirstAccumulator)
      end = std::max(end, home->first + home->words);
  }
  for (std::optional<PhysicalRegister>& home : homes) {
    if (home && home->first >= PhysicalRegister::kFirstAccumulator)
      home->first -= PhysicalRegister::kFirstAccumulator - end;
  }
  return homes;
}

}  // namespace

RegisterFile::RegisterFile(const Graph& graph, const NamedTensors& inputs)
    : graph_(graph), homes_(Compacted(HomesOf(graph))) {
  int physical = PhysicalRegister::kBank;
  for (const std::optional<PhysicalRegister>& home : homes_)
    physical = std::max(physical, home ? home->first + home->words : 0);
  units_.reserve(physical + 3 * graph.values.size());
  Allocate(physical);
  own_.reserve(graph.values.size());
  for (const Value& value : graph.values)
    own_.push_back(Allocate(std::max(WordsOf(value.type), 1)));
  WriteScalar({PhysicalRegister::kExec, 2}, {kAllLanes});
  WriteScalar({PhysicalRegister::kNull, 2}, {});
  for (const ValueId id : graph.inputs) {
    const auto given = inputs.find(graph[id].name);
    if (given != inputs.end() && given->second->type() == graph[id].type) Load(id, *given->second);
  }
}

void RegisterFile::Load(ValueId id, const Tensor& tensor) {
  const Place place = Current(id);
  const int elements = place.words > 2 ? place.words : 1;
  for (int lane = 0; lane < kLanes; ++lane) {
    const int start = IsVector(tensor.type()) ? lane * elements : 0;
    for (int i = 0; i < elements; ++i)
      Write({place.first + i, place.words / elements}, lane, {tensor[start + i].bits});
  }
  Keep(id);
}

Place RegisterFile::Allocate(int words) {
  constexpr Bits kWord = Bits::Undefined() & UINT32_MAX;
  units_.insert(units_.end(), words, {{kWord, kWord, kWord, kWord}});
  return {static_cast<int>(units_.size()) - words, words};
}

Bits RegisterFile::Read(Place place, int lane) const {
  const Bits low = units_[place.first].lanes[lane];
  return place.words == 1 ? low : low | units_[place.first + 1].lanes[lane] << 32;
}

void RegisterFile::Write(Place place, int lane, Bits bits) {
  At(place.first, lane) = bits & UINT32_MAX;
  if (place.words > 1) At(place.first + 1, lane) = bits >> 32;
}

void RegisterFile::WriteScalar(Place place, Bits bits) {
  for (int lane = 0; lane < kLanes; ++lane) Write(place, lane, bits);
}

bool RegisterFile::IsBlind(Place place) const {
  return std::any_of(&units_[place.first], &units_[place.first] + place.words,
                     [](const Unit& unit) { return unit.blind; });
}

void RegisterFile::SetBlind(Place place, bool blind) {
  for (int i = 0; i < place.words; ++i) units_[place.first + i].blind = blind;
}

void RegisterFile::Copy(Place from, Place to, uint64_t lanes) {
  // Physical tuples may overlap.
  for (int step = 0; step < from.words; ++step) {
    const int i = to.first > from.first ? from.words - 1 - step : step;
    const Unit source = units_[from.first + i];
    Unit& target = units_[to.first + i];
    for (int lane = 0; lane < kLanes; ++lane) {
      if ((lanes >> lane & 1) != 0) target.lanes[lane] = source.lanes[lane];
    }
    target.blind = source.blind || (target.blind && lanes != kAllLanes);
  }
}

void RegisterFile::Keep(ValueId id) {
  if (!homes_[id]) return;
  Copy(Current(id), own_[id], kAllLanes);
  // The machine has no further lanes to turn on.
  if (homes_[id]->Overlaps({PhysicalRegister::kExec, 2})) {
    const Place exec = {PhysicalRegister::kExec, 2};
    WriteScalar(exec, Read(exec, 0) & kAllLanes);
  }
  if (homes_[id]->first == PhysicalRegister::kNull) WriteScalar(Current(id), {});
}

Computed RegisterFile::Report(ValueId id, uint64_t lanes, bool blind) const {
  const Type& type = graph_[id].type;
  const Place place = own_[id];
  const int elements = place.words > 2 ? place.words : 1;
  const auto bits = [&](int64_t offset) {
    const int lane = static_cast<int>(offset) / elements;
    const Bits all =
        Read({place.first + static_cast<int>(offset) % elements, place.words / elements}, lane);
    if (IsVector(type) && (lanes >> lane & 1) == 0) return Bits::Undefined();
    return type.dtype == kScc ? all & 1 : all;
  };
  const auto tensor = [&](uint64_t Bits::* part) {
    return Share(
        Tensor::Tabulated(type, [&](int64_t i) { return Wrap(type.dtype, bits(i).*part); }));
  };
  Computed computed = {.tensor = tensor(&Bits::value)};
  if (blind || IsBlind(place)) return {.token = computed.tensor->Digest()};
  for (int64_t i = 0; i < computed.tensor->size() && !computed.undefined_bits; ++i) {
    if (bits(i).undefined != 0) computed.undefined_bits = tensor(&Bits::undefined);
  }
  return computed;
}

}  // namespace rwfuzz::mir
