cmake_minimum_required(VERSION 3.22)
project(throng VERSION 0.1.0 DESCRIPTION "A particle engine for crowds" LANGUAGES CXX)

option(THRONG_GAME "Build the renderer, the game and the throng program (needs SDL2)" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_TESTS "Build the tests, the examples and the benchmarks" OFF)
option(THRONG_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  find_program(CCACHE ccache)
  if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
  endif()
endif()

# The warnings that every target of this project is built with. They are not passed on to users' code.
function(throng_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion
                         -Wno-missing-field-initializers $<$<BOOL:${THRONG_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 sees an overlap that is not there in "literal" + std::string.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

add_subdirectory(engine)
if(THRONG_GAME)
  add_subdirectory(game)
endif()
if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
