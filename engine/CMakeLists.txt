throng_library(throng_engine)
add_library(throng::engine ALIAS throng_engine)
target_include_directories(throng_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(throng_engine PUBLIC cxx_std_20)
# Users' actions feed the state too, so they get these flags. The first keeps results the same on every processor;
# the other two change no result, and let the compiler vectorise square roots and comparisons.
if(MSVC)
  target_compile_options(throng_engine PUBLIC /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>
                         PRIVATE /utf-8 /bigobj)
else()
  target_compile_options(throng_engine PUBLIC -ffp-contract=off -fno-math-errno -fno-trapping-math)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "AMD64|x86_64")
  # On Windows g++ spills AVX registers to a stack that it has not aligned for them, with moves that then crash.
  target_compile_options(throng_engine PUBLIC -Wa,-muse-unaligned-vector-move)
endif()
target_link_libraries(throng_engine PUBLIC glm::glm PRIVATE Threads::Threads hwy::hwy fmt::fmt pugixml::pugixml
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:throng::detail_utfcpp>
                      $<BUILD_INTERFACE:throng::detail_fast_float>)
if(WIN32)
  throng_sources(throng_engine FILES throng/io/output_file_windows.cpp) # alone, for the macros of windows.h
endif()
# These move one particle at a time in short loops, where counting would be a quarter of the work.
throng_sources(throng_engine UNIT unrolled_kernels KERNELS FILES throng/strip_sorter.cpp throng/pair_finder.cpp
               throng/contacts.cpp OPTIONS -funroll-loops)
throng_sources(throng_engine UNIT unrolled FILES throng/strips.cpp throng/permutation.cpp OPTIONS -funroll-loops)
throng_sources(throng_engine UNIT kernels KERNELS FILES throng/resistance.cpp throng/rotate_to_direction.cpp
               throng/lane_keeping.cpp throng/foresight.cpp throng/steering.cpp throng/strip_codes.cpp throng/survey.cpp
               throng/extents.cpp throng/grid_nearest.cpp throng/sifting.cpp throng/rays.cpp throng/heading_on.cpp)
throng_sources(throng_engine UNIT loading FILES throng/scene/*.cpp throng/io/*.cpp throng/reflect/reader*.cpp
               throng/core/spelling.cpp throng/core/file_name.cpp throng/drawing/*.cpp
               throng/particles/carry_over.cpp throng/particles/differences.cpp OPTIONS ${throng_light})
throng_sources(throng_engine UNIT ground FILES throng/core/*.cpp throng/simd/*.cpp throng/reflect/*.cpp throng/ecs/*.cpp)
# In a larger unit, g++ spends its allowance for inlining before it comes to the zones' inner loops.
throng_sources(throng_engine UNIT geometry FILES throng/geometry/*.cpp)
throng_sources(throng_engine UNIT particles FILES throng/spatial/*.cpp throng/particles/*.cpp)
throng_sources(throng_engine UNIT fields FILES throng/crowd/detail/fields/*.cpp throng/crowd/ground.cpp throng/crowd/shapes.cpp)
throng_sources(throng_engine UNIT behaviours FILES throng/crowd/*.cpp throng/behaviours/*.cpp)

if(EMSCRIPTEN)
  target_compile_options(throng_engine PUBLIC -msimd128 -fwasm-exceptions)
  target_link_options(throng_engine PUBLIC -msimd128 -fwasm-exceptions)
endif()

if(THRONG_SCRIPT)
  throng_library(throng_script)
  add_library(throng::script ALIAS throng_script)
  target_link_libraries(throng_script PUBLIC throng::engine PRIVATE PkgConfig::lua_cxx)
  # Only these run in a step.
  throng_sources(throng_script UNIT stepping FILES throng/script/kernel.cpp throng/script/operations.cpp
                 throng/script/canvass.cpp)
  throng_sources(throng_script UNIT loading FILES throng/script/*.cpp OPTIONS ${throng_light})
endif()

if(THRONG_RENDER)
  throng_library(throng_render)
  add_library(throng::render ALIAS throng_render)
  target_link_libraries(throng_render PUBLIC throng::engine PRIVATE Threads::Threads hwy::hwy)
  if(EMSCRIPTEN)
    throng_leave_out(throng_render throng/render/detail/desktop/*.cpp)
  else()
    throng_leave_out(throng_render throng/render/detail/browser/*.cpp)
    target_link_libraries(throng_render PRIVATE SDL2::SDL2 PkgConfig::rsvg PkgConfig::lcms)
  endif()
  throng_sources(throng_render UNIT kernels KERNELS FILES throng/render/dressing.cpp throng/render/marks.cpp
                 throng/render/stamping.cpp throng/render/warp.cpp)
  throng_sources(throng_render UNIT all FILES throng/render/*.cpp)
endif()

if(EMSCRIPTEN AND THRONG_SOURCES AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(web)
endif()
