throng_library(throng_rules)
target_include_directories(throng_rules PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(throng_rules PUBLIC throng::engine throng::script PRIVATE fmt::fmt PkgConfig::libzip)
# The checkout's path is kept to one small file, so that checkouts share the rest in ccache.
throng_sources(throng_rules FILES rules/source_data.cpp DEFINITIONS THRONG_SOURCE_DATA="${PROJECT_SOURCE_DIR}/data")
throng_sources(throng_rules UNIT stepping FILES rules/abilities.cpp rules/accountant.cpp rules/battle.cpp rules/broods.cpp
               rules/casualties.cpp rules/creep_passes.cpp rules/effect.cpp
               rules/headway.cpp rules/phases.cpp rules/shots.cpp rules/siege.cpp rules/towers.cpp rules/troops.cpp)
throng_sources(throng_rules UNIT bot FILES rules/bot/*.cpp)
throng_sources(throng_rules UNIT others FILES rules/*.cpp OPTIONS ${throng_light})

find_path(THRONG_FONT_FOLDER Inter-SemiBold.otf
          PATHS /usr/share/fonts/opentype /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts
          PATH_SUFFIXES inter rsms-inter-fonts NO_CMAKE_FIND_ROOT_PATH
          DOC "The folder of the Inter font; without it the game's is a plain one")
throng_library(throng_view)
target_link_libraries(throng_view PUBLIC throng_rules throng::render PRIVATE throng::detail_imgui fmt::fmt)
if(EMSCRIPTEN) # web/ has the page's own, or does without
  throng_leave_out(throng_view view/window.cpp view/clipboard.cpp view/mixer.cpp view/sound_file.cpp view/gif.cpp
                   view/recorder.cpp)
  throng_sources(throng_view UNIT page FILES web/*.cpp)
  set(fonts /fonts)
else()
  target_link_libraries(throng_view PRIVATE SDL2::SDL2 SDL2_mixer::SDL2_mixer PkgConfig::cgif)
  set(fonts ${THRONG_FONT_FOLDER})
endif()
# These work on every pixel, sample or creep.
throng_sources(throng_view UNIT crowds FILES view/battle_view.cpp view/effects.cpp view/gif.cpp view/heat_map.cpp view/sounds.cpp
               view/band.cpp view/overlay_layers.cpp)
throng_sources(throng_view UNIT screens FILES view/*.cpp OPTIONS ${throng_light}
               DEFINITIONS THRONG_FONT_FOLDER="${fonts}")

if(EMSCRIPTEN)
  add_library(throng::game ALIAS throng_view)
  include(package/program.cmake)
  include(web/site.cmake)
  return()
endif()

throng_library(throng_cli)
target_link_libraries(throng_cli PUBLIC throng_rules PRIVATE throng_editor throng_view $<BUILD_INTERFACE:CLI11::CLI11> fmt::fmt
                      PkgConfig::zlib)
throng_sources(throng_cli UNIT commands FILES cli/*.cpp OPTIONS ${throng_light}
               DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")

throng_library(throng_editor)
target_link_libraries(throng_editor PUBLIC throng_view)
throng_sources(throng_editor UNIT all FILES editor/*.cpp OPTIONS ${throng_light})

# What users link: all of the above, and only the headers of include/.
add_library(throng_game INTERFACE)
add_library(throng::game ALIAS throng_game)
target_include_directories(throng_game INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(throng_game INTERFACE $<LINK_ONLY:throng_cli> throng::script)
target_compile_definitions(throng_game INTERFACE $<INSTALL_INTERFACE:THRONG_PACKAGE_DATA="$<INSTALL_PREFIX>/share/throng">)
if(NOT PROJECT_IS_TOP_LEVEL)
  target_compile_definitions(throng_game INTERFACE THRONG_PACKAGE_DATA="${PROJECT_SOURCE_DIR}/data")
endif()

include(package/program.cmake)

add_custom_target(reference COMMENT "Writing docs/reference.md and data/schema/scene.schema.json"
                  COMMAND ${throng_stock_program} list --markdown > docs/reference.md
                  COMMAND ${throng_stock_program} list --schema > data/schema/scene.schema.json
                  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
