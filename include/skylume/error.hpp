#pragma once

#include <stdexcept>

namespace skylume {

/// The only exception type that the library throws. what() is UTF-8 and names the cause and, for invalid
/// input, the file.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace skylume
