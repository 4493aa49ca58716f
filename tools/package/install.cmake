# Every installed file finds the others by a relative path, so the tree can move.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hcprintf)
configure_package_config_file(hcprintf-config.cmake.in hcprintf-config.cmake
                              INSTALL_DESTINATION ${package_folder}
                              PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
                              NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(hcprintf-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES hcprintf-enable.cmake ${CMAKE_CURRENT_BINARY_DIR}/hcprintf-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/hcprintf-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM LLVM_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE llvm_include_flags)
list(JOIN llvm_include_flags " " llvm_include_flags)
if(llvm_soname)
  set(llvm_link_flags "-L${LLVM_LIBRARY_DIR} -lLLVM")
else()
  list(JOIN llvm_libraries " " llvm_link_flags)
endif()
configure_file(hcprintf.pc.in hcprintf.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hcprintf.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set_target_properties(hcprintf PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS HCPrintf hcprintf LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
if(TARGET hcprintf_empty_llvm)
  install(TARGETS hcprintf_empty_llvm LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/hcprintf/empty)
endif()
install(TARGETS hcprintf_configure_helper DESTINATION ${CMAKE_INSTALL_LIBDIR}/hcprintf)
install(DIRECTORY ${no_device_libs} DESTINATION ${CMAKE_INSTALL_LIBDIR}/hcprintf)
if(TARGET hcprintf_host)
  install(TARGETS hcprintf_host LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  configure_file(hcprintf-host.pc.in hcprintf-host.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hcprintf-host.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/hcprintf TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

# The simulator's HSA library has the soname of AMD's, so it must stay where ldconfig does not look.
if(TARGET hcprintf_standin)
  set_target_properties(hcprintf_standin PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS hcprintf_standin LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/hcprintf)
endif()

if(TARGET hcprintf_cli)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(hcprintf_cli PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib}
                        INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS hcprintf_cli)

  set(template ${CMAKE_CURRENT_SOURCE_DIR}/hcprintf.1.in)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/man-page.cmake)
  add_custom_command(OUTPUT hcprintf.1 DEPENDS hcprintf_cli ${template} ${script} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:hcprintf_cli>
                             -Dversion=${PROJECT_VERSION} -Dtemplate=${template} -P ${script})
  add_custom_target(hcprintf_man_page ALL DEPENDS hcprintf.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hcprintf.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
