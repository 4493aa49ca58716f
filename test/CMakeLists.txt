# Everything the suites need is found by lit.cfg.py; this only tells it where the build is.
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_program(HCPRINTF_LIT NAMES lit lit.py NO_DEFAULT_PATH
             PATHS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)
# Any lit will do, and conda-forge's LLVM comes with none.
file(GLOB elsewhere /usr/lib/llvm-2?/bin)
find_program(HCPRINTF_LIT NAMES lit llvm-lit PATHS ${elsewhere})

# Makes build/bin/NAME run a command. That folder comes first on the tests' PATH.
function(add_launcher name command)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bin/${name}
       CONTENT "#!/bin/sh\nexec ${command} \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE)
endfunction()
add_launcher(lit "'${HCPRINTF_LIT}'")

# LLVM's programs can load a sanitized plugin only if the sanitizer's runtime came first.
if(HCPRINTF_SANITIZE)
  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    set(runtime libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
  else()
    set(runtime libasan.so)
  endif()
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=${runtime} OUTPUT_VARIABLE runtime
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(preload "env LD_PRELOAD='${runtime}'")
  add_launcher(opt "${preload} '${LLVM_TOOLS_BINARY_DIR}/opt'")
  # Clang frees little at its exit, by design.
  foreach(name clang clang++)
    add_launcher(${name} "${preload} LSAN_OPTIONS=detect_leaks=0 '${LLVM_TOOLS_BINARY_DIR}/${name}'")
  endforeach()
else()
  file(REMOVE ${PROJECT_BINARY_DIR}/bin/opt ${PROJECT_BINARY_DIR}/bin/clang
       ${PROJECT_BINARY_DIR}/bin/clang++)
endif()

add_subdirectory(unit)
add_subdirectory(ir)
add_subdirectory(hosts)
add_subdirectory(own)
if(HCPRINTF_FUZZ)
  add_subdirectory(fuzz)
endif()
