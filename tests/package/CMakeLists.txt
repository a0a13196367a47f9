# Builds the manual's examples and runs them: as a part of the tests, and as a project of its own in run.sh.
cmake_minimum_required(VERSION 3.22)
project(throng_example_tests LANGUAGES CXX)
enable_testing()

get_filename_component(examples ../../docs/examples ABSOLUTE)
add_subdirectory(${examples} examples)

# What they are given, and must print. Any other must only succeed.
set(embed_prints "[1-9][0-9]+ arrived, [1-9][0-9]+ died")
set(picture_takes ${examples}/../../data/sprites picture.png)
set(picture_prints "^drew [1-9][0-9]+ creeps")
set(zigzag_prints "^it swung 1[0-9] units")

get_directory_property(programs DIRECTORY ${examples} BUILDSYSTEM_TARGETS)
foreach(program ${programs})
  string(REPLACE example_ "" name ${program})
  if(COMMAND throng_warnings)
    throng_warnings(${program})
  endif()
  add_test(NAME ${program} COMMAND ${program} ${${name}_takes})
  if(DEFINED ${name}_prints)
    set_tests_properties(${program} PROPERTIES PASS_REGULAR_EXPRESSION "${${name}_prints}")
  endif()
endforeach()
