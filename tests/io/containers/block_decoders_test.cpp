#include "io/codecs/deflate.hpp"
#include "io/files/byte_stream.hpp"
#include "support/bc6h.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume {
namespace {

/// Decodes the top row of one block of DXGI format `dxgi`, each texel as 0xAABBGGRR.
std::array<std::uint32_t, 4> decodeTopRow(std::uint32_t dxgi, const ByteWriter& block) {
    return loadUnaligned<std::array<std::uint32_t, 4>>(
        test::decodeBlocks(block.getBytes(), {4, 1}, dxgi).bytes().data());
}

TEST(BlockDecoders, Bc1ToBc3FollowTheSpecification) {
    using Row = std::array<std::uint32_t, 4>;
    const ByteWriter redToBlue = ByteWriter().writeU16(0xF800).writeU16(0x001F).writeU32(0b11'10'01'00);
    const ByteWriter blackToGreen = ByteWriter().writeU16(0).writeU16(0x0400).writeU32(0b11'10'01'00);
    EXPECT_EQ(decodeTopRow(71, redToBlue), (Row{0xFF0000FF, 0xFFFF0000, 0xFF5500AA, 0xFFAA0055}));
    EXPECT_EQ(decodeTopRow(71, blackToGreen), (Row{0xFF000000, 0xFF008200, 0xFF004100, 0}));
    EXPECT_EQ(decodeTopRow(74, ByteWriter().writeU64(0xF310).writeBytes(blackToGreen.getBytes())),
              (Row{0, 0x11008200, 0x33002B00, 0xFF005700}));
    const auto decodeBc3Row = [&](int first, int second) {
        return decodeTopRow(77, ByteWriter()
                                    .writeU8(first)
                                    .writeU8(second)
                                    .writeU16(0b111'110'010'001)
                                    .writeU32(0)
                                    .writeZeros(8));
    };
    EXPECT_EQ(decodeBc3Row(70, 0), (Row{0, 60U << 24U, 20U << 24U, 10U << 24U}));
    EXPECT_EQ(decodeBc3Row(0, 50), (Row{50U << 24U, 10U << 24U, 0, 255U << 24U}));
}

TEST(BlockDecoders, RandomBc7BlocksMatchPillow) {
    std::mt19937 random(7);
    std::vector<std::byte> blocks(std::size_t{512} * 512);
    std::ranges::generate(blocks, [&] { return static_cast<std::byte>(random()); });
    for (std::size_t block = 0; block < blocks.size() / 16; ++block) {
        blocks[16 * block] = (blocks[16 * block] << 1 | std::byte{1}) << block % 8;
    }
    // The CRC-32 of Pillow 9.4's output for the same blocks, which cover all eight modes.
    EXPECT_EQ(computeCrc32(test::decodeBlocks(blocks, {512, 512}, 98).bytes()), 0x3D09849FU);
}

}  // namespace
}  // namespace skylume
