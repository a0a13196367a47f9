file(GLOB_RECURSE rules_sources CONFIGURE_DEPENDS rules/*.cpp)
add_library(throng_rules ${rules_sources})
target_include_directories(throng_rules PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(throng_rules PUBLIC throng::engine throng::script PRIVATE fmt::fmt)
set_source_files_properties(rules/data_folder.cpp PROPERTIES COMPILE_DEFINITIONS
                            THRONG_SOURCE_DATA="${PROJECT_SOURCE_DIR}/data")
throng_warnings(throng_rules)

find_path(THRONG_FONT_FOLDER Inter-SemiBold.otf
          PATHS /usr/share/fonts/opentype /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts
          PATH_SUFFIXES inter rsms-inter-fonts DOC "The folder of the Inter font; without it the game's is a plain one")
file(GLOB view_sources CONFIGURE_DEPENDS view/*.cpp)
add_library(throng_view ${view_sources})
target_link_libraries(throng_view PUBLIC throng_rules throng::render PRIVATE SDL2::SDL2 SDL2_mixer::SDL2_mixer
                      throng::detail_imgui PkgConfig::cgif)
set_source_files_properties(view/ui.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_FONT_FOLDER="${THRONG_FONT_FOLDER}")
target_compile_options(throng_view PRIVATE ${throng_light})
# These work on every pixel, sample or creep.
set_source_files_properties(view/battle_view.cpp view/draw_lists.cpp view/effects.cpp view/gif.cpp view/sounds.cpp
                            view/overlay_layers.cpp view/ribbon.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
throng_warnings(throng_view)

file(GLOB editor_sources CONFIGURE_DEPENDS editor/*.cpp)
add_library(throng_editor ${editor_sources})
target_link_libraries(throng_editor PUBLIC throng_view)
target_compile_options(throng_editor PRIVATE ${throng_light})
throng_warnings(throng_editor)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(throng_cli ${cli_sources})
target_link_libraries(throng_cli PUBLIC throng_rules PRIVATE throng_editor throng_view $<BUILD_INTERFACE:CLI11::CLI11> fmt::fmt)
target_compile_options(throng_cli PRIVATE ${throng_light})
# Optimising CLI11 would double the time that it takes to compile, and save microseconds.
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS
                            THRONG_VERSION="${PROJECT_VERSION}")
throng_warnings(throng_cli)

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
