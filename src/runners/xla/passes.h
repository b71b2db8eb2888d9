// What XLA's pass pipelines say in their log.
#pragma once

#include "runners/description.h"

namespace rwfuzz::xla {

// These make them speak, which costs a tenth of a compilation.
std::vector<std::string> TracingEnvironment();

// Those that a module went through, in order.
std::vector<std::string> AllPasses(absl::string_view log);
// Whether the code generator may need it.
bool IsLowering(absl::string_view pass);
// All but such ones.
std::vector<Pass> OptionalPasses(absl::string_view log);

// Those that changed it.
std::vector<std::string> PassesThatActed(absl::string_view log);

std::string WithoutTrace(absl::string_view log);

}  // namespace rwfuzz::xla
