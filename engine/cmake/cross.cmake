# A cross build of the engine needs no library built for the target. Where one is not found, the host's headers stand
# in: GLM, nlohmann-json, utfcpp and fast_float are only headers, and fmt and Highway can be used so.

# Defines `target` from the host's folder that holds `header`, unless the package was found or the host lacks it too.
# The folder is reached through a link, since the host's other headers must stay out of sight.
function(throng_borrow_headers package target header)
  find_path(THRONG_HOST_${package} ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
  mark_as_advanced(THRONG_HOST_${package})
  if(TARGET ${target} OR NOT THRONG_HOST_${package})
    return()
  endif()
  set(links ${PROJECT_BINARY_DIR}/host-headers)
  get_filename_component(folder ${header} DIRECTORY)
  file(MAKE_DIRECTORY ${links})
  file(CREATE_LINK ${THRONG_HOST_${package}}/${folder} ${links}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${links})
  target_compile_definitions(${target} INTERFACE ${ARGN})
  list(FILTER throng_engine_lacks EXCLUDE REGEX "^${package} ")
  set(throng_engine_lacks "${throng_engine_lacks}" PARENT_SCOPE)
endfunction()

throng_borrow_headers(glm glm::glm glm/vec2.hpp)
throng_borrow_headers(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json.hpp)
throng_borrow_headers(utfcpp throng::detail_utfcpp utf8cpp/utf8.h)
throng_borrow_headers(fast_float throng::detail_fast_float fast_float/fast_float.h)
throng_borrow_headers(fmt fmt::fmt fmt/core.h FMT_HEADER_ONLY)
throng_borrow_headers(hwy hwy::hwy hwy/highway.h HWY_COMPILE_ONLY_STATIC)

if(NOT TARGET pugixml::pugixml)
  message(STATUS "There is no pugixml for the target: SVG and TMX drawings will be refused")
  add_library(pugixml::pugixml INTERFACE IMPORTED GLOBAL)
  target_compile_definitions(pugixml::pugixml INTERFACE THRONG_NO_XML)
endif()
list(FILTER throng_engine_lacks EXCLUDE REGEX "^pugixml ")
