#include "dialects/mir/dialect.h"

#include "dialects/mir/branching.h"
#include "dialects/mir/conventions.h"
#include "dialects/mir/drawing.h"
#include "dialects/mir/legality.h"
#include "dialects/mir/legalizer.h"
#include "dialects/mir/reader.h"
#include "dialects/mir/rows.h"
#include "dialects/mir/simulator.h"
#include "dialects/mir/straightening.h"
#include "dialects/mir/syntax.h"
#include "dialects/mir/writer.h"
#include "dialects/text/notes.h"
#include "graph/opaque.h"

namespace rwfuzz {

// Generated from motifs/.
absl::Span<const EmbeddedFile> MirMotifFiles();

namespace mir {
namespace {

// Registers hold bit patterns, not small numbers.
constexpr ValueStyle kInputStyles[] = {ValueStyle::kBits, ValueStyle::kRealBits,
                                       ValueStyle::kImmediate};

class Mir final : public Dialect {
 public:
  Mir()
      : Dialect(AllRows(), {.types = kRegisters,
                            .literal_encodings = kPlacementCount,
                            .tensors = false,
                            .blocks = true,
                            .modifiers = true,
                            .dead_code = true,
                            .input_styles = kInputStyles,
                            .constant_style = ValueStyle::kImmediate,
                            .simulator = &WaveSimulator()}) {}

  absl::string_view name() const override { return "mir"; }
  absl::string_view extension() const override { return ".mir"; }
  VersionRange versions() const override { return {kDefaultCpu, kDefaultCpu}; }
  absl::StatusOr<int> VersionNamed(absl::string_view cpu) const override { return FindCpu(cpu); }
  absl::string_view CpuOf(const Graph& graph) const override { return CpuAt(graph.version).name; }
  absl::string_view trivial_program() const override {
    return "name: f\nbody: |\n  bb.0:\n    %0:vgpr_32 = COPY $vgpr0\n    S_ENDPGM 0, implicit %0\n";
  }
  absl::Span<const EmbeddedFile> motifs() const override { return MirMotifFiles(); }

  std::vector<std::string> Split(std::string file) const override { return SplitFunctions(file); }

  absl::StatusOr<Graph> Read(absl::string_view program, const ReadOptions& options) const override {
    return ReadProgram(program, options);
  }

  std::string Write(const Graph& graph, StoredInputs stored) const override {
    return WriteProgram(graph, stored);
  }

  // For people, the function alone.
  std::string Print(const Graph& graph) const override {
    return graph.surroundings ? WriteProgram(graph, StoredInputs::kOnlyFixed)
                              : WriteFunction(graph, "f");
  }

  absl::Status Check(const Graph& graph) const override {
    RWFUZZ_RETURN_IF_ERROR(CheckLegality(graph));
    if (!graph.surroundings) RWFUZZ_RETURN_IF_ERROR(CheckConventions(graph));
    // Opaque text names its registers, and an edit may have taken one away.
    return IsPortable(graph) ? absl::OkStatus()
                             : Read(Write(graph, StoredInputs::kOnlyFixed), {}).status();
  }

  absl::Status Legalize(Graph& graph, Random& random) const override {
    RWFUZZ_RETURN_IF_ERROR(mir::Legalize(graph, random));
    return Check(graph);
  }

  // Nothing is left of a function that needs what the processor lacks.
  void Convert(Graph& graph, int version) const override {
    if (version == graph.version) return;
    const Cpu& cpu = CpuAt(version);
    bool is_possible = true;
    for (Node& node : graph.nodes) {
      if (node.op == nullptr) continue;
      const Opcode* opcode = EncodableOn(cpu, OpcodeOf(*node.op));
      const std::optional<PhysicalRegister> home = HomeOf(graph, node, 0);
      is_possible = is_possible && opcode != nullptr &&
                    (home != ExecOf(CpuAt(graph.version)) || home == ExecOf(cpu));
      if (opcode != nullptr) node.op = &RowOf(*opcode);
    }
    graph.version = version;
    if (!is_possible) graph = {.traits = graph.traits, .version = version};
  }

  bool AddBranch(Graph& graph, Random& random) const override {
    return mir::AddBranch(graph, random);
  }

  std::vector<Graph> WithFewerBranches(const Graph& graph) const override {
    return mir::WithFewerBranches(graph);
  }

  const Operator& DraftNoOp(Draft& draft) const override {
    DrawCopy(draft);
    return *FindOperator(kCopy);
  }

 private:
  std::string AnnotatedSource(const Graph& graph) const override {
    const bool names_cpu = CpuNamedIn(*graph.source) == CpuOf(graph);
    return (names_cpu ? "" : RunLine(graph.version)) + Notes::Annotate(graph, "#");
  }
};

}  // namespace
}  // namespace mir

const Dialect& MirDialect() {
  static const auto* const kDialect = new mir::Mir;
  return *kDialect;
}

}  // namespace rwfuzz
