# The script behind weft_embed.
set(rows "")
foreach(file IN LISTS FILES)
  file(READ ${file} text)
  cmake_path(GET file FILENAME name)
  string(APPEND rows "    {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()

set(body "  return {};\n")
if(FILES)
  set(body "  using namespace std::literals;\n  static constexpr Resource kFiles[] = {\n${rows}  };\n  return kFiles;\n")
endif()
file(WRITE ${OUTPUT} "#include <weft/base/resources.hpp>

std::span<const weft::Resource> weft::${NAME}() {
${body}}
")
