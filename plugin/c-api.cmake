# cmake -DLIBRARIES=folder -DNM=... -DAR=... -DOBJCOPY=... -DOUT=archive -P c-api.cmake
#
# Gathers LLVM's C API into one archive, from which the linker takes what lib/ calls. The C API is a
# thin layer over the C++ one, which the plugin's host supplies.
cmake_minimum_required(VERSION 3.20)

set(work ${OUT}.members)
file(REMOVE_RECURSE ${OUT} ${work})
file(GLOB archives ${LIBRARIES}/libLLVM*.a)

function(take archive member)
  cmake_path(GET archive STEM library)
  set(object ${work}/${library}/${member})
  file(MAKE_DIRECTORY ${work}/${library})
  execute_process(COMMAND ${AR} p ${archive} ${member} OUTPUT_FILE ${object}
                  COMMAND_ERROR_IS_FATAL ANY)
  # A second copy of a global variable would disagree with the host's.
  execute_process(COMMAND ${NM} --extern-only ${object} OUTPUT_VARIABLE symbols)
  if(symbols MATCHES " [BD] _ZN")
    return()
  endif()
  # Only the C functions may draw a member in. Its constructors would register options twice, and
  # a host such as rustc has no type information. exports.map says why a TypeId stays global.
  set(type_ids _ZN4llvm3Any6TypeId*)
  execute_process(COMMAND ${OBJCOPY} ${object} --wildcard --keep-global-symbol=LLVM*
                          --keep-global-symbol=${type_ids} --weaken-symbol=${type_ids}
                          --remove-section=.group --remove-section=*.init_array*
                          --weaken-symbol=_ZTI*
                  RESULT_VARIABLE failed)
  if(failed)
    message(WARNING "The plugin's host must supply the C functions of ${member}.")
  else()
    set(objects ${objects} ${object} PARENT_SCOPE)
  endif()
endfunction()

set(objects "")
foreach(archive ${archives})
  execute_process(COMMAND ${NM} --defined-only --extern-only --no-sort --print-file-name ${archive}
                  OUTPUT_VARIABLE symbols ERROR_QUIET)
  string(REGEX MATCHALL ":[^:\n]+: [0-9a-f-]+ T LLVM[A-Za-z]+" members "${symbols}")
  # These bring a whole back end with them, and the host has called them already.
  list(FILTER members EXCLUDE REGEX " LLVMInitialize")
  list(TRANSFORM members REPLACE "^:([^:]+):.*" "\\1")
  list(REMOVE_DUPLICATES members)
  foreach(member ${members})
    take(${archive} ${member})
  endforeach()
endforeach()

if(NOT objects)
  message(WARNING "${LIBRARIES} has none of LLVM's archives, so the plugin will load only into "
                  "programs that use LLVM's shared library.")
endif()
execute_process(COMMAND ${AR} qcs ${OUT} ${objects} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${work})
