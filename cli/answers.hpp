#pragma once

#include <iostream>
#include <weft/formats/pictures.hpp>

#include "command.hpp"

namespace weft::cli {

/// The paths that picture_flags() give.
inline PictureOptions picture_options(const Arguments& arguments) {
  return {arguments.text("svg").value_or(""), arguments.text("dot").value_or(""),
          arguments.text("graphml").value_or("")};
}

/// Prints the result of a command, as JSON if that was asked for.
template <typename Result>
void print_answer(const Arguments& arguments, const Result& result) {
  arguments.json() ? print_json(std::cout, result) : print_text(std::cout, result);
}

}  // namespace weft::cli
