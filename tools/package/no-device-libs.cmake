# Writes a configuration file of Clang for each GPU, which leaves AMD's device libraries out of a HIP
# build for that GPU alone. On a command line, these flags would be reported as unused, and would
# turn ccache off.
set(no_device_libs ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/no-device-libs)
set_target_properties(HCPrintf PROPERTIES HCPRINTF_NO_DEVICE_LIBS ${no_device_libs})

file(REMOVE_RECURSE ${no_device_libs})
string(REGEX MATCHALL "[^ ]+" gpus "${llvm_gpus}")
foreach(gpu ${gpus})
  set(flags "")
  foreach(sramecc "" :sramecc+ :sramecc-)
    foreach(xnack "" :xnack+ :xnack-)
      string(APPEND flags "-Xarch_${gpu}${sramecc}${xnack} -nogpulib\n")
    endforeach()
  endforeach()
  file(WRITE ${no_device_libs}/${gpu}.cfg "${flags}")
endforeach()
