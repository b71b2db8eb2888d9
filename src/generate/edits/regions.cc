// Edits that put any pattern under control flow, and that change regions.

#include <algorithm>
#include <map>

#include "generate/edits/edit.h"
#include "graph/region_edits.h"

namespace rwfuzz {
namespace {

auto At(Graph& graph, size_t index) { return graph.nodes.begin() + static_cast<ptrdiff_t>(index); }

// Copies of whole nodes and regions, which read each other's results. Only the results outside
// the regions get new names.
std::vector<Node> Copies(Graph& graph, size_t first, size_t end,
                         std::map<ValueId, ValueId>& twins) {
  std::vector<Node> copies(At(graph, first), At(graph, end));
  int depth = 0;
  for (Node& copy : copies) {
    depth += DepthStep(copy);
    if (depth == 0) copy.name.clear();
    for (Operand& operand : copy.operands) {
      if (twins.contains(operand.value)) operand.value = twins[operand.value];
    }
    for (ValueId& result : copy.results) {
      if (result == kAbsent) continue;
      Value twin = graph[result];
      if (depth == 0 && !twin.type.region) twin.name = graph.FreshName();
      graph.values.push_back(std::move(twin));
      twins[std::exchange(result, graph.value_count() - 1)] = graph.value_count() - 1;
    }
  }
  return copies;
}

// Moves nodes `first` to `end`, which lie in one region, into a region of a new owner.
class Wrapper {
 public:
  Wrapper(Editor& editor, const Operator& op, size_t first, size_t end)
      : editor_(editor),
        graph_(editor.graph),
        random_(editor.random),
        control_(*op.control),
        first_(first),
        end_(end),
        owner_{.op = &op} {}

  bool Wrap() {
    FindYields();
    if (yields_.empty()) return false;
    owner_.operands.resize(control_.steering_operands);
    Node opening = OpeningNode(graph_);
    Node closing = ClosingNode(graph_, opening);
    for (size_t i = 0; i < control_.steering_arguments; ++i)
      opening.results.push_back(graph_.AddResult());
    closing.operands.resize(1 + control_.steering_yields, {yields_.front()});
    for (const ValueId id : yields_) {
      closing.operands.push_back({id});
      owner_.results.push_back(graph_.AddResult());
      ReplaceOperands(graph_, id, owner_.results.back(), end_);
      std::ranges::replace(graph_.outputs, id, owner_.results.back());
    }
    if (control_.flow == Flow::kLoop) Carry(opening, closing);
    if (control_.flow == Flow::kCall && graph_.traits->named_values) ReferToAttributes(opening);
    std::vector<std::vector<Node>> regions(1, {opening});
    regions[0].insert(regions[0].end(), At(graph_, first_), At(graph_, end_));
    regions[0].push_back(closing);
    const size_t count =
        control_.more_regions ? random_.Pick({1, 2, 2, 2, 2, 3, 3, 4}) : control_.regions.size();
    while (regions.size() < count) regions.push_back(OtherBranch());
    random_.Shuffle(regions);
    graph_.nodes.erase(At(graph_, first_), At(graph_, end_));
    size_t position = first_;
    for (const std::vector<Node>& region : regions) {
      graph_.nodes.insert(At(graph_, position), region.begin(), region.end());
      position += region.size();
      owner_.operands.push_back(RegionOperand(region.back()));
    }
    graph_.nodes.insert(At(graph_, position), owner_);
    if (control_.draw != nullptr)
      control_.draw(graph_, {position - regions.back().size(), position - 1, position}, random_);
    return true;
  }

