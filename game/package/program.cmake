# The `throng` program, with the types of game/custom. Sets throng_stock_program to the target of one without them,
# which the tests and the reference page use.
file(GLOB_RECURSE customs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/custom custom/*.cpp custom/*.cc
     custom/*.hpp custom/*.h)
list(FILTER customs EXCLUDE REGEX "(^|/)\\.") # editors' lock files

if(customs)
  find_program(THRONG_CTAGS NAMES ctags-universal uctags ctags REQUIRED DOC "Universal Ctags, of the package universal-ctags")
  set(declarations "")
  set(calls "")
  set(sources ${CMAKE_CURRENT_BINARY_DIR}/custom/main.cpp)
  foreach(custom ${customs})
    string(SHA1 digest ${custom})
    string(SUBSTRING ${digest} 0 6 digest)
    string(MAKE_C_IDENTIFIER add_${custom}_${digest} function)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/custom/${custom})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/custom/${function}.cpp)
    add_custom_command(OUTPUT ${output} COMMENT "Registering game/custom/${custom}" VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DCTAGS=${THRONG_CTAGS} -DSOURCE=${source} -DFUNCTION=${function}
                               -DOUTPUT=${output} -P ${CMAKE_CURRENT_LIST_DIR}/register_custom.cmake
                       DEPENDS ${source} ${CMAKE_CURRENT_LIST_DIR}/register_custom.cmake)
    list(APPEND sources ${output})
    string(APPEND declarations "void ${function}(throng::Registry& registry);\n")
    string(APPEND calls "    ${function}(registry);\n")
  endforeach()
  configure_file(${CMAKE_CURRENT_LIST_DIR}/custom_main.cpp.in custom/main.cpp @ONLY)
  add_executable(throng ${sources})
  target_include_directories(throng PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(throng PRIVATE -Wall)
  # `throng new` points levels at this schema, which knows the custom types.
  if(NOT EMSCRIPTEN)
    add_custom_command(TARGET throng POST_BUILD COMMAND throng list --schema > ${PROJECT_BINARY_DIR}/scene.schema.json)
  endif()
  set(throng_stock_program throng_stock)
  add_executable(throng_stock EXCLUDE_FROM_ALL package/main.cpp)
  target_link_libraries(throng_stock PRIVATE throng::game)
else()
  file(REMOVE ${PROJECT_BINARY_DIR}/scene.schema.json)
  set(throng_stock_program throng)
  add_executable(throng package/main.cpp)
endif()
target_link_libraries(throng PRIVATE throng::game)
set_target_properties(throng ${throng_stock_program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
throng_warnings(${throng_stock_program})
