# How the project's libraries and fuzzers are compiled.

set(RWFUZZ_WARNING_FLAGS -Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-builtins)
_rwfuzz_sanitizer_flags(sanitizers sanitizer_runtimes)

add_library(rwfuzz_common_options INTERFACE)
target_include_directories(rwfuzz_common_options INTERFACE "${PROJECT_SOURCE_DIR}/src"
                                                           "${PROJECT_SOURCE_DIR}/include")
target_compile_features(rwfuzz_common_options INTERFACE cxx_std_20)
target_compile_options(rwfuzz_common_options INTERFACE ${RWFUZZ_WARNING_FLAGS})
target_compile_definitions(rwfuzz_common_options INTERFACE ONNX_ML=1 ONNX_NAMESPACE=onnx)
# The precompiled header needs the libraries' folders, wherever they lie.
foreach(library onnx protobuf::libprotobuf absl::base nlohmann_json::nlohmann_json)
  target_include_directories(rwfuzz_common_options SYSTEM INTERFACE
                             $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
endforeach()
if(RWFUZZ_SANITIZE_ALL OR RWFUZZ_ENGINE)
  target_compile_options(rwfuzz_common_options INTERFACE ${RWFUZZ_SANITIZED_OPTIMIZATION} ${sanitizers})
  target_link_options(rwfuzz_common_options INTERFACE ${sanitizer_runtimes})
endif()
if(RWFUZZ_SANITIZE_ALL)
  target_compile_definitions(rwfuzz_common_options INTERFACE _GLIBCXX_ASSERTIONS)
endif()

add_library(rwfuzz_options INTERFACE)
target_link_libraries(rwfuzz_options INTERFACE rwfuzz_common_options)
if(RWFUZZ_ENGINE)
  # CXXFLAGS ask for coverage of everything, and only the code under test should give it.
  target_compile_options(rwfuzz_options INTERFACE -fno-sanitize=fuzzer-no-link)
endif()
add_library(rwfuzz_under_test_options INTERFACE)
target_link_libraries(rwfuzz_under_test_options INTERFACE rwfuzz_common_options)
_rwfuzz_coverage_flags(coverage OF_RWFUZZ)
target_compile_options(rwfuzz_under_test_options INTERFACE
                       ${RWFUZZ_SANITIZED_OPTIMIZATION} ${RWFUZZ_LINE_TABLES} ${sanitizers} ${coverage})

# One precompiled header for each set of options.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cc" CONTENT "")
foreach(options rwfuzz_options rwfuzz_under_test_options)
  add_library(${options}_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cc")
  target_link_libraries(${options}_headers PRIVATE ${options})
  target_precompile_headers(${options}_headers PRIVATE "${CMAKE_CURRENT_LIST_DIR}/precompiled.h")
endforeach()

function(rwfuzz_compile_with target options)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${options}>)
  target_precompile_headers(${target} REUSE_FROM ${options}_headers)
endfunction()

# Most of a file's time goes into templates that its neighbours need too, so a folder is compiled in
# a few units.
function(rwfuzz_compile_together target)
  if(NOT RWFUZZ_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    math(EXPR unit "(0${files_in_${folder}}) / 12")
    math(EXPR files_in_${folder} "0${files_in_${folder}} + 1")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}_${unit}")
  endforeach()
endfunction()

# rwfuzz_library(NAME SOURCES globs... LINKS libraries...)
function(rwfuzz_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;LINKS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  rwfuzz_compile_with(${name} rwfuzz_options)
  rwfuzz_compile_together(${name})
  target_link_libraries(${name} PUBLIC ${arg_LINKS})
endfunction()

# Gives `target` a function that returns the files matching `glob`.
function(rwfuzz_embed target function glob)
  file(GLOB files CONFIGURE_DEPENDS "${glob}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cc")
  # The list changes only when a file comes or goes, which must also rebuild the output.
  file(CONFIGURE OUTPUT "${output}.list" CONTENT "${files}" @ONLY)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DGLOB=${CMAKE_CURRENT_SOURCE_DIR}/${glob}" "-DFUNCTION=${function}"
            "-DOUTPUT=${output}" -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS ${files} "${output}.list" "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# rwfuzz_fuzzer(NAME [BYTES] UNDER_TEST globs... LINKS libraries...)
# The code under test is sanitized and feeds coverage. The rest is linked as it was built.
# BYTES is for a part of rwfuzz itself, and adds the comparison hints that libFuzzer's own mutators
# use.
function(rwfuzz_fuzzer name)
  cmake_parse_arguments(arg "BYTES" "" "UNDER_TEST;LINKS" ${ARGN})
  file(GLOB under_test CONFIGURE_DEPENDS ${arg_UNDER_TEST})
  add_library(${name}_under_test OBJECT ${under_test})
  rwfuzz_compile_together(${name}_under_test)
  if(NOT arg_BYTES)
    # Cleanups that never run would have counters too. The precompiled header is made with them.
    _rwfuzz_coverage_flags(coverage)
    target_compile_options(${name}_under_test PRIVATE ${coverage} -fno-exceptions)
    target_link_libraries(${name}_under_test PRIVATE rwfuzz_under_test_options)
    rwfuzz_inline_libraries(${name}_under_test)
  else()
    rwfuzz_compile_with(${name}_under_test rwfuzz_under_test_options)
    if(NOT RWFUZZ_ENGINE)
      target_compile_options(${name}_under_test PRIVATE -fsanitize-coverage=trace-cmp)
    endif()
  endif()
  add_executable(${name} ${name}.cc)
  rwfuzz_compile_with(${name} rwfuzz_options)
  target_link_libraries(${name} PRIVATE ${name}_under_test ${arg_LINKS})
  if(arg_BYTES)
    # The libraries have the same files in larger units. The sanitized ones come first, and win.
    target_link_options(${name} PRIVATE LINKER:--allow-multiple-definition)
  endif()
  _rwfuzz_link_engine(${name})
  set_property(GLOBAL APPEND PROPERTY RWFUZZ_FUZZERS ${name})
endfunction()
