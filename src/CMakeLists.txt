# One library for each layer. A layer includes only those above it.
rwfuzz_library(rwfuzz_base SOURCES base/*.cc
               LINKS absl::cleanup absl::flat_hash_map absl::flat_hash_set absl::int128
                     absl::statusor absl::str_format absl::strings Threads::Threads)
rwfuzz_library(rwfuzz_tensor SOURCES tensor/*.cc tensor/kernels/*.cc LINKS rwfuzz_base)
rwfuzz_library(rwfuzz_graph SOURCES graph/*.cc LINKS rwfuzz_tensor)

rwfuzz_library(rwfuzz_onnx SOURCES dialects/onnx/*.cc dialects/onnx/operators/*.cc
               LINKS rwfuzz_graph onnx)
rwfuzz_embed(rwfuzz_onnx OnnxMotifFiles dialects/onnx/motifs/*.onnxtxt)
rwfuzz_library(rwfuzz_text SOURCES dialects/text/*.cc LINKS rwfuzz_graph)
rwfuzz_library(rwfuzz_hlo SOURCES dialects/hlo/*.cc dialects/hlo/operators/*.cc LINKS rwfuzz_text)
rwfuzz_embed(rwfuzz_hlo HloMotifFiles dialects/hlo/motifs/*.hlo)
rwfuzz_library(rwfuzz_mir SOURCES dialects/mir/*.cc dialects/mir/opcodes/*.cc LINKS rwfuzz_text)
rwfuzz_embed(rwfuzz_mir MirMotifFiles dialects/mir/motifs/*.mir)
rwfuzz_library(rwfuzz_mlir SOURCES dialects/mlir/*.cc dialects/mlir/*/*.cc LINKS rwfuzz_text)
rwfuzz_embed(rwfuzz_mlir MlirMotifFiles dialects/mlir/motifs/*.mlir)
rwfuzz_embed(rwfuzz_mlir TosaMotifFiles dialects/mlir/motifs/tosa/*.mlir)
rwfuzz_library(rwfuzz_dialects SOURCES dialects/*.cc LINKS rwfuzz_onnx rwfuzz_hlo rwfuzz_mir rwfuzz_mlir)

rwfuzz_library(rwfuzz_generate SOURCES generate/*.cc generate/edits/*.cc LINKS rwfuzz_graph)
rwfuzz_library(rwfuzz_oracle SOURCES oracle/*.cc LINKS rwfuzz_graph)
rwfuzz_library(rwfuzz_reduce SOURCES reduce/*.cc LINKS rwfuzz_graph)

# Every worker has these.
file(GLOB serving_sources runners/worker/breakpoints.cc runners/worker/message.cc
     runners/worker/probe_table.cc runners/worker/server.cc)

# What a judge and a worker know of runners. The runners themselves come further down.
rwfuzz_library(rwfuzz_protocol
               SOURCES runners/configuration.cc runners/description.cc runners/fuzzer/protocol.cc
                       contracts/*.cc ${serving_sources}
               LINKS rwfuzz_dialects rwfuzz_generate rwfuzz_oracle)
rwfuzz_library(rwfuzz_judge SOURCES judge/*.cc LINKS rwfuzz_protocol)

# All that a fuzzer links, ours or a user's.
rwfuzz_library(rwfuzz_harness SOURCES harness/*.cc LINKS rwfuzz_judge rwfuzz_reduce)
target_link_libraries(rwfuzz_harness PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(rwfuzz_harness INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                    $<INSTALL_INTERFACE:include>)
target_compile_features(rwfuzz_harness INTERFACE cxx_std_20)
set_target_properties(rwfuzz_harness PROPERTIES EXPORT_NAME rwfuzz)
add_library(rwfuzz::rwfuzz ALIAS rwfuzz_harness)

# The passes themselves, in the folders below rewriters/, are compiled into their fuzzers.
rwfuzz_library(rwfuzz_rewriters SOURCES rewriters/*.cc LINKS rwfuzz_harness)
# A fuzzer has one pass, so it must link one description alone.
set_target_properties(rwfuzz_rewriters PROPERTIES UNITY_BUILD OFF)
rwfuzz_library(rwfuzz_self_checks SOURCES harness/self_checks/*.cc LINKS rwfuzz_harness)

rwfuzz_library(rwfuzz_runners
               SOURCES runners/compilers.cc runners/issue_form.cc runners/options.cc runners/registry.cc
                       runners/selection.cc
                       runners/worker/client.cc runners/worker/jobs.cc runners/worker/python.cc
                       runners/fuzzer/runner.cc runners/command/*.cc runners/launcher/*.cc
                       runners/llvm/*.cc runners/ort/*.cc runners/runtime/*.cc runners/xla/*.cc
               LINKS rwfuzz_protocol)
rwfuzz_embed(rwfuzz_runners CommandScripts runners/command/*.py)
rwfuzz_embed(rwfuzz_runners OrtScripts runners/ort/*.py)
rwfuzz_embed(rwfuzz_runners RuntimeScripts runners/runtime/*.py)
rwfuzz_embed(rwfuzz_runners WorkerScripts runners/worker/*.py)
rwfuzz_embed(rwfuzz_runners XlaScripts runners/xla/*.py)
rwfuzz_library(rwfuzz_code_coverage SOURCES coverage/*.cc LINKS rwfuzz_runners rwfuzz_judge)
# A fuzzer needs none of these, so a build without them only loses coverage.
find_package(zydis 4 QUIET)
find_library(RWFUZZ_LIBDW dw)
find_library(RWFUZZ_LIBELF elf)
# A compiler with a sysroot of its own does not see the system's headers.
include(CheckIncludeFileCXX)
check_include_file_cxx(elfutils/libdw.h sees_elfutils)
if(zydis_FOUND AND sees_elfutils AND RWFUZZ_LIBDW AND RWFUZZ_LIBELF)
  target_link_libraries(rwfuzz_code_coverage PRIVATE Zydis::Zydis ${RWFUZZ_LIBDW} ${RWFUZZ_LIBELF})
else()
  message(STATUS "Zydis 4 or elfutils is missing, so rwfuzz will not measure coverage")
  unset(sees_elfutils CACHE)
  target_compile_definitions(rwfuzz_code_coverage PRIVATE RWFUZZ_CANNOT_READ_CODE)
endif()
rwfuzz_library(rwfuzz_campaign SOURCES campaign/*.cc
               LINKS rwfuzz_code_coverage rwfuzz_harness nlohmann_json::nlohmann_json)
rwfuzz_library(rwfuzz_bench SOURCES bench/*.cc LINKS rwfuzz_campaign)
rwfuzz_library(rwfuzz_report SOURCES report/*.cc LINKS rwfuzz_campaign LibXslt::LibXslt LibXml2::LibXml2)
rwfuzz_embed(rwfuzz_report ReportTemplate report/template/*)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(rwfuzz ${cli_sources})
rwfuzz_compile_with(rwfuzz rwfuzz_options)
rwfuzz_compile_together(rwfuzz)
# The command line is no place where speed matters, and its library is slow to optimise.
target_compile_options(rwfuzz PRIVATE "SHELL:-mllvm -inline-threshold=0")
target_link_libraries(rwfuzz PRIVATE rwfuzz_bench rwfuzz_report absl::time CLI11::CLI11)
# A search makes and frees many small blocks. A sanitizer brings an allocator of its own.
find_package(mimalloc QUIET)
if(mimalloc_FOUND AND NOT RWFUZZ_SANITIZE_ALL AND NOT RWFUZZ_ENGINE)
  target_link_libraries(rwfuzz PRIVATE mimalloc)
endif()
set_target_properties(rwfuzz PROPERTIES EXPORT_NAME program)
add_executable(rwfuzz::program ALIAS rwfuzz)

# rwfuzz finds its seeds and dictionaries relative to itself.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/rwfuzz")
foreach(data corpus dict)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${data}" "${PROJECT_BINARY_DIR}/share/rwfuzz/${data}" SYMBOLIC)
endforeach()

add_subdirectory(runners/ort/worker)
add_subdirectory(runners/launcher/helpers)
add_dependencies(rwfuzz rwfuzz_launcher rwfuzz_ort_worker rwfuzz_preload)
