#pragma once

#include <lcms2.h>

#include <array>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "core/color/icc_profile.hpp"
#include "io/codecs/deflate.hpp"
#include "io/files/byte_stream.hpp"
#include "skylume/image_io.hpp"

// Adds metadata to encoded images, for tests, fuzzer seeds and benchmarks. Link skylume::lcms2.
namespace skylume::test {

inline std::string toString(const ByteWriter& writer) {
    return std::string(asText(writer.getBytes()));
}

inline std::string encodeToString(const Image& image, ImageType type, int jpegQuality = 100) {
    return std::string(asText(encodeImage(image, type, {}, {jpegQuality})));
}

inline std::string makeZlibStream(std::string_view original) {
    Buffer stream(2 * original.size() + 64);
    return std::string(asText(zlibCompress(asBytes(original), stream.getBytes())));
}

inline std::string makePngChunk(const std::string& typeAndData) {
    return toString(ByteWriter(std::endian::big)
                        .writeU32(typeAndData.size() - 4)
                        .writeText(typeAndData)
                        .writeU32(computeCrc32(asBytes(typeAndData))));
}

inline std::string makePngIccChunk(const std::string& profile) {
    return makePngChunk(std::string("iCCPname\0\0", 10) + makeZlibStream(profile));
}

inline std::string addPngChunks(std::string file, const std::string& chunks) {
    constexpr std::size_t headerEnd = 33;
    return file.insert(headerEnd, chunks);
}

/// Inserts an APPn segment before all others. `identifier` gets a null terminator.
inline std::string addJpegSegment(std::string file, int appIndex, std::string_view identifier,
                                  std::string_view data) {
    ByteWriter segment(std::endian::big);
    segment.writeU16(0xFFE0 + appIndex).writeU16(3 + identifier.size() + data.size());
    return file.insert(2, toString(segment.writeText(identifier).writeU8(0).writeText(data)));
}

/// The segments end up in reverse order.
inline std::string addJpegProfile(std::string file, std::string_view profile,
                                  std::size_t segmentSize = 60000) {
    const std::size_t count = (profile.size() + segmentSize - 1) / segmentSize;
    for (std::size_t index = 0; index < count; ++index) {
        ByteWriter part;
        part.writeU8(index + 1).writeU8(count).writeText(profile.substr(index * segmentSize, segmentSize));
        file = addJpegSegment(std::move(file), 2, "ICC_PROFILE", toString(part));
    }
    return file;
}

inline std::string addJpegXmp(std::string file, std::string_view packet) {
    return addJpegSegment(std::move(file), 1, "http://ns.adobe.com/xap/1.0/", packet);
}

inline std::string addWebpChunk(const std::string& file, std::string_view type, std::string_view data) {
    ByteWriter chunks;
    chunks.writeText(std::string_view(file).substr(8))
        .writeText(type)
        .writeU32(data.size())
        .writeText(data)
        .padToAlignment(2);
    return toString(ByteWriter().writeText("RIFF").writeU32(chunks.size()).writeBytes(chunks.getBytes()));
}

/// Adds an extension area with a gamma of `gammaTenths` / 10, and the footer.
inline std::string addTgaExtension(const std::string& file, int gammaTenths, int alphaType) {
    ByteWriter area;
    area.writeU16(495).writeZeros(476).writeU16(gammaTenths).writeU16(10).writeZeros(12).writeU8(alphaType);
    return file + toString(area.writeU32(file.size()).writeU32(0).writeText("TRUEVISION-XFILE.").writeU8(0));
}

/// Declares the prefix `x` for `namespaceUri`.
inline std::string makeXmpPacket(std::string_view namespaceUri, std::string_view attributes,
                                 std::string_view elements = "") {
    return formatText(
        R"(<?xpacket begin=""?><m:xmpmeta xmlns:m="adobe:ns:meta/"><rdf:RDF )"
        R"(xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:x="{}" {}>{})"
        R"(</rdf:Description></rdf:RDF></m:xmpmeta> <?xpacket end="w"?>)",
        namespaceUri, attributes, elements);
}

inline std::string makePhotoSpherePacket(std::string_view attributes, std::string_view elements = "") {
    return makeXmpPacket("http://ns.google.com/photos/1.0/panorama/", attributes, elements);
}

/// Joins two JPEG files, with the `hdrgm` properties of the map.
inline std::string makeXmpGainMapJpeg(const std::string& base, const std::string& map,
                                      std::string_view attributes, std::string_view elements = "") {
    constexpr std::string_view uri = "http://ns.adobe.com/hdr-gain-map/1.0/";
    return addJpegXmp(base, makeXmpPacket(uri, R"(x:Version="1.0")")) +
           addJpegXmp(map, makeXmpPacket(uri, attributes, elements));
}

/// `values` are the two headrooms, then minimum, maximum, gamma and both offsets for each channel.
inline std::string makeIsoGainMapJpeg(const std::string& base, const std::string& map, int flags,
                                      const std::vector<double>& values) {
    constexpr std::string_view identifier = "urn:iso:std:iso:ts:21496:-1";
    ByteWriter metadata(std::endian::big);
    const std::string version = toString(metadata.writeU32(0));
    metadata.writeU8(flags);
    for (const double value : values) {
        metadata.writeU32(static_cast<std::uint32_t>(static_cast<std::int32_t>(value * 1024))).writeU32(1024);
    }
    return addJpegSegment(base, 2, identifier, version) +
           addJpegSegment(map, 2, identifier, toString(metadata));
}

/// A TIFF block that marks Adobe RGB as DCF does, with an orientation.
inline std::string makeAdobeRgbExif(int orientation) {
    ByteWriter exif;
    const auto writeEntry = [&](int tag, int type, int count, int value) {
        exif.writeU16(tag).writeU16(type).writeU32(count).writeU32(value);
    };
    exif.writeText("II*").writeU8(0).writeU32(8).writeU16(2);
    writeEntry(0x0112, 3, 1, orientation);
    writeEntry(0x8769, 4, 1, 38);
    exif.writeU32(0).writeU16(2);
    writeEntry(0xA001, 3, 1, 0xFFFF);
    writeEntry(0xA005, 4, 1, 68);
    exif.writeU32(0).writeU16(1);
    writeEntry(0x0001, 2, 4, 'R' | '0' << 8 | '3' << 16);
    return toString(exif.writeU32(0));
}

/// Closes `profile`.
inline std::string serializeProfile(cmsHPROFILE profile) {
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, nullptr, &size);
    std::string bytes(size, '\0');
    cmsSaveProfileToMem(profile, bytes.data(), &size);
    cmsCloseProfile(profile);
    return bytes;
}

