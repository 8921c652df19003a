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
file(WRITE ${OUTPUT} "#include \"base/resources.hpp\"

std::span<const weft::detail::Resource> weft::detail::${NAME}() {
${body}}
")
