// The registers of one run, physical and virtual.
#pragma once

#include "dialects/mir/lanes.h"
#include "dialects/mir/operands.h"
#include "graph/interpreter.h"

namespace rwfuzz::mir {

// Words that follow one another in the file.
struct Place {
  int first = 0;
  int words = 1;

  Place Within(Part part) const { return {first + part.first, part.words}; }
};

// A scalar register has its value in every lane. A blind one depends on an opaque instruction.
class RegisterFile {
 public:
  RegisterFile(const Graph& graph, const NamedTensors& inputs);

  // Where a value is kept. One in a physical register has a place of its own too, which keeps it
  // after that is overwritten.
  Place Own(ValueId id) const { return own_[id]; }
  Place Current(ValueId id) const {
    return homes_[id] ? Place{homes_[id]->first, homes_[id]->words} : own_[id];
  }
  Place Allocate(int words);
  // A 32-bit word.
  Bits& At(int word, int lane) { return units_[word].lanes[lane]; }

  // The first two words.
  Bits Read(Place place, int lane) const;
  void Write(Place place, int lane, Bits bits);
  void WriteScalar(Place place, Bits bits);
  bool IsBlind(Place place) const;
  void SetBlind(Place place, bool blind);
  // `lanes` is a mask.
  void Copy(Place from, Place to, uint64_t lanes);
  // Called once a value is written to its current place.
  void Keep(ValueId id);

  // Only `lanes` of a vector count.
  Computed Report(ValueId id, uint64_t lanes, bool blind) const;

 private:
  struct Unit {
    std::array<Bits, kLanes> lanes;
    bool blind = false;
  };

  void Load(ValueId id, const Tensor& tensor);

  const Graph& graph_;
  const Homes homes_;
  std::vector<Place> own_;
  std::vector<Unit> units_;
};

}  // namespace rwfuzz::mir
