# A shared library with all of an installed Throng inside, as a plug-in for another engine is.
cmake_minimum_required(VERSION 3.22)
project(throng_plugin LANGUAGES CXX)

find_package(throng REQUIRED COMPONENTS game)
add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE throng::game)
target_link_options(plugin PRIVATE LINKER:--no-undefined LINKER:-z,text)
