#pragma once

#include <string>
#include <string_view>

namespace weft::detail {

/// Text that is safe inside an element or an attribute.
std::string xml_escaped(std::string_view text);

/// A whole SVG file on a white ground.
std::string svg_document(double width, double height, std::string_view title,
                         std::string_view style, std::string_view body);

std::string svg_text(double x, double y, std::string_view css_class, std::string_view text);

}  // namespace weft::detail
