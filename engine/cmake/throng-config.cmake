# find_package(throng [COMPONENTS engine script render game]) defines throng::<part> for each part that is installed
# and whose libraries are there. The engine and the COMPONENTS must be.
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
set(throng_package_folder "${CMAKE_CURRENT_LIST_DIR}")

foreach(throng_part engine script render game)
  set(throng_${throng_part}_FOUND FALSE)
  if(EXISTS "${throng_package_folder}/${throng_part}-targets.cmake")
    throng_find_dependencies(${throng_part})
    if(NOT throng_${throng_part}_lacks)
      include("${throng_package_folder}/${throng_part}-targets.cmake")
      set(throng_${throng_part}_FOUND TRUE)
    endif()
  endif()
endforeach()

foreach(throng_part engine ${throng_FIND_COMPONENTS})
  if(NOT throng_${throng_part}_FOUND AND (throng_FIND_REQUIRED_${throng_part} OR throng_part STREQUAL "engine"))
    set(throng_FOUND FALSE)
    if(throng_${throng_part}_lacks)
      list(JOIN throng_${throng_part}_lacks ", " throng_NOT_FOUND_MESSAGE)
      string(PREPEND throng_NOT_FOUND_MESSAGE "throng::${throng_part} needs ")
    else()
      set(throng_NOT_FOUND_MESSAGE
          "this installation has no part \"${throng_part}\"; a whole one has engine, script, render and game")
    endif()
    break()
  endif()
endforeach()
