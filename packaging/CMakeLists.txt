# What `cmake --install` and `cpack` deliver. The standard library is inside the program, so it needs no other file.
configure_file(grundy.1.in grundy.1 @ONLY)

install(TARGETS grundy)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/grundy.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME grundy)
install(FILES grundy.tmLanguage.json DESTINATION ${CMAKE_INSTALL_DATADIR}/grundy)
install(FILES ../LICENSE ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC
  PATTERN with-* PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# The program holds code or data of these Debian packages. Their notices refer to the common licences by name.
foreach(package libgmp-dev libcsv-dev libedit-dev libncurses-dev libbsd-dev libmd-dev
    libutf8proc-dev libfmt-dev libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libcli11-dev
    nlohmann-json3-dev tao-pegtl-dev libhwy-dev libstdc++6)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  string(REGEX REPLACE -dev$ "" name ${package})
  if(EXISTS ${notice})
    install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${name})
  else()
    install(CODE "message(WARNING \"There is no ${notice}: add the notice of ${name} before you pass the program on.\")")
  endif()
endforeach()
foreach(licence LGPL-2.1 LGPL-3 GPL-2 GPL-3 Apache-2.0)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The grundy authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A script states the rules of a game and asks about its positions: who wins, by
which moves, and with what Sprague-Grundy value. Every answer is exact.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded with dlopen, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm14 | libllvm19 | libllvm21, libz3-4, libpangocairo-1.0-0, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, graphviz")
include(CPack)
