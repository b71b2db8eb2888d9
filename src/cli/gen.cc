#include <iostream>

#include "absl/strings/str_format.h"
#include "base/text.h"
#include "cli/commands.h"
#include "dialects/registry.h"
#include "generate/generator.h"

namespace rwfuzz::cli {

Result Gen(const GenOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Dialect* dialect, FindDialect(options.dialect));
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Motif> motifs, LoadMotifs(*dialect));
  RWFUZZ_ASSIGN_OR_RETURN(const std::optional<int> version,
                          ChosenVersion(*dialect, options.target_options));
  const Vocabulary vocabulary(version ? VersionRange{*version, *version} : dialect->versions());
  Random random(options.seed);
  Generator generator({*dialect, vocabulary, random}, motifs);
  for (int i = 0; i < options.count; ++i) {
    const Graph graph = generator.Generate(options.nodes ? *options.nodes : random.Between(6, 24));
    RWFUZZ_RETURN_IF_ERROR(
        WriteFile(options.out / absl::StrFormat("%06d%s", i, dialect->extension()),
                  dialect->Write(graph, StoredInputs::kAll)));
  }
  std::cout << "wrote " << Counted(options.count, "program") << " to " << options.out.string()
            << "\n";
  return Exit::kClean;
}

}  // namespace rwfuzz::cli
