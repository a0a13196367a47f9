# The programs need a build whose flags have -fsanitize=fuzzer-no-link, as the preset `sanitize` does. Any other build
# only lists their sources, for clang-tidy.
add_library(throng_fuzzing OBJECT EXCLUDE_FROM_ALL yard.cpp mutator.cpp)
target_link_libraries(throng_fuzzing PUBLIC throng_test_skirmishes throng_test_crowds PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(throng_fuzzing PUBLIC THRONG_ROOT="${PROJECT_SOURCE_DIR}")
set_source_files_properties(mutator.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
throng_warnings(throng_fuzzing)

add_executable(write_seeds EXCLUDE_FROM_ALL seeding.cpp)
target_link_libraries(write_seeds PRIVATE throng_test_skirmishes throng_engine_first)
target_compile_definitions(write_seeds PRIVATE THRONG_ROOT="${PROJECT_SOURCE_DIR}")
target_compile_options(write_seeds PRIVATE -O0)
throng_warnings(write_seeds)

function(throng_fuzzer name source)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz_${name} PRIVATE throng_fuzzing throng_engine_first)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  throng_warnings(fuzz_${name})
endfunction()

foreach(name scenes levels orders saves)
  throng_fuzzer(${name} ${name}.cpp)
endforeach()
throng_fuzzer(maps drawings.cpp)
throng_fuzzer(svg drawings.cpp)
