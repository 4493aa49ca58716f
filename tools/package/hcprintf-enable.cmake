# hcprintf_enable(<target> [LANGUAGE <language>] [DEVICE_LIBS | NO_DEVICE_LIBS]
#                 [OPTIONS [<name=value>...]])
#
# Compiles the target's sources with the flags that `hcprintf flags` prints, and with host=own links
# hcprintf::host. LANGUAGE is HIP where the project has enabled that, and otherwise CXX. AMD's device
# libraries stay in if the compiler has usable ones. DEVICE_LIBS leaves them to the compiler without
# asking, and NO_DEVICE_LIBS adds -nogpulib.
function(hcprintf_enable target)
  _hcprintf_protect_escapes(words "${ARGN}")
  cmake_parse_arguments(arg "DEVICE_LIBS;NO_DEVICE_LIBS" LANGUAGE OPTIONS ${words})
  if(arg_UNPARSED_ARGUMENTS OR "LANGUAGE" IN_LIST arg_KEYWORDS_MISSING_VALUES
     OR (arg_DEVICE_LIBS AND arg_NO_DEVICE_LIBS))
    message(FATAL_ERROR "hcprintf_enable: expected <target> [LANGUAGE <language>] [DEVICE_LIBS | "
                        "NO_DEVICE_LIBS] [OPTIONS <name=value>...], but got: ${ARGV}")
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
  _hcprintf_join_expressions(options "${arg_OPTIONS}")
  foreach(option IN LISTS options)
    _hcprintf_option_flag(flag "${option}")
    list(APPEND flags "${flag}")
  endforeach()
  if(arg_NO_DEVICE_LIBS)
    list(APPEND flags -nogpulib)
  elseif(NOT arg_DEVICE_LIBS)
    _hcprintf_choose_device_libs(libraries ${target} ${language})
    list(APPEND flags "${libraries}")
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:${language}>:${flags}>")
  _hcprintf_link_host(${target} "${options}")
  _hcprintf_rebuild_with_plugin(${target} ${language})
endfunction()

# A pattern's \\, \;, \[ and \] would change where a list splits, so they become \xNN.
function(_hcprintf_protect_escapes result words)
  string(REPLACE [[\\]] [[\x5c]] words "${words}")
  string(REPLACE [[\;]] [[\x3b]] words "${words}")
  string(REPLACE "\\[" [[\x5b]] words "${words}")
  string(REPLACE "\\]" [[\x5d]] words "${words}")
  foreach(word IN LISTS words)
    if(word MATCHES ";")
      message(FATAL_ERROR "hcprintf_enable: CMake cannot split '${word}' into options. In a "
                          "pattern, put a backslash before a bracket that has no partner.")
    endif()
  endforeach()
  set(${result} "${words}" PARENT_SCOPE)
endfunction()

# Makes one item of a generator expression that holds several options.
function(_hcprintf_join_expressions result items)
  set(joined "")
  set(option "")
  foreach(item IN LISTS items)
    string(APPEND option "${item}")
    string(GENEX_STRIP "${option}" unfinished)
    if(unfinished MATCHES "\\$<")
      string(APPEND option "$<SEMICOLON>")
    else()
      list(APPEND joined "${option}")
      set(option "")
    endif()
  endforeach()
  if(NOT option STREQUAL "")
    message(FATAL_ERROR "hcprintf_enable: a generator expression in '${items}' has no end. In a "
                        "pattern, write \\x24 for a $ that comes before <.")
  endif()
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()

function(_hcprintf_option_flag result option)
  set(start "-Xclang -mllvm -Xclang \"-hcprintf-options=")
  # The value of a generator expression is not known yet, so the plugin checks it in the build.
  if(option MATCHES "\\$<")
    string(REGEX REPLACE "[\"\\]" [[\\\0]] option "${option}")
    set(option "$<JOIN:$<1:${option}>,\" ${start}>")
  else()
    _hcprintf_ask_helper(option option "${option}")
  endif()
  set(${result} "SHELL:${start}${option}\"" PARENT_SCOPE)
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

function(_hcprintf_ask_helper result request first)
  get_target_property(helper hcprintf::plugin HCPRINTF_HELPER)
  execute_process(COMMAND ${helper} ${request} "${first}" ${ARGN} RESULT_VARIABLE status
                  OUTPUT_VARIABLE answer ERROR_VARIABLE problem OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    if(problem STREQUAL "")
      set(problem "cannot run ${helper}: ${status}")
    endif()
    message(FATAL_ERROR "hcprintf_enable: ${problem}")
  endif()
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

# Sets `result` to one compile option. The compiler is asked once for each set of flags that matter.
function(_hcprintf_choose_device_libs result target language)
  get_target_property(of_target ${target} COMPILE_OPTIONS)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_${language}_FLAGS}")
  list(APPEND flags ${of_target})
  list(FILTER flags INCLUDE REGEX
       "^(--rocm-.*=|--hip-device-lib.*=|-mcode-object-version=|-nogpulib$|--no-offloadlib$)")
  list(FILTER flags EXCLUDE REGEX "[<>]")
  set(command ${CMAKE_${language}_COMPILER} ${flags})
  get_property(choice GLOBAL PROPERTY "hcprintf ${command}")
  if(NOT choice)
    get_target_property(configs hcprintf::plugin HCPRINTF_NO_DEVICE_LIBS)
    _hcprintf_ask_helper(lines device-libs ${configs} ${command})
    string(REPLACE "\n" "\" \"" words "${lines}")
    set(choice "SHELL:\"${words}\"")
    set_property(GLOBAL PROPERTY "hcprintf ${command}" "${choice}")
  endif()
  set(${result} "${choice}" PARENT_SCOPE)
endfunction()

# The library must come before HSA in the program itself, so a library's users link it too.
function(_hcprintf_link_host target options)
  set(library "")
  foreach(option IN LISTS options)
    string(REGEX REPLACE "[ \t]" "" option "${option}")
    if(option STREQUAL host=own)
      set(library hcprintf::host)
    elseif(option STREQUAL host=hip)
      set(library "")
    elseif(option MATCHES "host=" AND option MATCHES "\\$<")
      list(APPEND library "$<$<IN_LIST:host=own,$<1:${option}>>:hcprintf::host>")
    endif()
  endforeach()
  if(library AND NOT TARGET hcprintf::host)
    message(FATAL_ERROR "hcprintf_enable: host=own needs libhcprintf-host.so, which was left out for "
                        "lack of AMD's HSA headers. Build hcprintf with HCPRINTF_HSA_INCLUDE set to "
                        "the folder that holds hsa/hsa.h.")
  endif()
  # target_link_libraries would fail where the project uses its other signature.
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    set_property(TARGET ${target} APPEND PROPERTY ${property} ${library})
  endforeach()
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
