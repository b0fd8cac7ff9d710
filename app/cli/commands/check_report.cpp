#include "cli/commands/check_report.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "skylume/enum_names.hpp"

namespace skylume::cli {

double roundForJson(float value) {
    return std::round(1000.0 * value) / 1000;
}

Json makeCheckJson(const std::string& name, const StoredSky& sky, const SkyCheck& check) {
    Json object{{"sky", name},
                {"ok", check.ok()},
                {"layout", getEnumName(sky.layout)},
                {"face_size", check.faceSize},
                {"seam_ratio", roundForJson(check.seamRatio)},
                {"faults", Json::array()},
                {"remarks", check.remarks},
                {"values",
                 {{"nan", sky.nanValues},
                  {"infinite", sky.infiniteValues},
                  {"negative", sky.negativeValues},
                  {"clipped", check.clippedPixels}}}};
    for (const Fault& fault : check.faults) {
        Json& entry = object["faults"].emplace_back(Json{{"kind", faultKindName(fault.kind)}});
        if (fault.face) {
            entry["face"] = faceName(*fault.face);
        }
        entry["text"] = fault.text;
    }
    for (const EdgeCheck& edge : check.edges) {
        object["edges"].push_back({{"faces", Json::array({faceName(edge.first), faceName(edge.second)})},
                                   {"ratio", roundForJson(edge.ratio)},
                                   {"broken", edge.broken}});
    }
    return object;
}

std::string formatCheckFindings(const SkyCheck& check) {
    std::string text;
    for (const Fault& fault : check.faults) {
        text += formatText("\n  fault: {}", fault.text);
    }
    for (const std::string& remark : check.remarks) {
        text += formatText("\n  note: {}", remark);
    }
    return text;
}

std::string formatCheckHeading(const std::string& name, const StoredSky& sky, const SkyCheck& check) {
    return formatText("{}: {}, face size {}, worst seam ratio {:.2f}", name, getEnumName(sky.layout),
                      check.faceSize, check.seamRatio);
}

}  // namespace skylume::cli
