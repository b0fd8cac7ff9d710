// Writes the seeds of the parsers `metadata`, `png_metadata` and `icc`. Usage: fuzz_metadata_seeds PARSER
// DIRECTORY
#include <fstream>

#include "support/images.hpp"
#include "support/tagged_images.hpp"

namespace skylume::test {
namespace {

using namespace std::string_literals;

std::string makeSeedPacket() {
    return makePhotoSpherePacket(R"(x:FullPanoWidthPixels="8")",
                                 "<x:PoseRollDegrees>2.5</x:PoseRollDegrees>");
}

std::vector<std::string> makeFileSeeds() {
    std::mt19937 random(1);
    const Image image = makeNoiseImage({4, 2}, PixelFormat::srgb8, random, false);
    const std::string jpeg = encodeToString(image, ImageType::jpeg);
    const std::string webp = encodeToString(image, ImageType::webp);
    return {
        makeXmpGainMapJpeg(
            jpeg, encodeToString(makeNoiseImage({3, 3}, PixelFormat::srgb8, random), ImageType::jpeg),
            R"(x:GainMapMax="4" x:BaseRenditionIsHDR="False")",
            "<x:Gamma><rdf:Seq><rdf:li>2</rdf:li></rdf:Seq></x:Gamma>"),
        makeIsoGainMapJpeg(jpeg, addJpegProfile(jpeg, makeAdobeRgbProfile()), 0, {0, 4, 0, 4, 1, 0, 0}),
        addJpegXmp(addJpegProfile(jpeg, makeAdobeRgbProfile(), 300), makeSeedPacket()),
        addJpegSegment(jpeg, 1, "Exif", '\0' + makeAdobeRgbExif(6)),
        addWebpChunk(addWebpChunk(webp, "XMP ", makeSeedPacket()), "EXIF", makeAdobeRgbExif(3)),
        addTgaExtension(encodeToString(image, ImageType::tga), 18, 4),
        encodeToString(image.converted(PixelFormat::linear8), ImageType::bmp),
        "#?RADIANCE\nPRIMARIES=.7 .3 .2 .8 .1 .04 .32 .34\nCOLORCORR=1 2 1\n\n-Y 1 +X 1\n\x80\x40\x20\x81"};
}

std::vector<std::string> makeSeeds(std::string_view parser) {
    if (parser == "icc") {
        return {makeAdobeRgbProfile(), makeGrayProfile(1.8), makeClutProfile(3, 2), makeClutProfile(4, 2),
                serializeProfile(cmsCreate_sRGBProfile())};
    }
    if (parser == "png_metadata") {
        return {"cICP\x09\x10\0\1"s, "gAMA\0\1\0\0"s, "cHRM" + std::string(32, '\1'),
                "iCCPa\0\0"s + makeZlibStream(makeGrayProfile(2)),
                "iTXtXML:com.adobe.xmp\0\0\0\0\0"s + makeSeedPacket()};
    }
    return makeFileSeeds();
}

}  // namespace
}  // namespace skylume::test

int main(int argumentCount, char** arguments) try {
    if (argumentCount != 3) {
        return 2;
    }
    for (int index = 0; const std::string& seed : skylume::test::makeSeeds(arguments[1])) {
        if (!(std::ofstream(std::filesystem::path(arguments[2]) / std::to_string(index++), std::ios::binary)
              << seed)) {
            return 1;
        }
    }
    return 0;
} catch (...) {
    return 1;
}
