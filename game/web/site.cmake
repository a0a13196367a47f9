# Lays out the game's page in site/ of the build folder, beside the playground.
target_link_options(throng PRIVATE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH
                    -sTOTAL_STACK=5MB -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sFULL_ES3
                    -sEXPORTED_FUNCTIONS=_main,_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString)
# Debian's Emscripten needs Debian's Node modules, which a Node from elsewhere does not look for.
set_property(TARGET throng PROPERTY CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)

find_program(THRONG_NODE node REQUIRED)
find_program(THRONG_SUBSET hb-subset REQUIRED DOC "HarfBuzz's font subsetter, of the package libharfbuzz-bin")
add_custom_target(throng_site ALL VERBATIM
                  COMMAND ${THRONG_NODE} ${CMAKE_CURRENT_LIST_DIR}/lay_out.mjs ${PROJECT_BINARY_DIR}
                          ${THRONG_FONT_FOLDER} ${THRONG_SUBSET} ${THRONG_SOURCES})
add_dependencies(throng_site throng throng_playground)
