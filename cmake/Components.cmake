# How every part of CMutate is declared. The build tree is laid out like an installed prefix, so that the
# program finds its helpers the same way in both.

# Lets a target, and those that link it, include the headers of one folder by their paths in the repository. No
# target but a test has the repository itself on its include path, so using a header without linking its
# component does not compile.
function(cmutate_share_headers target scope folder)
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${folder}")
  string(REPLACE "/" "-" name "${path}")
  set(link "${PROJECT_BINARY_DIR}/include/${name}/${path}")
  cmake_path(GET link PARENT_PATH parent)
  file(MAKE_DIRECTORY "${parent}")
  file(CREATE_LINK "${folder}" "${link}" SYMBOLIC)
  target_include_directories(${target} ${scope} "${PROJECT_BINARY_DIR}/include/${name}")
endfunction()

function(cmutate_common_settings target)
  if(building_tests)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  else()
    cmutate_share_headers(${target} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                           $<$<BOOL:${CMUTATE_WERROR}>:-Werror>)
  # When it optimises, GCC raises these falsely within its own std::string and std::optional.
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  get_target_property(sources ${target} SOURCES)
  if(precompiled_headers AND NOT sources MATCHES "\\.c(;|$)")
    target_precompile_headers(${target} REUSE_FROM ${precompiled_headers})
  endif()
endfunction()

# cmutate_component(<name> SOURCES ... [PUBLIC <libraries>] [PRIVATE <libraries>]) makes cmutate_<name>.
function(cmutate_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(cmutate_${name} STATIC ${arg_SOURCES})
  cmutate_common_settings(cmutate_${name})
  target_link_libraries(cmutate_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# cmutate_helper_program(<name> [USES_LLVM] <sources>) makes libexec/cmutate/cmutate-<name>. Helpers start very
# often, so they link the C++ library statically, unless LLVM loads it anyway.
function(cmutate_helper_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg USES_LLVM "" "")
  add_executable(cmutate-${name} ${arg_UNPARSED_ARGUMENTS})
  cmutate_common_settings(cmutate-${name})
  if(arg_USES_LLVM)
    set_property(TARGET cmutate-${name} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  else()
    target_link_options(cmutate-${name} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
  set_target_properties(cmutate-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                   "$<1:${PROJECT_BINARY_DIR}/libexec/cmutate>")
  install(TARGETS cmutate-${name} RUNTIME DESTINATION libexec/cmutate)
endfunction()

# cmutate_embed(<target> <function> <file>) defines `std::string_view cmutate::embedded::<function>()`.
function(cmutate_embed target function file)
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  # A compiler cache may not see what `.incbin` reads, so the source has to change with the file.
  set(digest "")
  cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${file}" is_generated)
  if(NOT is_generated)
    file(SHA256 "${file}" digest)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${file}" SKIP_UNITY_BUILD_INCLUSION ON
                                                     SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# cmutate_npm_packages(<manifests> <folder> <file> <what>) installs into <folder> what the lock file in <manifests>
# pins. <file> is one of the installed files, for a target to depend on.
function(cmutate_npm_packages manifests folder file what)
  find_program(CMUTATE_NPM npm REQUIRED DOC "npm, which fetches the viewer of HTML reports")
  cmake_path(ABSOLUTE_PATH manifests)
  set(inputs "${manifests}/package.json" "${manifests}/package-lock.json")
  add_custom_command(OUTPUT "${file}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${CMAKE_COMMAND}" -E copy ${inputs} "${folder}"
    COMMAND "${CMAKE_COMMAND}" -E chdir "${folder}"
            "${CMUTATE_NPM}" ci --include=dev --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${file}"
    DEPENDS ${inputs}
    COMMENT "Fetching ${what}"
    VERBATIM)
endfunction()
