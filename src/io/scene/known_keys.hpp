#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skylume::keys {

struct KnownKey {
    std::string_view section;
    std::string_view name;
    bool operator==(const KnownKey&) const = default;
};

/// Every key of the schema. Sections are listed as keys of the root table, whose `section` is empty.
[[nodiscard]] std::vector<KnownKey> getKnownKeys();

/// Returns "section.name", such as "sky.time".
[[nodiscard]] std::string getQualifiedName(KnownKey key);

}  // namespace skylume::keys
