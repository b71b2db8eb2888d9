# The header comes from an installed ONNX Runtime. Without one, only the target `ort` is missing.
if(RWFUZZ_ORT_INCLUDE AND NOT EXISTS "${RWFUZZ_ORT_INCLUDE}/onnxruntime_c_api.h")
  unset(RWFUZZ_ORT_INCLUDE CACHE)
endif()
find_path(RWFUZZ_ORT_INCLUDE onnxruntime_c_api.h
          HINTS "${RWFUZZ_COMPILERS}/onnxruntime/include" "$ENV{CONDA_PREFIX}/include"
          PATH_SUFFIXES onnxruntime/core/session onnxruntime)
if(NOT RWFUZZ_ORT_INCLUDE)
  message(STATUS "No onnxruntime_c_api.h: the target ort needs ci/install-compilers.sh first")
  return()
endif()

# It is never sanitized: it runs a compiler that is not.
add_executable(rwfuzz_ort_worker main.cc runtime.cc ../protocol.cc ../../worker/server.cc
                                 ../../worker/wire.cc)
target_compile_features(rwfuzz_ort_worker PRIVATE cxx_std_20)
target_compile_options(rwfuzz_ort_worker PRIVATE ${RWFUZZ_WARNING_FLAGS})
target_include_directories(rwfuzz_ort_worker PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(rwfuzz_ort_worker SYSTEM PRIVATE "${RWFUZZ_ORT_INCLUDE}")
# A library may need a newer libstdc++ than the system's. With ours linked in and hidden, it loads
# the one from its own environment.
target_link_options(rwfuzz_ort_worker PRIVATE -static-libstdc++ -static-libgcc
                    LINKER:--exclude-libs,ALL)
target_link_libraries(rwfuzz_ort_worker PRIVATE ${CMAKE_DL_LIBS})
