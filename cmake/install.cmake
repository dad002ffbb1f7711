# What `make install` copies, and the Debian package that holds the same.
include(GNUInstallDirs)

# The program writes its own man page and completions, from its tables of commands.
add_custom_target(generated ALL)
function(install_generated name folder)
  add_custom_command(TARGET generated POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory generated
    COMMAND nespas ${ARGN} > generated/${name})
  install(FILES ${PROJECT_BINARY_DIR}/generated/${name} DESTINATION ${folder})
endfunction()
add_dependencies(generated nespas)
install_generated(nespas.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
install_generated(nespas ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
install_generated(_nespas ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completions zsh)
install_generated(nespas.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)

install(TARGETS nespas)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs examples editors DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL
  PATTERN "*.nes" EXCLUDE PATTERN "*.sav" EXCLUDE PATTERN node_modules EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The nespas project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Pascal compiler and console for the NES")
set(CPACK_PACKAGE_DESCRIPTION "Compiles Pascal and PNG art to NES ROMs, and plays, profiles and examines them.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# It is loaded only when a window opens, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libsdl2-2.0-0)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian_layout.cmake)
include(CPack)
