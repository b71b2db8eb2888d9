#include "dialects/mir/reader.h"

#include "absl/container/flat_hash_set.h"
#include "dialects/mir/blocks.h"
#include "dialects/mir/dialect.h"
#include "dialects/mir/float_mode.h"
#include "dialects/mir/frame.h"
#include "dialects/mir/instruction_reader.h"
#include "dialects/mir/rows.h"
#include "dialects/mir/text_flow.h"
#include "dialects/text/notes.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz::mir {
namespace {

class FunctionReader {
 public:
  FunctionReader(const FunctionText& function, TextFlow flow, Registers registers,
                 const Graph* original, Graph& graph)
      : function_(function),
        flow_(std::move(flow)),
        order_(flow_.ReadingOrder()),
        original_(original),
        graph_(graph),
        reader_(function, std::move(registers), original, graph),
        phis_(function.blocks.size()) {
    if (original != nullptr) wanted_ = ObservedOutputs(*original);
  }

  absl::Status Run() {
    // No pass changes the mode, and llc prints it only in part.
    const FloatMode mode =
        original_ != nullptr ? FloatMode::Of(*original_) : FloatMode::In(function_);
    if (!mode.is_default()) {
      reader_.Append(MakeNode(graph_, kMode, {}));
      mode.SetAttributes(graph_.nodes.back());
    }
    for (const int block : order_) FindPhis(block);
    for (size_t turn = 0; turn < order_.size(); ++turn) RWFUZZ_RETURN_IF_ERROR(ReadBlock(turn));
    if (!has_outputs_ && !wanted_.empty()) AddOpaqueOutputs();
    return absl::OkStatus();
  }

 private:
  struct Phi {
    const InstructionText* text;
    Decoded decoded;
    Operand label;
  };
  using Incoming = std::pair<const Phi*, const OperandText*>;

  void FindPhis(int block) {
    for (const InstructionText& instruction : function_.InstructionsOf(function_.blocks[block])) {
      if (instruction.opcode != kPhi) continue;
      const std::optional<Decoded> decoded = Decode(instruction);
      if (decoded && reader_.IsModelled(*decoded))
        phis_[block].push_back(
            {&instruction, *decoded, {.value = AddLabel(graph_), .implicit = true}});
    }
  }

  std::vector<Incoming> IncomingFrom(int block) const {
    std::vector<Incoming> incoming;
    for (const int successor : flow_.successors(block)) {
      for (const Phi& phi : phis_[successor]) {
        const auto& sources = phi.decoded.sources;
        const auto* from =
            std::ranges::find(sources, function_.blocks[block].number, &OperandText::block);
        if (from != sources.end()) incoming.emplace_back(&phi, from[-1]);
      }
    }
    return incoming;
  }

  // Leaves those in `incoming` whose source a terminator may still define.
  absl::Status AddIncoming(std::vector<Incoming>& incoming, bool may_wait) {
    for (const auto& [phi, source] : std::exchange(incoming, {})) {
      const absl::StatusOr<bool> added =
          reader_.AddIncoming(phi->decoded, *source, phi->label,
                              may_wait && !IsVector(reader_.TypeOf(*phi->decoded.results[0])));
      if (!added.ok()) return Within(absl::StrCat("'", phi->text->line, "'"), added.status());
      if (!*added) incoming.emplace_back(phi, source);
    }
    return absl::OkStatus();
  }

  // Whether the block's S_ENDPGM lists the graph's outputs.
  bool IsOnlyExit(size_t turn) const {
    const auto ends = [&](int block) { return flow_.Ends(block); };
    return turn + 1 == order_.size() && ends(order_[turn]) &&
           std::ranges::count_if(order_, ends) == 1 &&
           (turn == 0 || flow_.Reaches(0, order_[turn]));
  }

