# Run by CPack on the staged files: what Debian wants otherwise than `cmake --install` leaves it.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")

execute_process(COMMAND gzip --best --no-name "${share}/man/man1/cmutate.1" COMMAND_ERROR_IS_FATAL ANY)

# Debian's zsh reads site-functions only under /usr/local.
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

file(READ "${share}/doc/cmutate/NOTICE" notice)
file(WRITE "${share}/doc/cmutate/copyright"
     "${notice}\nOn Debian systems, the Apache License is in /usr/share/common-licenses/Apache-2.0.\n")
file(CHMOD "${share}/doc/cmutate/copyright" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