inline std::string makeAdobeRgbProfile() {
    return makeIccProfile(standard_primaries::adobeRgb, 563.0 / 256);
}

inline std::string makeGrayProfile(double gamma) {
    cmsToneCurve* curve = cmsBuildGamma(nullptr, gamma);
    cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), curve);
    cmsFreeToneCurve(curve);
    return serializeProfile(profile);
}

/// Adobe RGB as a table to Lab. With 4 channels, the inputs are inks for which R = (1 - C) (1 - K).
inline std::string makeClutProfile(cmsUInt32Number channelCount, cmsUInt32Number gridSize) {
    const std::string source = makeAdobeRgbProfile();
    cmsHPROFILE rgb = cmsOpenProfileFromMem(source.data(), static_cast<cmsUInt32Number>(source.size()));
    cmsHPROFILE lab = cmsCreateLab4Profile(nullptr);
    struct Sampler {
        cmsHTRANSFORM toLab;
        bool isCmyk;
    } sampler{cmsCreateTransform(rgb, TYPE_RGB_16, lab, TYPE_Lab_16, INTENT_RELATIVE_COLORIMETRIC,
                                 cmsFLAGS_NOOPTIMIZE),
              channelCount == 4};
    const auto sampleNode = [](const cmsUInt16Number* input, cmsUInt16Number* output, void* data) {
        const auto [toLab, isCmyk] = *static_cast<Sampler*>(data);
        std::array<cmsUInt16Number, 3> color{};
        for (std::size_t channel = 0; channel < 3; ++channel) {
            color.at(channel) = static_cast<cmsUInt16Number>(
                isCmyk ? (65535U - input[channel]) * (65535U - input[3]) / 65535 : input[channel]);
        }
        cmsDoTransform(toLab, color.data(), output, 1);
        return 1;
    };
    cmsStage* table = cmsStageAllocCLut16bit(nullptr, gridSize, channelCount, 3, nullptr);
    cmsStageSampleCLut16bit(table, sampleNode, &sampler, 0);
    cmsPipeline* pipeline = cmsPipelineAlloc(nullptr, channelCount, 3);
    for (cmsStage* stage : {cmsStageAllocToneCurves(nullptr, channelCount, nullptr), table,
                            cmsStageAllocToneCurves(nullptr, 3, nullptr)}) {
        cmsPipelineInsertStage(pipeline, cmsAT_END, stage);
    }
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
    cmsSetProfileVersion(profile, 4.3);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, sampler.isCmyk ? cmsSigCmykData : cmsSigRgbData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsWriteTag(profile, cmsSigAToB0Tag, pipeline);
    cmsPipelineFree(pipeline);
    cmsDeleteTransform(sampler.toLab);
    cmsCloseProfile(lab);
    cmsCloseProfile(rgb);
    return serializeProfile(profile);
}

}  // namespace skylume::test