 private:
  void FindYields() {
    std::vector<bool> wanted(graph_.values.size());
    for (const ValueId id : graph_.outputs) wanted[id] = true;
    for (size_t index = end_; index < graph_.nodes.size(); ++index)
      ForEachOperand(graph_.nodes[index], [&](ValueId id) { wanted[id] = true; });
    std::vector<bool> own(graph_.values.size());
    const bool takes_constants = random_.Percent(40);
    for (size_t index = first_; index < end_; ++index) {
      ForEachOperand(graph_.nodes[index], [&](ValueId id) {
        if (own[id] || !graph_[id].type.described()) return;
        captured_.push_back(id);
        graph_[id].local |=
            takes_constants && graph_[id].source == Source::kConstant && !graph_[id].overridable;
      });
      ForEachResult(graph_.nodes[index], [&](ValueId id) {
        own[id] = true;
        if (wanted[id]) yields_.push_back(id);
      });
    }
    if (yields_.empty()) yields_.push_back(graph_.nodes[end_ - 1].first_result());
    if (!std::ranges::all_of(yields_,
                             [&](ValueId id) { return ItemType(graph_[id].type).known(); }))
      yields_.clear();
  }

  // kAbsent if the nodes read no such value from outside.
  ValueId SomeCaptured(const Type& type) {
    random_.Shuffle(captured_);
    const auto found =
        std::ranges::find_if(captured_, [&](ValueId id) { return graph_[id].type == type; });
    return found != captured_.end() ? *found : kAbsent;
  }

  ValueId NewLeaf(Type type) {
    return type.known() && random_.Percent(60)
               ? graph_.AddConstant(DrawConstantFor(graph_, type, random_))
               : graph_.AddInput(std::move(type));
  }

  // Each result goes round, where it can in place of something that the nodes read.
  void Carry(Node& opening, Node& closing) {
    for (const ValueId id : yields_) {
      const ValueId read = random_.Percent(80) ? SomeCaptured(graph_[id].type) : kAbsent;
      const ValueId argument = graph_.AddResult();
      graph_[argument].type = graph_[id].type;
      opening.results.push_back(argument);
      owner_.operands.push_back({read != kAbsent ? read : NewLeaf(graph_[id].type)});
      if (read != kAbsent) ReplaceWithin(graph_, {first_, end_ - 1}, read, argument);
      std::erase(captured_, read);
    }
    const ValueId scanned = graph_.nodes[random_.Percent(50) ? first_ : end_ - 1].first_result();
    if (!control_.stacks || !random_.Percent(35) || !graph_[scanned].type.known()) return;
    const Operator& identity = *editor_.scope.dialect.FindOperator(Role::kIdentity);
    closing.operands.push_back({InsertNode(graph_, end_++, identity, {scanned})});
    owner_.results.push_back(graph_.AddResult());
    if (Nesting(graph_).Around(end_ - 1) == kNoRegion)
      graph_.outputs.push_back(owner_.results.back());
  }

  void ReferToAttributes(Node& opening) {
    for (size_t index = first_; index < end_; ++index) {
      for (Attribute& attribute : graph_.nodes[index].attributes) {
        if (!attribute.reference.empty() || !random_.Percent(45)) continue;
        attribute.reference = random_.Percent(50) ? attribute.name : graph_.FreshName("p");
        if (!random_.Percent(50)) continue;
        AttributeValue by_default = attribute.value;
        if (random_.Percent(35)) Nudge(by_default, random_);
        opening.Set(attribute.reference, std::move(by_default));
      }
    }
  }

  // The same nodes again, or other values of the same types.
  std::vector<Node> OtherBranch() {
    std::map<ValueId, ValueId> twins;
    std::vector<Node> nodes;
    if (end_ - first_ <= 4 && random_.Percent(25)) nodes = Copies(graph_, first_, end_, twins);
    nodes.insert(nodes.begin(), OpeningNode(graph_));
    Node closing = ClosingNode(graph_, nodes.front());
    for (const ValueId id : yields_) {
      ValueId other = twins.contains(id)    ? twins[id]
                      : random_.Percent(70) ? SomeCaptured(graph_[id].type)
                                            : kAbsent;
      if (other == kAbsent) {
        other = NewLeaf(graph_[id].type);
        graph_[other].local = graph_[other].source == Source::kConstant && random_.Percent(60);
      }
      closing.operands.push_back({other});
    }
    nodes.push_back(std::move(closing));
    return nodes;
  }

