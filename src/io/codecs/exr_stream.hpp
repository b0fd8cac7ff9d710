#pragma once

#include <IexBaseExc.h>
#include <ImfIO.h>

#include <algorithm>
#include <optional>

#include "io/files/byte_source.hpp"
#include "io/files/byte_stream.hpp"

namespace skylume {

/// Adapts a ByteSource to OpenEXR's input stream.
class ExrStream final : public Imf::IStream {
public:
    explicit ExrStream(ByteSource file) : Imf::IStream(""), file_(std::move(file)) {}

    bool read(char* target, int count) override {
        if (count < 0 || position_ > file_.size() ||
            static_cast<std::uint64_t>(count) > file_.size() - position_) {
            failedRead_ = {position_, static_cast<std::uint32_t>(count)};
            throw Iex::InputExc("unexpected end of file");
        }
        // Buffered, because OpenEXR reads headers a few bytes at a time.
        if (position_ < windowStart_ || position_ + count > windowStart_ + window_.size()) {
            windowStart_ = position_;
            window_ = file_.sliceFrom(position_).getPrefix(std::max(count, 1 << 14)).readBytes(scratch_);
        }
        std::copy_n(asText(window_).data() + (position_ - windowStart_), count, target);
        position_ += count;
        return position_ < file_.size();
    }
    std::uint64_t tellg() override { return position_; }
    void seekg(std::uint64_t position) override { position_ = position; }

    /// Invokes `calls`, which read this stream through OpenEXR, and converts OpenEXR exceptions to Error.
    template <typename Calls>
    void invoke(Calls calls) {
        try {
            calls();
        } catch (const Error&) {
            throw;
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            // Strip OpenEXR's prefix, which quotes the (empty) file name.
            const std::string_view cause = error.what();
            const std::size_t prefixEnd = cause.rfind("\"\". ");
            if (!failedRead_) {
                fail("corrupt or unsupported EXR: {}",
                     prefixEnd == std::string_view::npos ? cause : cause.substr(prefixEnd + 4));
            }
        }
        if (failedRead_) {
            failTruncatedRead(failedRead_->offset, failedRead_->size);
        }
    }

private:
    struct ByteRange {
        std::uint64_t offset, size;
    };

    ByteSource file_;
    Buffer scratch_;
    Bytes window_;
    std::uint64_t windowStart_ = 0;
    std::uint64_t position_ = 0;
    /// Set by a read beyond the end of the file, because OpenEXR may catch the exception.
    std::optional<ByteRange> failedRead_;
};

/// Throws if an attribute size exceeds the file size. OpenEXR would allocate that size before reading.
inline void checkExrAttributes(ByteSource remaining) {
    // The name and the type, each up to 255 characters and a terminator, then the value size.
    constexpr std::size_t maxAttributeHeaderSize = 2 * 256 + 4;
    for (Buffer scratch;;) {
        ByteReader reader(remaining.getPrefix(maxAttributeHeaderSize).readBytes(scratch));
        const auto skipName = [&reader] {
            const std::string_view text = asText(reader.getRemainingBytes());
            const std::size_t nameLength = std::min(text.find('\0'), text.size());
            reader.readBytes(nameLength + 1);
            return nameLength > 0;
        };
        if (!skipName()) {
            return;
        }
        skipName();
        const std::uint64_t length = reader.readU32();
        remaining.takePrefix(reader.getPosition() + length);
    }
}

}  // namespace skylume
