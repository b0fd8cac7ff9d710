#include "io/sky/sky_metadata.hpp"

#include "base/text.hpp"
#include "core/cubemap/orientation.hpp"
#include "core/ibl/prefiltered_chain.hpp"
#include "skylume/resample.hpp"

namespace skylume {

void mirrorSkyInZ(StoredSky& sky) {
    const glm::mat3 mirror(1, 0, 0, 0, 1, 0, 0, 0, -1);
    sky.pixels = rearrangeFaces(std::get<Cubemap>(sky.pixels), makeArrangement(mirror));
    if (sky.irradiancePolynomial) {
        sky.irradiancePolynomial = transformPolynomial(*sky.irradiancePolynomial, mirror);
    }
}

void applySkyMetadata(StoredSky& sky, const SkyMetadata& metadata, std::string_view name,
                      const Observer& observer) {
    const SkyMark& mark = metadata.mark;
    if (const auto* cube = std::get_if<Cubemap>(&sky.pixels)) {
        sky.irradiancePolynomial = metadata.irradiancePolynomial;
        // Filament reads the mip levels of a file with the key as a roughness chain.
        sky.isPrefiltered = mark.isPrefiltered || (sky.irradiancePolynomial && cube->levels() > 1);
        if (mark.isMirroredInZ) {
            mirrorSkyInZ(sky);
            observer.note(formatText("{}: reverted the mirroring in Z of its --target", name));
        }
    } else if (mark.yaw != 0) {
        sky.pixels = toPanorama(std::get<Image>(sky.pixels), {.yaw = -mark.yaw});
        observer.note(formatText("{}: reverted the rotation by {} degrees of its --target", name, mark.yaw));
    }
}

}  // namespace skylume
