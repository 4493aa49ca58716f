# Everything the suites need is found by lit.cfg.py; this only tells it where the build is.
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_program(HCPRINTF_LIT NAMES lit lit.py NO_DEFAULT_PATH
             PATHS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)
find_program(HCPRINTF_LIT NAMES lit llvm-lit)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bin/lit
     CONTENT "#!/bin/sh\nexec '${HCPRINTF_LIT}' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE)

if(HCPRINTF_FUZZ)
  add_subdirectory(fuzz)
endif()
