#include "io/codecs/exr_metadata.hpp"

#include <ImfHeader.h>
#include <ImfIntAttribute.h>
#include <ImfStandardAttributes.h>
#include <ImfStringAttribute.h>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/name_table.hpp"
#include "base/utf8.hpp"

namespace skylume {

namespace {

struct InteropTransfer {
    TransferFunction function;
    double gamma = 1;
};

/// An ID has the form [namespace:]transfer_primaries_state. Returns whether it is known.
bool applyColorInteropId(std::string_view id, ColorDescription& color) {
    using enum TransferFunction;
    using namespace standard_primaries;
    static constexpr auto transfers = std::to_array<NamedValue<InteropTransfer>>({
        {"lin", {linear}},
        {"srgb", {srgb}},
        {"srgbe", {srgb}},
        {"g18", {gamma, 1.8}},
        {"g22", {gamma, 2.2}},
        {"g24", {gamma, 2.4}},
        {"g26", {gamma, 2.6}},
        {"pq", {pq}},
        {"hlg", {hlg}},
        {"acescc", {acesCc}},
        {"acescct", {acesCct}},
    });
    static constexpr auto gamuts = std::to_array<NamedValue<Primaries>>({
        {"rec709", rec709},
        {"rec2020", bt2020},
        {"p3d65", displayP3},
        {"adobergb", adobeRgb},
        {"ap0", acesAp0},
        {"ap1", acesAp1},
        {"ciexyzd65", cieXyz},
        {"xyzd65", cieXyz},
    });
    id.remove_prefix(id.rfind(':') + 1);
    const auto takeField = [&id] {
        const std::string_view field = id.substr(0, id.find('_'));
        id.remove_prefix(std::min(field.size() + 1, id.size()));
        return field;
    };
    const auto transfer = findValueByName(transfers, takeField());
    const auto primaries = findValueByName(gamuts, takeField());
    if (!transfer || !primaries || (id != "scene" && id != "display")) {
        return false;
    }
    // Gamma 2.6 XYZ is the digital cinema encoding, which has headroom above white.
    color.transfer = transfer->gamma == 2.6 && primaries == cieXyz ? st428 : transfer->function;
    color.gamma = transfer->gamma;
    color.primaries = *primaries;
    return true;
}

Chromaticity toChromaticity(const Imath::V2f& xy) {
    return {xy.x, xy.y};
}

PixelWindow toPixelWindow(const Imath::Box2i& box) {
    return {box.min.x, box.min.y, std::int64_t{box.max.x} - box.min.x + 1,
            std::int64_t{box.max.y} - box.min.y + 1};
}

}  // namespace

void readExrColor(const Imf::Header& header, ColorDescription& color) {
    const auto* idAttribute = header.findTypedAttribute<Imf::StringAttribute>("colorInteropID");
    const std::string id =
        idAttribute == nullptr || idAttribute->value().empty() ? "unknown" : idAttribute->value();
    const auto* acesFlag = header.findTypedAttribute<Imf::IntAttribute>("acesImageContainerFlag");
    if (acesFlag != nullptr && acesFlag->value() == 1) {
        color.primaries = standard_primaries::acesAp0;
    } else if (id == "data") {
        return;
    } else if (!applyColorInteropId(id, color)) {
        if (Imf::hasChromaticities(header)) {
            const Imf::Chromaticities& stored = Imf::chromaticities(header);
            color.primaries = {toChromaticity(stored.red), toChromaticity(stored.green),
                               toChromaticity(stored.blue), toChromaticity(stored.white)};
        } else if (id != "unknown") {
            fail("the colorInteropID \"{}\" is not supported", toPrintableAscii(id));
        }
    }
    if (Imf::hasAdoptedNeutral(header)) {
        color.adoptedNeutral = toChromaticity(Imf::adoptedNeutral(header));
    }
}

ProjectionMetadata readExrProjection(const Imf::Header& header) {
    ProjectionMetadata projection{
        .windows = ExrWindows{toPixelWindow(header.dataWindow()), toPixelWindow(header.displayWindow())}};
    if (Imf::hasEnvmap(header)) {
        // OpenEXR does not validate the enumerator, so it is read as an integer.
        const auto type = loadUnaligned<std::underlying_type_t<Imf::Envmap>>(&Imf::envmap(header));
        if (type != Imf::ENVMAP_LATLONG && type != Imf::ENVMAP_CUBE) {
            fail("the EXR envmap type {} is not supported", type);
        }
        projection.envmap = type == Imf::ENVMAP_CUBE ? ExrEnvmap::cube : ExrEnvmap::latLong;
    }
    if (const auto* mark = header.findTypedAttribute<Imf::StringAttribute>(std::string(skyMarkKey))) {
        projection.skyMark = mark->value();
    }
    return projection;
}

}  // namespace skylume
