# Run as a script. Writes OUTPUT, a source file whose FUNCTION returns the files that match GLOB.
file(GLOB files "${GLOB}")
set(entries "")
foreach(path IN LISTS files)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" contents)
  string(APPEND entries "    {\"${name}\", R\"embedded(${contents})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"absl/types/span.h\"
#include \"base/embedded_file.h\"

namespace rwfuzz {

absl::Span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}

}  // namespace rwfuzz
")
