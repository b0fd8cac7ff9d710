#include "io/codecs/radiance_header.hpp"

#include <algorithm>
#include <sstream>

#include "base/fail.hpp"
#include "base/utf8.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/projection_metadata.hpp"
#include "io/codecs/number_list.hpp"

namespace skylume {

namespace {

std::string_view readHeaderLine(ByteReader& reader) {
    const std::size_t end = asText(reader.getRemainingBytes()).find('\n');
    if (end == std::string_view::npos) {
        if (reader.getPosition() + reader.getRemainingSize() == maxRadianceHeaderSize) {
            fail("the Radiance header exceeds the limit of 1 MiB");
        }
        fail("truncated file: the Radiance header is incomplete");
    }
    const std::string_view line = asText(reader.readBytes(end + 1));
    return line.substr(0, line.find_last_not_of(" \t\r\n") + 1);
}

bool isResolutionLine(std::string_view line) {
    return line.size() > 2 && (line[0] == '-' || line[0] == '+') && (line[1] == 'X' || line[1] == 'Y');
}

RadianceHeader parseResolution(std::string_view line) {
    std::istringstream stream{std::string(line)};
    stream.imbue(std::locale::classic());
    std::string majorAxis;
    std::string minorAxis;
    std::uint64_t rowCount = 0;
    std::uint64_t columnCount = 0;
    if (!(stream >> majorAxis >> rowCount >> minorAxis >> columnCount) ||
        !isResolutionLine(minorAxis + ' ') || majorAxis[1] == minorAxis[1]) {
        fail("corrupt Radiance header: expected a resolution line such as -Y 512 +X 1024");
    }
    checkImageSize(columnCount, rowCount);
    return {{static_cast<std::uint32_t>(columnCount), static_cast<std::uint32_t>(rowCount)},
            {majorAxis[1] == 'X', majorAxis == "-X" || minorAxis == "-X",
             majorAxis == "+Y" || minorAxis == "+Y"}};
}

std::string_view getRadianceValue(std::string_view line) {
    return line.substr(line.find('=') + 1);
}

std::vector<double> parseRadianceNumbers(std::string_view line, std::size_t expectedCount) {
    const std::optional<std::vector<double>> numbers = parseNumberList(getRadianceValue(line));
    if (!numbers || numbers->size() != expectedCount) {
        fail("corrupt Radiance header: expected {} numbers in \"{}\"", expectedCount, toPrintableAscii(line));
    }
    return *numbers;
}

}  // namespace

RadianceHeader readRadianceHeader(ByteReader& reader, const Observer& observer) {
    bool isXyz = false;
    std::vector<std::string> colorLines;
    std::string_view skyMark;
    std::string_view line;
    while (!isResolutionLine(line = readHeaderLine(reader))) {
        if (line.find('\0') != std::string_view::npos && !line.starts_with('#')) {
            fail("corrupt Radiance header: the resolution line is missing");
        }
        if (line.starts_with("FORMAT=")) {
            isXyz = line.ends_with("xyze");
            if (!isXyz && !line.contains("rgbe") && !line.contains("RGBE")) {
                fail("the Radiance {} is not supported", toPrintableAscii(line));
            }
        } else if (line.starts_with("PRIMARIES=") || line.starts_with("COLORCORR=")) {
            colorLines.emplace_back(line);
        } else if (line.starts_with("# ") && line.substr(2).starts_with(skyMarkKey)) {
            skyMark = line.substr(2);
        } else if (line.starts_with("EXPOSURE=")) {
            const auto values = parseNumberList(getRadianceValue(line));
            if (values && values->size() == 1 && values->front() != 1 && values->front() != 0) {
                observer.note(formatText(
                    "ignored EXPOSURE={:g} in the header; pixel values are used as stored", values->front()));
            }
        }
    }
    RadianceHeader header = parseResolution(line);
    header.isXyz = isXyz;
    header.colorLines = std::move(colorLines);
    header.skyMark = skyMark;
    return header;
}

void RadianceHeader::readColor(ColorDescription& color) const {
    for (const std::string& line : colorLines) {
        if (line.starts_with("PRIMARIES=")) {
            // ImageMagick writes zeros for "unknown".
            if (getRadianceValue(line).find_first_not_of("0. ") != std::string_view::npos) {
                const std::vector<double> xy = parseRadianceNumbers(line, 8);
                color.primaries = {{xy[0], xy[1]}, {xy[2], xy[3]}, {xy[4], xy[5]}, {xy[6], xy[7]}};
            }
            continue;
        }
        // The pixels were multiplied by each COLORCORR in turn.
        const std::vector<double> factors = parseRadianceNumbers(line, 3);
        for (std::size_t index = 0; float* scale : {&color.scale.r, &color.scale.g, &color.scale.b}) {
            const double result = *scale / factors[index++];
            if (!(result >= 1e-6 && result <= 1e6)) {
                fail("corrupt Radiance header: \"{}\" is out of range", toPrintableAscii(line));
            }
            *scale = static_cast<float>(result);
        }
    }
    if (isXyz) {
        // Radiance's tools balance XYZ to equal energy.
        color.primaries = standard_primaries::cieXyz;
        color.adoptedNeutral = white_points::equalEnergy;
    }
}

}  // namespace skylume
