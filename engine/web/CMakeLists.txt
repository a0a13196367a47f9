# Lays out the npm package in package/ of the build folder, and the playground in site/playground/.
set(package ${PROJECT_BINARY_DIR}/package)
set(playground ${PROJECT_BINARY_DIR}/site/playground)

# One module serves both, since each takes a minute to link. The playground makes its packs as the game does.
add_executable(throng_wasm)
set(rules ${PROJECT_SOURCE_DIR}/game/rules)
throng_sources(throng_wasm UNIT all FILES binding/*.cpp studio/*.cpp ${rules}/archive.cpp ${rules}/data_folder.cpp
               ${rules}/source_data.cpp ${rules}/used_files.cpp DEFINITIONS THRONG_SOURCE_DATA="")
target_link_libraries(throng_wasm PRIVATE throng::script throng::render fmt::fmt PkgConfig::libzip)
set_target_properties(throng_wasm PROPERTIES OUTPUT_NAME wasm RUNTIME_OUTPUT_DIRECTORY ${package}/detail)
# The glue is made for the web alone, and detail/engine.js fetches the module for it, in Node too.
target_link_options(throng_wasm PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH
                    -sTOTAL_STACK=5MB -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS)
# Debian's Emscripten needs Debian's Node modules, which a Node from elsewhere does not look for.
set_property(TARGET throng_wasm PROPERTY CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
throng_warnings(throng_wasm)
target_compile_options(throng_wasm PRIVATE ${throng_cpp20})

# Copies the files of a folder here that match the patterns.
function(throng_lay_out from to)
  list(TRANSFORM ARGN PREPEND ${from}/)
  file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${from} CONFIGURE_DEPENDS ${ARGN})
  foreach(file ${files})
    configure_file(${from}/${file} ${to}/${file} COPYONLY)
  endforeach()
endfunction()

throng_lay_out(package ${package} *.js *.md throng.d.ts)
configure_file(package/package.json.in ${package}/package.json @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${package}/LICENSE COPYONLY)

throng_lay_out(playground ${playground} index.html style.css)
throng_lay_out(playground ${playground}/page *.js)
throng_lay_out(media ${playground}/media files.js pictures.js)
throng_lay_out(package ${playground}/package *.js)
configure_file(${PROJECT_SOURCE_DIR}/data/sprites/brute.svg ${playground}/icon.svg COPYONLY)

# A plain server lists no folders, so the scenes and the sprites come as one file.
set(examples embers.json wind.lua fuse.lua patrol.json patrol.lua plague.json plague.lua healer.lua)
list(TRANSFORM examples PREPEND docs/examples/scripts/)
file(GLOB_RECURSE stock RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/scenes/*
     ${PROJECT_SOURCE_DIR}/data/sprites/*.svg)
list(FILTER stock EXCLUDE REGEX "/\\.")
list(APPEND stock ${examples})
list(TRANSFORM stock PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE stock_sources)
add_custom_command(OUTPUT ${playground}/stock.zip DEPENDS ${stock_sources} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                   COMMAND ${CMAKE_COMMAND} -E tar cf ${playground}/stock.zip --format=zip -- ${stock} VERBATIM)

set(module ${playground}/package/detail/wasm.js ${playground}/package/detail/wasm.wasm)
add_custom_command(OUTPUT ${module} DEPENDS throng_wasm VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E copy ${package}/detail/wasm.js ${package}/detail/wasm.wasm
                           ${playground}/package/detail)
add_custom_target(throng_playground ALL DEPENDS ${module} ${playground}/stock.zip)
