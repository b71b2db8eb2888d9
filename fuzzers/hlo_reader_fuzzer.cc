// Feeds raw bytes to the HLO reader. Use it with -dict=dict/hlo.dict.
#include "dialects/hlo/dialect.h"
#include "harness/abort.h"
#include "harness/self_checks/reader_check.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  rwfuzz::AbortOnFailure(rwfuzz::CheckReader(rwfuzz::HloDialect(), bytes));
  return 0;
}
