skylume_sources(skylume_core
  byte_source.cpp
  directory_lock.cpp
  output_manifest.cpp
  output_transaction.cpp
  paths.cpp
)
