add_subdirectory(gpu)
add_subdirectory(hsa)
add_subdirectory(listener)
