cmake_minimum_required(VERSION 3.22)
project(throng VERSION 0.1.0 DESCRIPTION "A particle engine for crowds" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  set(THRONG_GAME ON CACHE STRING "Build the game and the throng program: ON, OFF, or AUTO if its libraries are there")
endif()
option(THRONG_TESTS "Build the tests, the examples and the benchmarks" OFF)
option(THRONG_WERROR "Treat compiler warnings as errors" OFF)
set(THRONG_UNOPTIMISED "" CACHE STRING "Units to compile with -O0, such as throng_rules_bot")
set(THRONG_SOURCES "" CACHE PATH "Under Emscripten: where the sources of Dear ImGui, libzip, Lua, pugixml and zlib are unpacked")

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

# g++ would spend a tenth of its time on a large unit collecting garbage. This spares that, for 300 MB at the peak.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)

# The warnings that every target of this project is built with. They are not passed on to users' code.
function(throng_warnings target)
  if(MSVC)
    return() # nobody has tried which of its warnings are worth having
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion
                         -Wno-missing-field-initializers $<$<BOOL:${THRONG_WERROR}>:-Werror>)
  # Compilers look for unused constants only in the main file, unless they are told, and that is a unit.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wunused-const-variable=2>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 sees an overlap that is not there in "literal" + std::string.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# A library that is installed. It can be linked into a shared one, such as a plug-in for another engine.
function(throng_library target)
  add_library(${target})
  throng_warnings(${target})
  if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  # Or g++ would inline no function that the shared library exports, in case a program replaces it.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(NOT target STREQUAL throng_engine) # which keeps to what an old standard library has
    target_compile_options(${target} PRIVATE ${throng_cpp20})
  endif()
endfunction()

# For code that runs while loading, or a few times a frame: the lightest optimiser takes about half the time to
# compile it, and adds about a tenth of a millisecond to a frame.
set(throng_light $<$<NOT:$<OR:$<CONFIG:Debug>,$<BOOL:${MSVC}>>>:-Og>)
if(EMSCRIPTEN)
  set(throng_light -Oz) # there, it is downloaded
endif()

include(engine/cmake/units.cmake)

# From here on THRONG_SCRIPT, THRONG_RENDER and THRONG_GAME are ON or OFF.
include(engine/cmake/parts.cmake)

# Within another project, only what that links is built.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(throng_on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(engine ${throng_on_demand})
if(THRONG_GAME)
  add_subdirectory(game ${throng_on_demand})
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT THRONG_SOURCES)
  include(engine/cmake/install.cmake)
endif()

if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
