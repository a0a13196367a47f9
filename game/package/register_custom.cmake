# cmake -DSOURCE=FILE -DFUNCTION=NAME -DOUTPUT=FILE -P register_custom.cmake
# Writes a source file that includes one of game/custom, with a function that registers its behaviours. Every struct
# outside other structs and functions is offered, and the compiler tells which of them are behaviours.
cmake_minimum_required(VERSION 3.22)
file(READ "${SOURCE}" text)
string(REPLACE "\\\\" "" text "${text}")
string(REPLACE "\\\"" "" text "${text}")
string(REGEX REPLACE "//[^\n]*|/\\*[^*]*\\*+([^*/][^*]*\\*+)*/|\"[^\"\n]*\"|'.'|\\[\\[[^]]*\\]\\]" " " text "${text}")
string(REGEX REPLACE "[][;\\]" "@" text "${text}") # these mean something in a list
string(REGEX REPLACE "[ \t\r\n]+" " " text "${text}")
string(REGEX MATCHALL "[^{}@]*[{}@]" statements "${text}")

set(name "[A-Za-z_][A-Za-z_0-9]*")
set(scopes "") # "name::" for a namespace, "::" for one with no name, and "-" for anything else
set(calls "")
foreach(statement IN LISTS statements)
  if(statement MATCHES "}$")
    list(POP_BACK scopes)
  elseif(statement MATCHES "(^| )namespace ?([A-Za-z_0-9:]*) ?{$")
    list(APPEND scopes "${CMAKE_MATCH_2}::")
  elseif(statement MATCHES "{$")
    if(NOT "-" IN_LIST scopes AND NOT statement MATCHES "(^| )(template ?<|enum )"
       AND statement MATCHES "(^| )(struct|class) (alignas ?\\([^)]*\\) )?(${name})( final)? ?(:[^:][^()]*)?{$")
      set(type ${CMAKE_MATCH_4})
      set(namespaces ${scopes})
      list(REMOVE_ITEM namespaces "::")
      list(JOIN namespaces "" namespaces)
      string(APPEND calls "    throng::cli::add_custom<::${namespaces}${type}>(registry, \"${SOURCE}\");\n")
    endif()
    list(APPEND scopes "-")
  endif()
endforeach()

if(NOT scopes STREQUAL "")
  message(WARNING "${SOURCE}: its braces do not pair up, so structs in it may go unregistered")
endif()

file(WRITE "${OUTPUT}" "#include <game/cli/custom.hpp>\n\n#include \"${SOURCE}\"\n
void ${FUNCTION}([[maybe_unused]] throng::Registry& registry) {\n${calls}}\n")
