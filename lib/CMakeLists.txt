add_subdirectory(device)

# The parts that know nothing of LLVM, which the unit tests and the fuzzer link too.
add_library(hcprintf_core OBJECT
            format/plan.c format/render.c options.c support/arena.c support/map.c support/text.c)
target_include_directories(hcprintf_core PUBLIC . ${PROJECT_SOURCE_DIR}/include)

add_library(hcprintf_stages OBJECT
            capture/asserts.c capture/capture.c capture/chains.c capture/entries.c capture/family.c
            capture/helpers.c capture/inventory.c capture/links.c capture/scans.c capture/thunks.c
            capture/traps.c
            expand/chunks.c expand/expand.c expand/explain.c expand/operands.c expand/variable.c
            ir/attributes.c ir/build.c ir/erase.c ir/ir.c ir/passes.c ir/slots.c ir/strings.c
            controls.c diagnostics.c hcprintf.c inlining.c print.c repair.c runtime.c symbols.c
            target.c trap_workaround.c withhold.c)
target_link_libraries(hcprintf_stages PUBLIC hcprintf_core)
target_compile_definitions(hcprintf_stages PRIVATE HCPRINTF_VERSION="${PROJECT_VERSION}")

add_library(hcprintf SHARED)
target_link_libraries(hcprintf PRIVATE hcprintf_core hcprintf_stages hcprintf_runtime PUBLIC LLVM)
target_include_directories(hcprintf PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(hcprintf PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
# Hidden visibility is not enough: beside libLLVM 19 the linker exports _end and its like too.
target_link_options(hcprintf PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
