# A cross build has this test alone, since the others need libraries for the target.
add_executable(golden golden.cpp)
target_link_libraries(golden PRIVATE throng::engine)
target_compile_options(golden PRIVATE ${throng_light})
throng_warnings(golden)
add_test(NAME golden COMMAND golden WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
