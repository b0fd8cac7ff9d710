#include "base/text.hpp"
#include "lab/html_report.hpp"
#include "skylume/enum_names.hpp"
#include "verify/shading_formulas.hpp"

namespace skylume::lab {
namespace {

constexpr double maxPlotDistance = 20;
constexpr double maxPlotFalloff = 2;

double mapDistanceToX(double distance) {
    return 64 + distance / maxPlotDistance * 916;
}
double mapFalloffToY(double falloff) {
    return 350 - falloff / maxPlotFalloff * 330;
}

std::string formatAxes() {
    std::string svg;
    for (int tick = 0; tick <= 4; ++tick) {
        const double falloff = maxPlotFalloff * tick / 4;
        svg += formatText(
            R"(<path class="grid" d="M{0} {2}H{1}"/><text x="{3}" y="{4}" text-anchor="end">{5}</text>)",
            mapDistanceToX(0), mapDistanceToX(maxPlotDistance), mapFalloffToY(falloff),
            mapDistanceToX(0) - 10, mapFalloffToY(falloff) + 4, falloff);
    }
    for (int metres = 0; metres <= maxPlotDistance; metres += 2) {
        svg += formatText(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", mapDistanceToX(metres),
                          mapFalloffToY(0) + 22, metres);
    }
    return svg +
           formatText(
               R"svg(<text x="{}" y="396" text-anchor="middle">distance from the light, m</text>)svg"
               R"svg(<text transform="translate(16 {}) rotate(-90)" text-anchor="middle">falloff</text>)svg",
               mapDistanceToX(maxPlotDistance / 2), mapFalloffToY(maxPlotFalloff / 2));
}

std::string formatSeries(const FalloffCurve& curve, std::size_t index) {
    std::string svg = formatText(R"(<g class="series{}"><polyline points=")", index % 4);
    for (int tick = 0; tick <= 360; ++tick) {
        const double distance = maxPlotDistance * tick / 360;
        if (const double falloff = oracle::evaluateFalloff(curve.light, distance);
            falloff <= maxPlotFalloff) {
            svg += formatText("{:.1f},{:.1f} ", mapDistanceToX(distance), mapFalloffToY(falloff));
        }
    }
    svg += R"("/>)";
    for (const FalloffSample& sample : curve.samples) {
        svg += formatText(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"><title>{:.2f} m: {:.3f}</title></circle>)",
                          mapDistanceToX(sample.distance), mapFalloffToY(sample.falloff), sample.distance,
                          sample.falloff);
    }
    const std::size_t legendY = 42 + 24 * index;
    return svg + formatText(R"(<polyline points="770,{0} 802,{0}"/><circle cx="786" cy="{0}" r="3"/>)"
                            R"(<text x="812" y="{1}">{2}, I = {3}</text></g>)",
                            legendY, legendY + 4, getEnumName(curve.light.falloff),
                            formatNumber(curve.light.intensity));
}

}  // namespace

std::string generateFalloffPlot(std::span<const FalloffCurve> curves) {
    std::string svg =
        R"(<svg viewBox="0 0 1000 404" role="img" aria-label="Falloff against distance">)" + formatAxes();
    for (std::size_t index = 0; index < curves.size(); ++index) {
        svg += formatSeries(curves[index], index);
    }
    return svg + "</svg>";
}

}  // namespace skylume::lab
