# What `cmake --install` and `cpack` deliver. The standard library is inside the program, so it needs no other file.
configure_file(grundy.1.in grundy.1 @ONLY)

install(TARGETS grundy)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/grundy.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME grundy)
install(FILES grundy.tmLanguage.json DESTINATION ${CMAKE_INSTALL_DATADIR}/grundy)
install(FILES ../LICENSE ../README.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The grundy authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A script states the rules of a game and asks about its positions: who wins, by
which moves, and with what Sprague-Grundy value. Every answer is exact.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded with dlopen, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm14, libz3-4")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, graphviz")
include(CPack)
