# What the Windows and macOS packages share: the notices, in the folder `notices`, and CPack.
install(FILES ../LICENSE THIRD-PARTY.md DESTINATION "${notices}")
install(FILES ../ui/theme/icons/LICENSE DESTINATION "${notices}/licenses/lucide")
if(DEFINED ENV{CONDA_PREFIX})
    install(CODE "execute_process(COMMAND [[${CMAKE_COMMAND}]] -D [[environment=$ENV{CONDA_PREFIX}]]
        -D \"destination=\${CMAKE_INSTALL_PREFIX}/${notices}/licenses\"
        -P [[${CMAKE_CURRENT_LIST_DIR}/licenses.cmake]] COMMAND_ERROR_IS_FATAL ANY)")
endif()

set(CPACK_PACKAGE_NAME glint)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/package")
include(CPack)
