# Under Emscripten, the libraries that are more than headers are compiled here, from their sources in THRONG_SOURCES.
# Each gets the name that it has when it is installed.
enable_language(C)

function(throng_from_source name target mark)
  file(GLOB found ${THRONG_SOURCES}/${name}*/${mark})
  if(NOT found)
    message(FATAL_ERROR "THRONG_SOURCES has no ${name}*/${mark}: unpack that library's source in ${THRONG_SOURCES}")
  endif()
  list(GET found -1 found)
  get_filename_component(folder ${found} DIRECTORY)
  set(${name}_folder ${folder} PARENT_SCOPE)
  if(ARGN)
    list(TRANSFORM ARGN PREPEND ${folder}/)
    file(GLOB sources ${ARGN})
    list(FILTER sources EXCLUDE REGEX "/(luac?|imgui_demo)\\.c") # programs
    add_library(throng_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(${target} ALIAS throng_${name})
    target_include_directories(throng_${name} SYSTEM PUBLIC ${folder})
    target_compile_options(throng_${name} PRIVATE -Oz -w -fwasm-exceptions)
    target_compile_features(throng_${name} PRIVATE cxx_std_20)
    set(${name}_sources ${sources} PARENT_SCOPE)
  endif()
endfunction()

throng_from_source(pugixml pugixml::pugixml src/pugixml.hpp pugixml.cpp)
throng_from_source(imgui throng::detail_imgui imgui.h imgui*.cpp)
throng_from_source(lua PkgConfig::lua_cxx src/lua.h l*.c)
throng_from_source(zlib ZLIB::ZLIB zlib.h adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
throng_from_source(libzip "" lib/zip.h)

target_compile_definitions(throng_pugixml PUBLIC PUGIXML_NO_XPATH)
target_compile_definitions(throng_imgui PUBLIC IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_METRICS_WINDOW)
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX) # so that its errors run destructors
# Debian's Lua asks where modules are installed, and loads none here.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lua/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
target_include_directories(throng_lua PUBLIC ${PROJECT_BINARY_DIR}/lua)
set_target_properties(throng_imgui throng_lua PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# libzip's own build would spend minutes asking what this one platform has, so it is told, and only lib/ is read.
function(throng_add_libzip)
  set(PROJECT_SOURCE_DIR ${libzip_folder}/..)
  set(PROJECT_BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/libzip)
  foreach(feature FILENO FSEEKO FTELLO LOCALTIME_R MKSTEMP SNPRINTF STRCASECMP STRDUP STRTOLL STRTOULL STDBOOL_H
                  STRINGS_H UNISTD_H)
    set(HAVE_${feature} ON)
  endforeach()
  foreach(bits 8 16 32 64)
    set(ZIP_INT${bits}_T int${bits}_t)
    set(ZIP_UINT${bits}_T uint${bits}_t)
  endforeach()
  set(SIZEOF_OFF_T 8)
  set(SIZEOF_SIZE_T 4)
  set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
  set(ZIP_NULLABLE_DEFINES "")
  foreach(header config zipconf)
    file(GLOB template ${PROJECT_SOURCE_DIR}/*${header}.h.in)
    configure_file(${template} ${PROJECT_BINARY_DIR}/${header}.h)
  endforeach()
  add_subdirectory(${libzip_folder} ${PROJECT_BINARY_DIR}/lib EXCLUDE_FROM_ALL)
  target_include_directories(zip SYSTEM PUBLIC ${libzip_folder} ${PROJECT_BINARY_DIR})
  target_compile_options(zip PRIVATE -Oz -w)
  set_target_properties(zip PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  file(GLOB alone ${libzip_folder}/zip_source_file_*.c ${libzip_folder}/zip_source_pkware_*.c
       ${libzip_folder}/zip_source_crc.c ${libzip_folder}/zip_algorithm_*.c) # their private names clash
  set_source_files_properties(${alone} TARGET_DIRECTORY zip PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_library(PkgConfig::libzip ALIAS zip)
endfunction()
throng_add_libzip()

# Debian's Emscripten has a standard library from before std::ranges' algorithms, which range-v3 has by the same names.
foreach(header range/v3/all.hpp meta/meta.hpp concepts/concepts.hpp std/detail/associated_types.hpp)
  string(REGEX MATCH "^[a-z]+" folder ${header})
  find_path(THRONG_HOST_ranges ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED
            DOC "The folder that holds range-v3's headers (librange-v3-dev)")
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/host-headers)
  file(CREATE_LINK ${THRONG_HOST_ranges}/${folder} ${PROJECT_BINARY_DIR}/host-headers/${folder} SYMBOLIC)
endforeach()
set(throng_cpp20 "SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/cpp20.hpp")
