file(GLOB_RECURSE sources CONFIGURE_DEPENDS throng/core/*.cpp throng/ecs/*.cpp throng/geometry/*.cpp
     throng/particles/*.cpp throng/behaviours/*.cpp throng/scene/*.cpp)
add_library(throng_engine ${sources})
add_library(throng::engine ALIAS throng_engine)
target_include_directories(throng_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(throng_engine PUBLIC cxx_std_20)
# Users' actions feed the state too, so they get these flags. The first keeps results the same on every processor;
# the other two change no result, and let the compiler vectorise square roots and comparisons.
target_compile_options(throng_engine PUBLIC -ffp-contract=off -fno-math-errno -fno-trapping-math)
target_link_libraries(throng_engine PUBLIC glm::glm PRIVATE Threads::Threads hwy::hwy fmt::fmt
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml)
file(GLOB_RECURSE loading_sources throng/scene/*.cpp throng/core/detail/reader*.cpp)
set_source_files_properties(${loading_sources} PROPERTIES COMPILE_OPTIONS ${throng_light})
# These move one particle at a time in short loops, where counting would be a quarter of the work.
set_source_files_properties(throng/particles/detail/strips.cpp throng/particles/detail/strip_sorter.cpp
                            throng/particles/detail/pair_finder.cpp throng/behaviours/detail/separation.cpp
                            throng/ecs/detail/permutation.cpp
                            PROPERTIES COMPILE_OPTIONS -funroll-loops)
throng_warnings(throng_engine)

if(EMSCRIPTEN)
  target_compile_options(throng_engine PUBLIC -msimd128 -fwasm-exceptions)
  target_link_options(throng_engine PUBLIC -msimd128 -fwasm-exceptions)
  if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(web)
  endif()
endif()

if(THRONG_SCRIPT)
  file(GLOB_RECURSE script_sources CONFIGURE_DEPENDS throng/script/*.cpp)
  add_library(throng_script ${script_sources})
  add_library(throng::script ALIAS throng_script)
  target_link_libraries(throng_script PUBLIC throng::engine PRIVATE PkgConfig::lua_cxx)
  # Only these two run in a step.
  list(FILTER script_sources EXCLUDE REGEX "/(kernel|operations)\\.cpp$")
  set_source_files_properties(${script_sources} PROPERTIES COMPILE_OPTIONS ${throng_light})
  throng_warnings(throng_script)
endif()

if(THRONG_RENDER)
  file(GLOB_RECURSE render_sources CONFIGURE_DEPENDS throng/render/*.cpp)
  add_library(throng_render ${render_sources})
  add_library(throng::render ALIAS throng_render)
  target_link_libraries(throng_render PUBLIC throng::engine PRIVATE hwy::hwy SDL2::SDL2 SDL2_image::SDL2_image)
  throng_warnings(throng_render)
endif()
