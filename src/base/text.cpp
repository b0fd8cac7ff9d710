#include "base/text.hpp"

namespace skylume {

std::string formatTypeErased(std::string_view format, std::format_args arguments) {
    return std::vformat(format, arguments);
}

}  // namespace skylume
