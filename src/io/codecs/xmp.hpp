#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/projection_metadata.hpp"

namespace skylume {

/// The simple and array properties of one XMP namespace, whether stored as attributes or as elements.
class XmpProperties {
public:
    /// Parses only the packets that mention `namespaceUri`. Throws Error if one of those is malformed or
    /// exceeds limits::metadataBytes.
    XmpProperties(std::span<const std::string> packets, std::string_view namespaceUri);

    [[nodiscard]] bool isEmpty() const { return values_.empty(); }
    /// Empty if the property is absent.
    [[nodiscard]] std::string getText(std::string_view name) const;
    /// Both throw Error for a value that is not a finite number.
    [[nodiscard]] std::vector<double> getNumbers(std::string_view name) const;
    [[nodiscard]] std::optional<double> getNumber(std::string_view name) const;

private:
    void parsePacket(std::string_view packet, std::string_view namespaceUri);

    /// The items of an array are separated by commas.
    std::map<std::string, std::string, std::less<>> values_;
};

/// Returns nullopt if `packets` have no GPano property. A malformed packet sets `parseError`.
[[nodiscard]] std::optional<PhotoSphere> parsePhotoSphere(std::span<const std::string> packets);

}  // namespace skylume
