# A relocatable installation, and a Debian package of it.
include(CMakePackageConfigHelpers)

# rwfuzz finds its fuzzers and workers beside itself, and its seeds two folders up.
set(programs libexec/rwfuzz)
set(data share/rwfuzz)
set(package lib/cmake/rwfuzz)

get_property(fuzzers GLOBAL PROPERTY RWFUZZ_FUZZERS)
install(TARGETS rwfuzz EXPORT rwfuzz DESTINATION ${programs})
install(TARGETS ${fuzzers} rwfuzz_launcher rwfuzz_ort_worker rwfuzz_preload DESTINATION ${programs})
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/link")
file(CREATE_LINK ../${programs}/rwfuzz "${PROJECT_BINARY_DIR}/link/rwfuzz" SYMBOLIC)
install(DIRECTORY "${PROJECT_BINARY_DIR}/link/" DESTINATION bin)

install(DIRECTORY corpus dict examples DESTINATION ${data} PATTERN build EXCLUDE)
foreach(dialect onnx hlo mir mlir)
  install(DIRECTORY src/dialects/${dialect}/motifs/ DESTINATION ${data}/motifs/${dialect})
endforeach()
install(DIRECTORY src/dialects/mlir/motifs/tosa/ DESTINATION ${data}/motifs/tosa)
install(DIRECTORY docs DESTINATION share/doc/rwfuzz)
install(FILES README.md DESTINATION share/doc/rwfuzz)

install(DIRECTORY include/ DESTINATION include)
install(TARGETS rwfuzz_harness rwfuzz_judge rwfuzz_protocol rwfuzz_reduce rwfuzz_oracle rwfuzz_generate rwfuzz_dialects rwfuzz_onnx
                rwfuzz_hlo rwfuzz_mir rwfuzz_mlir rwfuzz_text rwfuzz_graph rwfuzz_tensor rwfuzz_base
        EXPORT rwfuzz DESTINATION lib/rwfuzz)
install(EXPORT rwfuzz NAMESPACE rwfuzz:: FILE rwfuzzTargets.cmake DESTINATION ${package})
write_basic_package_version_file(rwfuzzConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/rwfuzzConfig.cmake cmake/RwfuzzDependencies.cmake cmake/RwfuzzFuzzer.cmake
              cmake/count-then-inline.sh cmake/unsanitized_libraries.h
              "${PROJECT_BINARY_DIR}/rwfuzzConfigVersion.cmake"
        DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The rwfuzz project")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Generates ONNX, HLO, MIR and MLIR programs, runs a rewriter on them, judges\nthe results, and shrinks each failure.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For stacks with symbols, for drawings, and for building a fuzzer of one's own.
string(REGEX MATCH "^[0-9]+" llvm "${CMAKE_CXX_COMPILER_VERSION}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "llvm-${llvm}, graphviz, clang-${llvm}, libclang-rt-${llvm}-dev, cmake, libabsl-dev, libonnx-dev, libprotobuf-dev")
include(CPack)
