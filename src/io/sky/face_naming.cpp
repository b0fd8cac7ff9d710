#include "io/sky/face_naming.hpp"

namespace skylume {
namespace {

enum class SideOrder { asNamed, swapped };

/// Rotations are clockwise, in units of 90 degrees.
Arrangement makeConventionArrangement(SideOrder sideOrder, int topQuarterTurns, int bottomQuarterTurns) {
    Arrangement arrangement = identityArrangement;
    if (sideOrder == SideOrder::swapped) {
        std::swap(arrangement[getFaceIndex(Face::px)], arrangement[getFaceIndex(Face::nx)]);
    }
    arrangement[getFaceIndex(Face::py)].orientation = {topQuarterTurns};
    arrangement[getFaceIndex(Face::ny)].orientation = {bottomQuarterTurns};
    return arrangement;
}

FaceSuffixSet makeAxisSuffixSet() {
    FaceSuffixSet suffixSet{{}, {{"axis names", identityArrangement}}};
    for (const Face face : allFaces) {
        const std::string axis(1, static_cast<char>('x' + getFaceIndex(face) / 2));
        const auto signs = getFaceIndex(face) % 2 == 0
                               ? std::array{"p", "pos", "positive", "plus", "+", "p"}
                               : std::array{"n", "neg", "negative", "minus", "-", "m"};
        std::vector<std::string>& spellings = suffixSet.spellings.at(getFaceIndex(face));
        for (const char* separator : {"", "_", "-", " ", "."}) {
            for (const char* sign : signs) {
                spellings.push_back(std::string(sign).append(separator).append(axis));
                spellings.push_back(std::string(axis).append(separator).append(sign));
            }
        }
    }
    return suffixSet;
}

/// `prefix` and the digits 0 to 5 name the front, right, back, left, top and bottom.
FaceSuffixSet makeViewerSuffixSet(std::string_view name, const std::string& prefix) {
    FaceSuffixSet suffixSet{{}, {{name, identityArrangement}, {"face order", {}}}, true};
    constexpr std::array<std::size_t, 6> digits{1, 3, 4, 5, 0, 2};
    for (const Face face : allFaces) {
        const std::size_t digit = digits.at(getFaceIndex(face));
        suffixSet.spellings.at(getFaceIndex(face)) = {prefix + std::to_string(digit)};
        suffixSet.conventions[1].arrangement.at(digit).source = face;
    }
    return suffixSet;
}

}  // namespace

const std::vector<FaceSuffixSet>& getFaceSuffixSets() {
    static const std::vector<FaceSuffixSet> all = [] {
        const FaceConvention quake{"Quake and Cube 2", makeConventionArrangement(SideOrder::swapped, 1, 3)};
        const FaceConvention irrlicht{"Irrlicht", makeConventionArrangement(SideOrder::asNamed, 1, 3)};
        const FaceConvention ogre{"OGRE", identityArrangement};
        const std::vector<FaceConvention> directions{
            {"directions as seen from inside", identityArrangement},
            {"Unity", makeConventionArrangement(SideOrder::swapped, 0, 0)},
            {"DirectX SDK", makeConventionArrangement(SideOrder::asNamed, 0, 1)},
            quake,
            irrlicht,
        };
        // No convention defines north on the top and bottom faces, and real skies use every rotation.
        std::vector<FaceConvention> compass;
        compass.reserve(16);
        for (int combination = 0; combination < 16; ++combination) {
            compass.push_back({"compass points", makeConventionArrangement(
                                                     SideOrder::asNamed, combination % 4, combination / 4)});
        }
        const std::vector<std::string> top{"top", "up", "zenith", "upper", "above"};
        const std::vector<std::string> bottom{"bottom", "down",  "bot",   "dn",
                                              "btm",    "nadir", "lower", "below"};
        const std::vector<std::string> shortTop{"up", "tp", "top"};
        const std::vector<std::string> shortBottom{"dn", "bt", "bot", "bm", "dw", "down"};
        return std::vector<FaceSuffixSet>{
            // exrenvmap writes these names.
            {{{{"+x"}, {"-x"}, {"+y"}, {"-y"}, {"+z"}, {"-z"}}},
             {{"axis names", identityArrangement}, openExrConvention}},
            makeAxisSuffixSet(),
            {{{{"rt"}, {"lf"}, shortTop, shortBottom, {"ft"}, {"bk"}}}, {quake, irrlicht, ogre}},
            {{{{"rt"}, {"lf"}, shortTop, shortBottom, {"fr"}, {"bk"}}}, {ogre, quake, irrlicht}},
            {{{{"right"}, {"left"}, top, bottom, {"front", "forward", "fwd"}, {"back", "rear", "backward"}}},
             directions},
            {{{{"east"}, {"west"}, top, bottom, {"north"}, {"south"}}}, compass},
            {{{{"r"}, {"l"}, {"u", "t"}, {"d"}, {"f"}, {"b"}}}, directions},
            {{{{"e"}, {"w"}, {"u", "t"}, {"d", "b"}, {"n"}, {"s"}}}, compass},
            {{{{"ri"}, {"le"}, {"up", "to"}, {"do", "dn", "bo"}, {"fr"}, {"ba"}}}, directions},
            makeViewerSuffixSet("Minecraft", "panorama_"),
            makeViewerSuffixSet("Pano2VR", "_o_"),
        };
    }();
    return all;
}

const FaceSuffixSet& getNumberedSuffixSet() {
    static const FaceSuffixSet numbered{{}, {getSequenceOrders().begin(), getSequenceOrders().end()}};
    return numbered;
}

}  // namespace skylume
