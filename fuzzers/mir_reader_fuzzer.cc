// Feeds raw bytes to the MIR reader. Use it with -dict=dict/mir.dict.
#include "dialects/mir/dialect.h"
#include "harness/abort.h"
#include "harness/self_checks/reader_check.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  rwfuzz::AbortOnFailure(rwfuzz::CheckReader(rwfuzz::MirDialect(), bytes));
  return 0;
}
