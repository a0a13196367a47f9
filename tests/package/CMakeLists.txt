# Builds the manual's examples and runs them: as a part of the tests, and as a project of its own in run.sh.
cmake_minimum_required(VERSION 3.22)
project(throng_example_tests LANGUAGES CXX)
enable_testing()

get_filename_component(examples ../../docs/examples ABSOLUTE)
add_subdirectory(${examples} examples)

# What they are given, and must print. All must succeed.
set(orbit_prints "^with gravity, [1-4][0-9][0-9][0-9] are left and [1-9][0-9]+ crashed\nwithout gravity, 5002 are left and 0 ")
set(picture_takes ${examples}/../../data/sprites picture.png)
set(picture_prints "^drew [1-9][0-9]+ creeps")
set(embed_prints "oooo.*[1-9][0-9]+ arrived, [1-9][0-9]+ died")
set(armies_prints "^2000 of 2000 rest in their camps")
set(melee_prints "^[1-9][0-9]* and 0 are left, and the best of the fallen had killed [1-9]")
set(bumpers_prints "^[1-9][0-9]+ sparks, [1-9][0-9]+ drained, 0 in the rock")
set(rollback_prints "^one hash after 10 rollbacks: [1-9][0-9][0-9]+ fell, and [1-9] walls")
set(zigzag_prints "^it swung 1[0-9] units")
set(contagion_prints "^1 was ill at birth, and [1-9][0-9][0-9]+ caught it")
set(hearts_prints "^500 born, 0 outside the diamond")
set(leech_takes sim ${examples}/leech.json --commands ${examples}/leech-orders.json --json)
set(leech_prints "\"outcome\": \"won\"")
set(scripted_takes ${examples}/scripts/wind.lua)
set(scripted_prints "^the wind blew them [1-9][0-9]+ units east")

get_directory_property(programs DIRECTORY ${examples} BUILDSYSTEM_TARGETS)
foreach(program ${programs})
  string(REPLACE example_ "" name ${program})
  if(COMMAND throng_warnings)
    throng_warnings(${program})
  endif()
  # CTest ignores the exit status of a test that has a pattern, so a failure is put into words.
  add_test(NAME ${program}
           COMMAND sh -c [["$@" || echo "it failed with status $?"]] sh $<TARGET_FILE:${program}> ${${name}_takes})
  set_tests_properties(${program} PROPERTIES FAIL_REGULAR_EXPRESSION "it failed with status")
  if(DEFINED ${name}_prints)
    set_tests_properties(${program} PROPERTIES PASS_REGULAR_EXPRESSION "${${name}_prints}")
  endif()
endforeach()