  absl::Status ReadInstruction(const InstructionText& instruction, size_t turn) {
    const std::vector<Phi>& phis = phis_[order_[turn]];
    if (const auto phi = std::ranges::find(phis, &instruction, &Phi::text); phi != phis.end()) {
      reader_.AddPhi(phi->decoded, phi->label);
      return absl::OkStatus();
    }
    const std::optional<Decoded> decoded = Decode(instruction);
    if (decoded && instruction.opcode == kEnd && IsOnlyExit(turn) && AddOutputs(*decoded))
      return absl::OkStatus();
    return reader_.Add(instruction, decoded);
  }

  bool IsNamedOutsidePhis(const BlockText& block) const {
    return std::ranges::any_of(function_.instructions, [&](const InstructionText& instruction) {
      return instruction.opcode != kPhi &&
             std::ranges::count(instruction.operands, block.number, &OperandText::block) > 0;
    });
  }

  absl::Status ReadBlock(size_t turn) {
    const int place = order_[turn];
    const BlockText& block = function_.blocks[place];
    // The graph's first block has no label for a loop or an operand to name.
    if (turn > 0 || flow_.Reaches(0, 0) || IsNamedOutsidePhis(block)) reader_.EnterBlock(block);
    std::vector<Incoming> incoming = IncomingFrom(place);
    bool is_open = true;
    for (const InstructionText& instruction : function_.InstructionsOf(block)) {
      if (IsTerminator(instruction.opcode)) RWFUZZ_RETURN_IF_ERROR(AddIncoming(incoming, true));
      RWFUZZ_RETURN_IF_ERROR(ReadInstruction(instruction, turn));
      is_open = is_open && !IsBarrier(instruction.opcode);
    }
    RWFUZZ_RETURN_IF_ERROR(AddIncoming(incoming, false));
    const bool is_last = turn + 1 == order_.size();
    if (flow_.FallsThrough(place) && (is_last || order_[turn + 1] != place + 1)) {
      reader_.Append(
          MakeNode(graph_, kBranch, {reader_.Label(function_.blocks[place + 1].number)}));
    } else if (is_open && !flow_.FallsThrough(place) && !IsOnlyExit(turn)) {
      reader_.Append(MakeNode(graph_, kEnd, {}));
    }
    return absl::OkStatus();
  }

  // An output is a whole result, listed once, with the original's name and bank. A COPY makes it
  // so.
  bool AddOutputs(Decoded end) {
    const auto sources = std::exchange(end.sources, {});
    const auto is_modelled = [&](const OperandText* source) {
      end.sources = {source};
      return reader_.IsModelled(end);
    };
    if (!std::ranges::all_of(sources, is_modelled)) return false;
    absl::flat_hash_set<absl::string_view> listed;
    for (size_t i = 0; i < sources.size(); ++i) {
      const OperandText& operand = *sources[i];
      const Value* wanted = i < wanted_.size() ? &(*original_)[wanted_[i]] : nullptr;
      const std::optional<bool> vector =
          wanted != nullptr ? std::optional(IsVector(wanted->type)) : std::nullopt;
      const bool is_repeated = operand.subregister.empty() && !listed.insert(operand.name).second;
      ValueId output = reader_.AddWhole(operand, is_repeated, vector);
      // An opaque result's name says where it is.
      if (graph_[output].source != Source::kResult ||
          (graph_[output].opaque && !operand.is_virtual()))
        output = reader_.AddWhole(operand, true, vector);
      if (graph_[output].source != Source::kResult || IsOutput(graph_, output)) continue;
      if (wanted != nullptr) graph_[output].name = wanted->name;
      graph_.outputs.push_back(output);
    }
    return has_outputs_ = true;
  }

  // The end is unknown here, as it was not in the original. The outputs are still there, but not
  // their values.
  void AddOpaqueOutputs() {
    Node node = {.opaque = std::make_shared<Opaque>(Opaque{.name = kEnd, .has_effect = true}),
                 .native = std::make_shared<std::string>()};
    for (const ValueId id : wanted_) {
      graph_.outputs.push_back(node.results.emplace_back(graph_.AddResult()));
      graph_.values.back() = {
          .name = (*original_)[id].name, .type = (*original_)[id].type, .opaque = true};
    }
    graph_.nodes.insert(graph_.nodes.begin(), std::move(node));
  }

