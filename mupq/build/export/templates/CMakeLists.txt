# add_subdirectory(THIS_FOLDER), then target_link_libraries(YOUR_TARGET PRIVATE @name@).
# The flags for the core and for optimisation are your project's.
cmake_minimum_required(VERSION 3.13...3.25)

set(sources @sources@)

if(COMMAND zephyr_library_named)
  zephyr_library_named(@name@)
  zephyr_library_sources(${sources})
  zephyr_include_directories(.)
else()
  project(@name@ LANGUAGES C)
  add_library(@name@ STATIC ${sources})
  target_include_directories(@name@ INTERFACE .)
  target_link_libraries(@name@ PRIVATE @lender@) # an export whose Keccak this one calls, if any
  target_compile_options(@name@ PRIVATE -ffunction-sections -fdata-sections)
  set_target_properties(@name@ PROPERTIES C_STANDARD 11 C_EXTENSIONS ON)

  # The C compiler assembles too, so that the flags for the core are needed only once.
  list(FILTER sources INCLUDE REGEX "[.]S$")
  set_source_files_properties(${sources} PROPERTIES LANGUAGE C COMPILE_OPTIONS -xassembler-with-cpp)
endif()