  Editor& editor_;
  Graph& graph_;
  Random& random_;
  const Control& control_;
  const size_t first_;
  size_t end_;
  Node owner_;
  std::vector<ValueId> yields_;
  std::vector<ValueId> captured_;
};

bool WrapNodes(Editor& editor, size_t first, size_t end) {
  const absl::Span<const Operator> rows = editor.scope.dialect.operators();
  std::vector<double> weights;
  for (const Operator& op : rows) {
    const bool drawable = op.control != nullptr && (op.is_call() || op.control->draw != nullptr);
    weights.push_back(
        drawable && op.ExistsIn(editor.graph.version) && editor.scope.vocabulary.Has(op) ? op.weight
                                                                                         : 0);
  }
  return std::ranges::max(weights) > 0 &&
         Wrapper(editor, rows[editor.random.WeightedIndex(weights)], first, end).Wrap();
}

const Region* SomeRegion(Editor& editor, const Nesting& nesting,
                         absl::FunctionRef<bool(Flow)> fits) {
  const Region* chosen = nullptr;
  size_t seen = 0;
  for (const Region& region : nesting.regions()) {
    if (fits(editor.graph.nodes[region.owner].control()->flow) && editor.random.Index(++seen) == 0)
      chosen = &region;
  }
  return chosen;
}

// A rewriter that counts a value's readers may overlook this one.
bool AddUserInRegion(Editor& editor) {
  const size_t end = editor.graph.nodes.size();
  const ValueId id =
      editor.PickValue([](const Value& value) { return value.source != Source::kInput; });
  return id != kAbsent && editor.builder.AddAny(end, id) != kAbsent &&
         WrapNodes(editor, end, editor.graph.nodes.size());
}

// For a call, that is a second call of its function, perhaps with other attributes.
bool CloneOwner(Editor& editor) {
  Graph& graph = editor.graph;
  const Nesting nesting(graph);
  const Region* region = SomeRegion(editor, nesting, [](Flow /*flow*/) { return true; });
  if (region == nullptr) return false;
  std::map<ValueId, ValueId> twins;
  std::vector<Node> copies =
      Copies(graph, nesting.Start(graph, region->owner), region->owner + 1, twins);
  for (Node& copy : copies) {
    for (Attribute& attribute : copy.attributes) {
      if (!attribute.reference.empty() && editor.random.Percent(40))
        Nudge(attribute.value, editor.random);
    }
  }
  const ValueId original = graph.nodes[region->owner].first_result();
  const size_t count = copies.back().operand_count();
  if (count > 0 && editor.random.Percent(50)) {
    Operand& operand = copies.back().operands[editor.random.Index(count)];
    if (operand.present() && graph[operand.value].type == graph[original].type)
      operand.value = original;
  }
  if (region->parent != kNoRegion || editor.random.Percent(30))
    ReplaceOperands(graph, original, twins[original], region->owner + 1);
  graph.nodes.insert(At(graph, region->owner + 1), copies.begin(), copies.end());
  return true;
}

// Something that a loop captures becomes a value that it carries unchanged.
bool CarryUnchanged(Editor& editor) {
  Graph& graph = editor.graph;
  const Nesting nesting(graph);
  const Region* region = SomeRegion(editor, nesting, [](Flow flow) { return flow == Flow::kLoop; });
  if (region == nullptr || graph.nodes[region->owner].control()->draw == nullptr) return false;
  const std::vector<ValueId> outer = ValuesBefore(graph, region->open);
  const ValueId id = outer.empty() ? kAbsent : editor.random.PickFrom(outer);
  if (id == kAbsent || !graph[id].type.known()) return false;
  const ValueId argument = AddCarried(graph, *region, id);
  ReplaceWithin(graph, *region, id, argument);
  if (region->parent == kNoRegion && editor.random.Percent(40))
    graph.outputs.push_back(graph.nodes[region->owner].results[0]);
  return true;
}

// Repeats a node from outside a region within it, for the region's nodes to read.
bool RepeatWithin(Editor& editor) {
  Graph& graph = editor.graph;
  const Nesting nesting(graph);
  const Region* region = SomeRegion(
      editor, nesting, [](Flow flow) { return flow == Flow::kBranch || flow == Flow::kLoop; });
  if (region == nullptr) return false;
  const auto index = editor.PickNode([&](const Node& node) {
    return &node < &graph.nodes[region->open] && node.control() == nullptr;
  });
  if (!index) return false;
  std::map<ValueId, ValueId> twins;
  const std::vector<Node> copy = Copies(graph, *index, *index + 1, twins);
  const ValueId twin = copy[0].first_result();
  ValueId replaced = graph.nodes[*index].first_result();
  for (size_t inner = region->open + 1; inner <= region->close; ++inner) {
    ForEachOperand(graph.nodes[inner], [&](ValueId id) {
      if (graph[id].type == graph[twin].type && editor.random.Percent(40)) replaced = id;
    });
  }
  ReplaceWithin(graph, *region, replaced, twin);
  graph.nodes.insert(At(graph, region->open + 1), copy[0]);
  return true;
}

bool MoveConstant(Editor& editor) {
  const ValueId id = editor.PickValue(
      [](const Value& value) { return value.source == Source::kConstant && !value.overridable; });
  if (id != kAbsent) editor.graph[id].local = !editor.graph[id].local;
  return id != kAbsent;
}

bool UnwrapRegion(Editor& editor) {
  const Nesting nesting(editor.graph);
  const Region* region =
      SomeRegion(editor, nesting, [](Flow flow) { return flow != Flow::kApply; });
  if (region != nullptr)
    Unwrap(editor.graph, *region, [](ValueId /*id*/) { return SharedTensor(); });
  return region != nullptr;
}

}  // namespace

bool WrapSomeNodes(Editor& editor) {
  if (editor.graph.traits->blocks)
    return editor.scope.dialect.AddBranch(editor.graph, editor.random);
  const Graph& graph = editor.graph;
  if (graph.nodes.empty()) return false;
  const Nesting nesting(graph);
  const bool whole = editor.random.Percent(35);
  const size_t last = whole ? graph.nodes.size() - 1 : editor.random.Index(graph.nodes.size());
  if (graph.nodes[last].opens_region() || graph.nodes[last].closes_region()) return false;
  // Few programs have control flow in a comparator or a reducer.
  const int around = nesting.Around(last);
  if (around != kNoRegion && graph.nodes[nesting[around].owner].op->applies() &&
      editor.random.Percent(80))
    return false;
  size_t first = nesting.Start(graph, last);
  for (int more = whole ? 24 : editor.random.Pick({0, 0, 1, 2, 4});
       more > 0 && first > 0 && !graph.nodes[first - 1].opens_region(); --more)
    first = nesting.Start(graph, first - 1);
  return WrapNodes(editor, first, last + 1);
}

absl::Span<const Edit> RegionEdits() {
  static constexpr Edit kEdits[] = {
      {"wrap-nodes", 4, WrapSomeNodes, &Traits::regions},
      {"add-branch", 5, WrapSomeNodes, &Traits::blocks},
      {"add-user-in-region", 4, AddUserInRegion, &Traits::regions},
      {"clone-owner", 8, CloneOwner, &Traits::regions, true},
      {"carry-unchanged", 6, CarryUnchanged, &Traits::regions, true},
      {"repeat-within", 8, RepeatWithin, &Traits::regions, true},
      {"move-constant", 6, MoveConstant, &Traits::regions, true},
      {"unwrap-region", 8, UnwrapRegion, &Traits::regions, true},
  };
  return kEdits;
}

}  // namespace rwfuzz