  const FunctionText& function_;
  const TextFlow flow_;
  const std::vector<int> order_;
  const Graph* original_;
  Graph& graph_;
  InstructionReader reader_;
  // By block.
  std::vector<std::vector<Phi>> phis_;
  // The original's outputs.
  std::vector<ValueId> wanted_;
  bool has_outputs_ = false;
};

void DropDefaultClasses(Graph& graph) {
  const std::vector<Restriction> restrictions = RestrictionsOf(graph);
  for (Node& node : graph.nodes) {
    for (size_t i = 0; node.op != nullptr && i < node.results.size(); ++i) {
      if (!ClassOf(node, i).empty() &&
          ClassOf(node, i) == DefaultClassOf(graph, node, i, restrictions[node.results[i]]))
        node.Erase(kClassAttributes[i]);
    }
  }
}

void KeepDeadCode(Graph& graph) {
  const size_t observed = graph.outputs.size();
  ExposeUnusedNodes(graph);
  for (size_t i = observed; i < graph.outputs.size(); ++i) graph[graph.outputs[i]].hidden = true;
}

absl::StatusOr<int> OwnCpu(absl::string_view program) {
  const std::string name = CpuNamedIn(program);
  if (name.empty()) return kDefaultCpu;
  const absl::StatusOr<int> cpu = FindCpu(name);
  if (cpu.ok()) return *cpu;
  return Invalid(cpu.status().message(), "; --cpu reads the file as one of these");
}

absl::Status ReadBody(const FunctionText& function, const ReadOptions& options, Graph& graph) {
  RWFUZZ_ASSIGN_OR_RETURN(Registers registers, Registers::Survey(function));
  RWFUZZ_ASSIGN_OR_RETURN(TextFlow flow, TextFlow::Of(function));
  RWFUZZ_RETURN_IF_ERROR(
      FunctionReader(function, std::move(flow), std::move(registers), options.original, graph)
          .Run());
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  DropDefaultClasses(graph);
  KeepDeadCode(graph);
  return CheckLegality(graph);
}

// A note of one number is for every lane.
absl::Status FillInput(const Notes& notes, Value& input) {
  const Shape* noted = notes.ShapeOf(input.name);
  if (noted == nullptr || !noted->empty() || WordsOf(input.type) > 2)
    return notes.Fill(input.name, input);
  Value lane = {.type = {input.type.dtype}};
  RWFUZZ_RETURN_IF_ERROR(notes.Fill(input.name, lane));
  if (lane.data.tensor) input.data.tensor = Share(Tensor(input.type, (*lane.data.tensor)[0]));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Graph> ReadProgram(absl::string_view program, const ReadOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const FunctionText function, ParseFunction(program));
  RWFUZZ_ASSIGN_OR_RETURN(const Notes notes, Notes::Read(program, "#"));
  Graph graph = {.traits = &MirDialect().traits(),
                 .seed = notes.seed(),
                 .source = SourceText(program, options)};
  if (options.original != nullptr) {
    graph.version = options.original->version;
    graph.next_number = options.original->next_number;
  } else {
    RWFUZZ_ASSIGN_OR_RETURN(graph.version, options.version ? *options.version : OwnCpu(program));
    graph.surroundings = std::make_shared<Frame>(Frame::Around(function));
  }
  absl::Status status = ReadBody(function, options, graph);
  if (!status.ok() && options.original != nullptr) return status;
  if (!status.ok())
    return Within(absl::StrCat("function '", function.name, "' for ", CpuAt(graph.version).name),
                  status);
  for (const ValueId id : graph.inputs) RWFUZZ_RETURN_IF_ERROR(FillInput(notes, graph[id]));
  return graph;
}

}  // namespace rwfuzz::mir
