# An installed Glint uses the libraries that it was built with. bundle.sh makes one that brings its own.
set_target_properties(glint PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS glint)
install(FILES linux/glint.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES linux/glint.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
install(FILES glint.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES ../LICENSE THIRD-PARTY.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/glint")
install(FILES ../ui/theme/icons/LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/glint/licenses/lucide")
install(DIRECTORY ../docs/ DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/glint")
