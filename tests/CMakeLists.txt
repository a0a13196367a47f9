find_package(Catch2 REQUIRED)

add_library(throng_test_main STATIC support/main.cpp)
target_include_directories(throng_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_test_main PUBLIC Catch2::Catch2)
target_compile_features(throng_test_main PUBLIC cxx_std_20)
# Catch2's macros take several times as long to optimise as to compile, and the engine does the heavy work.
target_compile_options(throng_test_main PUBLIC -O0)

# One test program for the files of a folder, linked to the given libraries. It runs from the project's root.
function(throng_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE throng_test_main ${ARGN})
  throng_warnings(test_${folder})
  add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

foreach(folder core ecs geometry particles behaviours crowd scene)
  throng_tests(${folder} throng::engine)
endforeach()
if(THRONG_GAME)
  throng_tests(render throng::render)
  throng_tests(rules throng_rules)
  find_package(SDL2_image REQUIRED)
  throng_tests(view throng_view SDL2_image::SDL2_image)
  throng_tests(window throng_view)
  add_executable(bench_frame bench/frame.cpp)
  target_link_libraries(bench_frame PRIVATE throng_view)
  throng_warnings(bench_frame)
endif()


add_test(NAME setup COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/setup/run.sh)
