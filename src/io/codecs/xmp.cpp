#include "io/codecs/xmp.hpp"

#include <pugixml.hpp>
#include <set>

#include "base/fail.hpp"
#include "base/utf8.hpp"
#include "io/codecs/number_list.hpp"
#include "skylume/error.hpp"
#include "skylume/limits.hpp"

namespace skylume {

namespace {

/// pugixml's traversal is iterative, so deep nesting cannot overflow the stack.
void visitXmlNodes(const pugi::xml_document& document, const std::function<void(pugi::xml_node)>& visit) {
    static_cast<void>(document.find_node([&](pugi::xml_node node) {
        visit(node);
        return false;
    }));
}

std::string getXmpElementValue(pugi::xml_node element) {
    std::string value = element.child_value();
    for (const pugi::xml_node item : element.first_child().children()) {
        value.append(value.empty() ? "" : ",").append(item.child_value());
    }
    return value;
}

}  // namespace

XmpProperties::XmpProperties(std::span<const std::string> packets, std::string_view namespaceUri) {
    for (const std::string& packet : packets) {
        if (packet.contains(namespaceUri)) {
            parsePacket(packet, namespaceUri);
        }
    }
}

void XmpProperties::parsePacket(std::string_view packet, std::string_view namespaceUri) {
    if (packet.size() > limits::metadataBytes) {
        fail("the XMP packet of {} bytes exceeds the limit of {}", packet.size(), limits::metadataBytes);
    }
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(
        packet.data(), packet.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!result) {
        fail("corrupt XMP at offset {}: {}", result.offset, result.description());
    }
    std::set<std::string_view> prefixes;
    visitXmlNodes(document, [&](pugi::xml_node node) {
        for (const pugi::xml_attribute attribute : node.attributes()) {
            if (const std::string_view name = attribute.name();
                name.starts_with("xmlns:") && attribute.value() == namespaceUri) {
                prefixes.insert(name.substr(6));
            }
        }
    });
    const auto getLocalName = [&](std::string_view name) {
        const std::size_t colon = name.find(':');
        const bool isInNamespace =
            colon != std::string_view::npos && prefixes.contains(name.substr(0, colon));
        return isInNamespace ? std::string(name.substr(colon + 1)) : std::string();
    };
    visitXmlNodes(document, [&](pugi::xml_node node) {
        if (const std::string name = getLocalName(node.name()); !name.empty()) {
            values_.emplace(name, getXmpElementValue(node));
        }
        for (const pugi::xml_attribute attribute : node.attributes()) {
            if (const std::string name = getLocalName(attribute.name()); !name.empty()) {
                values_.emplace(name, attribute.value());
            }
        }
    });
}

std::string XmpProperties::getText(std::string_view name) const {
    const auto entry = values_.find(name);
    return entry == values_.end() ? std::string() : entry->second;
}

std::vector<double> XmpProperties::getNumbers(std::string_view name) const {
    const std::string text = getText(name);
    std::optional<std::vector<double>> numbers = parseNumberList(text);
    if (!numbers) {
        fail("corrupt XMP: {} is \"{}\", expected a number", name, toPrintableAscii(text));
    }
    return std::move(*numbers);
}

std::optional<double> XmpProperties::getNumber(std::string_view name) const {
    const std::vector<double> numbers = getNumbers(name);
    if (numbers.size() > 1) {
        fail("corrupt XMP: {} has {} values, expected 1", name, numbers.size());
    }
    return numbers.empty() ? std::nullopt : std::optional(numbers.front());
}

std::optional<PhotoSphere> parsePhotoSphere(std::span<const std::string> packets) try {
    const XmpProperties xmp(packets, "http://ns.google.com/photos/1.0/panorama/");
    if (xmp.isEmpty()) {
        return std::nullopt;
    }
    return PhotoSphere{.projectionType = toPrintableAscii(xmp.getText("ProjectionType")),
                       .fullWidth = xmp.getNumber("FullPanoWidthPixels"),
                       .fullHeight = xmp.getNumber("FullPanoHeightPixels"),
                       .croppedWidth = xmp.getNumber("CroppedAreaImageWidthPixels"),
                       .croppedHeight = xmp.getNumber("CroppedAreaImageHeightPixels"),
                       .croppedLeft = xmp.getNumber("CroppedAreaLeftPixels"),
                       .croppedTop = xmp.getNumber("CroppedAreaTopPixels"),
                       .headingDegrees = xmp.getNumber("PoseHeadingDegrees"),
                       .pitchDegrees = xmp.getNumber("PosePitchDegrees"),
                       .rollDegrees = xmp.getNumber("PoseRollDegrees")};
} catch (const Error& error) {
    return PhotoSphere{.parseError = error.what()};
}

}  // namespace skylume
