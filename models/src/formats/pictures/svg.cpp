#include "formats/pictures/svg.hpp"

#include <fmt/core.h>

#include "formats/text/json.hpp"

namespace weft::detail {

std::string xml_escaped(std::string_view text) {
  // The round trip through JSON replaces bytes that are not UTF-8, which XML forbids.
  const auto valid = Json::parse(dump(text)).get<std::string>();
  std::string escaped;
  for (const char letter : valid) {
    if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return escaped;
}

std::string svg_document(double width, double height, std::string_view title,
                         std::string_view style, std::string_view body) {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 "
      "0 {0:.0f} {1:.0f}\">\n"
      "<title>{2}</title>\n<style>{3}</style>\n<rect width=\"100%\" height=\"100%\" "
      "fill=\"white\"/>\n{4}</svg>\n",
      width, height, xml_escaped(title), style, body);
}

std::string svg_text(double x, double y, std::string_view css_class, std::string_view text) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" class=\"{}\">{}</text>\n", x, y, css_class,
                     xml_escaped(text));
}

}  // namespace weft::detail
