# hcprintf_enable(<target> [LANGUAGE <language>] [DEVICE_LIBS] [OPTIONS [<name=value>...]])
#
# Compiles the target's sources with the flags that `hcprintf flags` prints. LANGUAGE is HIP where
# the project has enabled that, and otherwise CXX. DEVICE_LIBS leaves out -nogpulib.
function(hcprintf_enable target)
  cmake_parse_arguments(arg DEVICE_LIBS LANGUAGE OPTIONS ${ARGN})
  if(arg_UNPARSED_ARGUMENTS OR "LANGUAGE" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "hcprintf_enable: expected <target> [LANGUAGE <language>] [DEVICE_LIBS] "
                        "[OPTIONS <name=value>...], but got: ${ARGV}")
  endif()
  if(arg_LANGUAGE)
    set(language ${arg_LANGUAGE})
  elseif(CMAKE_HIP_COMPILER_LOADED)
    set(language HIP)
  else()
    set(language CXX)
  endif()
  _hcprintf_check_compiler(${language})

  set(plugin $<TARGET_FILE:hcprintf::plugin>)
  set(flags -fpass-plugin=${plugin} -fplugin=${plugin})
  foreach(option ${arg_OPTIONS})
    _hcprintf_check_option("${option}")
    string(REGEX REPLACE "[ \t]" "" option "${option}")
    list(APPEND flags "SHELL:-Xclang -mllvm -Xclang -hcprintf-options=${option}")
  endforeach()
  if(NOT arg_DEVICE_LIBS)
    list(APPEND flags -nogpulib)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:${language}>:${flags}>")
  _hcprintf_rebuild_with_plugin(${target} ${language})
endfunction()

# CMake takes the version from the compiler's macros, so it is LLVM's in a vendor's Clang too.
function(_hcprintf_check_compiler language)
  get_target_property(major hcprintf::plugin HCPRINTF_LLVM_MAJOR)
  set(compiler "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}")
  if(NOT CMAKE_${language}_COMPILER_LOADED)
    message(FATAL_ERROR "hcprintf_enable: call enable_language(${language}) first.")
  elseif(NOT compiler MATCHES "Clang ${major}\\.")
    message(FATAL_ERROR "hcprintf_enable: this plugin needs Clang ${major}, but the ${language} "
                        "compiler is '${compiler}'. Set CMAKE_${language}_COMPILER, or build "
                        "hcprintf for that compiler's LLVM.")
  endif()
endfunction()

# The value of a generator expression is not known yet, so the plugin checks it in the build.
function(_hcprintf_check_option option)
  if(option MATCHES "[<>]")
    return()
  endif()
  get_target_property(checker hcprintf::plugin HCPRINTF_OPTION_CHECKER)
  execute_process(COMMAND ${checker} "${option}" RESULT_VARIABLE status ERROR_VARIABLE problem)
  if(NOT status EQUAL 0)
    if(problem STREQUAL "")
      set(problem "cannot run ${checker}: ${status}")
    endif()
    message(FATAL_ERROR "hcprintf_enable: ${problem}")
  endif()
endfunction()

# OBJECT_DEPENDS would miss the sources that are behind generator expressions or are added later,
# so this goes by what all of a target's objects have in common.
function(_hcprintf_rebuild_with_plugin target language)
  get_target_property(folder ${target} BINARY_DIR)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.hcprintf.stamp)
  if(NOT TARGET ${target}_hcprintf_stamp)
    # With make, each depends on flags.make. CMake 3.25 reads no dependency files for HIP there.
    add_custom_command(OUTPUT ${stamp} COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
                       COMMAND ${CMAKE_COMMAND} -E touch_nocreate
                               ${folder}/CMakeFiles/${target}.dir/flags.make
                       DEPENDS $<TARGET_FILE:hcprintf::plugin> VERBATIM)
    add_custom_target(${target}_hcprintf_stamp DEPENDS ${stamp})
    add_dependencies(${target}_hcprintf_stamp hcprintf::plugin)
    add_dependencies(${target} ${target}_hcprintf_stamp)
  endif()
  # With Ninja, Clang lists the plugin in each dependency file. Ninja does not know a plugin that it
  # builds itself by that absolute path, but it knows the stamp.
  get_target_property(installed hcprintf::plugin IMPORTED)
  set(entry $<IF:$<BOOL:${installed}>,$<TARGET_FILE:hcprintf::plugin>,${stamp}>)
  set(flag "SHELL:-Xclang \"-fdepfile-entry=${entry}\"")
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:${language}>:${flag}>")
endfunction()
