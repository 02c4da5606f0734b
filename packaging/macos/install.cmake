# The bundle's executable takes the same commands as the plain one, which only the tests use.
set_target_properties(glint_editor PROPERTIES
    MACOSX_BUNDLE ON
    OUTPUT_NAME Glint
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
    MACOSX_BUNDLE_INFO_PLIST "${CMAKE_CURRENT_SOURCE_DIR}/macos/Info.plist.in"
    INSTALL_RPATH_USE_LINK_PATH ON)
target_sources(glint_editor PRIVATE macos/glint.icns)
set_source_files_properties(macos/glint.icns TARGET_DIRECTORY glint_editor
    PROPERTIES MACOSX_PACKAGE_LOCATION Resources)

install(TARGETS glint_editor BUNDLE DESTINATION .)
# Commands run on Qt's offscreen platform, which macdeployqt leaves out.
set(platforms Glint.app/Contents/PlugIns/platforms)
install(FILES "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/platforms/libqoffscreen.dylib" DESTINATION ${platforms})
qt_generate_deploy_app_script(TARGET glint_editor OUTPUT_SCRIPT deploy NO_TRANSLATIONS
    DEPLOY_TOOL_OPTIONS -executable=${platforms}/libqoffscreen.dylib)
install(SCRIPT "${deploy}")

set(notices Glint.app/Contents/Resources)
set(CPACK_GENERATOR DragNDrop)
include(archive.cmake)

# Last, as any change to the bundle breaks its signature, without which Apple silicon runs nothing.
install(CODE [[execute_process(COMMAND codesign --force --deep --sign - "${CMAKE_INSTALL_PREFIX}/Glint.app"
                               COMMAND_ERROR_IS_FATAL ANY)]])
