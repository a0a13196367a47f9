# Reading headers is two thirds of the time that a source takes to compile, so sources are compiled many at a time,
# as one translation unit. The names that a file keeps to itself must therefore differ from those of its neighbours.
#
#   throng_sources(TARGET [UNIT NAME [KERNELS]] FILES PATTERN... [OPTIONS FLAG...] [DEFINITIONS MACRO...])
#
# adds the files that match, in folders below too, and that no earlier call gave to the target or left out. Without a
# UNIT each is compiled alone. Highway kernels include themselves, so their unit has no other sources and is marked KERNELS.
#
# CMake's own unity builds name the sources by their full paths, which keeps checkouts from sharing ccache's results,
# and cannot give a unit options of its own.
function(throng_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 the KERNELS UNIT "FILES;OPTIONS;DEFINITIONS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${the_FILES})
  get_property(taken TARGET ${target} PROPERTY THRONG_TAKEN)
  list(REMOVE_ITEM sources ${taken})
  if(NOT sources)
    message(FATAL_ERROR "No new source of ${target} matches ${the_FILES}")
  endif()
  set_property(TARGET ${target} APPEND PROPERTY THRONG_TAKEN ${sources})

  if(the_UNIT)
    set(lines "")
    foreach(source ${sources})
      file(RELATIVE_PATH name ${throng_SOURCE_DIR} ${source})
      string(APPEND lines "#include <${name}> // NOLINT(bugprone-suspicious-include)\n")
    endforeach()
    # The same place within another project as in a checkout, so that ccache knows the unit again.
    set(folder ${CMAKE_BINARY_DIR}/throng-units)
    if(the_KERNELS)
      throng_for_each_instruction_set(lines ${target}_${the_UNIT}.cpp ${sources})
      target_include_directories(${target} PRIVATE ${folder})
    endif()
    if(${target}_${the_UNIT} IN_LIST THRONG_UNOPTIMISED)
      list(APPEND the_OPTIONS -O0)
    endif()
    set(sources ${folder}/${target}_${the_UNIT}.cpp)
    file(CONFIGURE OUTPUT ${sources} CONTENT "@lines@" @ONLY)
    target_include_directories(${target} PRIVATE ${throng_SOURCE_DIR})
  endif()
  # Ninja starts them in this order. The last call takes all that is left, and a long unit should not be the last to start.
  get_property(earlier TARGET ${target} PROPERTY SOURCES)
  set_property(TARGET ${target} PROPERTY SOURCES ${sources} ${earlier})
  if(MSVC)
    set(the_OPTIONS "") # they are spelt for g++ and clang, and change no result
  endif()
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${the_OPTIONS}" COMPILE_DEFINITIONS "${the_DEFINITIONS}")
endfunction()

# Keeps the files that match from later calls of throng_sources, since they are for another platform.
function(throng_leave_out target)
  file(GLOB_RECURSE sources ${ARGN})
  set_property(TARGET ${target} APPEND PROPERTY THRONG_TAKEN ${sources})
endfunction()

# Makes the text of a unit of kernels include itself for each instruction set. The kernels' own attempts then do nothing.
function(throng_for_each_instruction_set text unit)
  # Their headers come first: what Highway includes counts as a system header, and would get no warnings.
  set(headers "")
  foreach(kernel ${ARGN})
    file(STRINGS ${kernel} includes REGEX "^#include <throng/")
    list(APPEND headers ${includes})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  list(FILTER headers EXCLUDE REGEX "-inl\\.hpp")
  list(REMOVE_DUPLICATES headers)
  list(JOIN headers "\n" headers)
  # Each kernel puts its own name in the macro, so the unit's is put back for the next round.
  set(itself "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${unit}\"\n")
  set(${text} "${headers}\n${itself}#include <hwy/foreach_target.h>\n${${text}}${itself}" PARENT_SCOPE)
endfunction()
