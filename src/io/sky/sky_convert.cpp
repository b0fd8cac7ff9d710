#include "base/memory.hpp"
#include "base/rotation.hpp"
#include "core/image/face_size.hpp"
#include "io/files/output_transaction.hpp"
#include "io/sky/save_options.hpp"
#include "io/sky/sky_stream.hpp"

// Entry points that know the output size before reading, and can therefore stream the input.
namespace skylume {

Cubemap loadSky(const std::filesystem::path& path, const SkyLoadOptions& options,
                const Observer& observer) try {
    if (options.size) {
        checkFaceSize(*options.size);
    }
    if (std::optional<StoredSky> sky = streamSky(path, {options}, observer)) {
        return std::get<Cubemap>(std::move(sky->pixels));
    }
    return toCubemap(readSky(path, options.read, observer), options, observer);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to load the sky");
}

SavedSky convertSky(const std::filesystem::path& input, const std::filesystem::path& output,
                    const SkyConvertOptions& options, const Observer& observer) try {
    SkySaveOptions save = options.save;
    checkSaveOptions(output, save);
    const SkyLayout layout = selectOutputLayout(output, save, SkyLayout::equirect);
    if (layout != SkyLayout::faces) {
        checkOutput(output, {&input, 1});
    }
    const bool isPanoramaOutput = layout == SkyLayout::equirect;
    if (std::optional<StoredSky> sky = streamSky(
            input,
            {withRotation(SkyLoadOptions{.size = save.size, .read = options.read}, getRotation(save)),
             isPanoramaOutput},
            observer)) {
        save.size.reset();
        save = withRotation(save, {});
        return saveSky(output, std::move(*sky), save, observer);
    }
    return saveSky(output, readSky(input, options.read, observer), save, observer);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to convert the sky");
}

}  // namespace skylume
