cmutate_component(reference
  SOURCES generated_files.cpp manual.cpp roff.cpp
  PUBLIC cmutate_cli PRIVATE cmutate_operators llvm::LLVM)

add_executable(cmutate_write_reference main.cpp)
cmutate_common_settings(cmutate_write_reference)
target_link_libraries(cmutate_write_reference PRIVATE cmutate_reference)

set(page "${PROJECT_BINARY_DIR}/share/man/man1/cmutate.1")
add_custom_command(OUTPUT "${page}" COMMAND cmutate_write_reference manual-page "${page}"
                   DEPENDS cmutate_write_reference COMMENT "Writing the manual page" VERBATIM)
add_custom_target(cmutate_manual_page ALL DEPENDS "${page}")
install(FILES "${page}" DESTINATION share/man/man1)

add_custom_target(update-references cmutate_write_reference sources "${PROJECT_SOURCE_DIR}" VERBATIM)
