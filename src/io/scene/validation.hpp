#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "skylume/scene.hpp"

namespace skylume::keys {

struct ValidationError {
    std::string_view key;
    std::string rule;  ///< Such as "must be from 0 to 1, not 3".
};

/// Returns the first rule that `sectionValue` violates. `Section` is one of the structs in schema.hpp.
template <typename Section>
[[nodiscard]] std::optional<ValidationError> findValidationError(const Section& sectionValue);

/// Throws an Error if the fog is the aerial perspective of a sky that has none.
void checkFogHasAtmosphere(const Scene& scene);

}  // namespace skylume::keys
