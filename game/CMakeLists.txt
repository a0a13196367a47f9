
set_source_files_properties(rules/data_folder.cpp PROPERTIES COMPILE_DEFINITIONS
                            THRONG_SOURCE_DATA="${PROJECT_SOURCE_DIR}/data")
