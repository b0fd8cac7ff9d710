#include "lab/html_report.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "lab/report_style.hpp"
#include "skylume/image_io.hpp"

namespace skylume::lab {
namespace {

std::string escapeHtml(std::string_view text) {
    std::string html;
    for (const char c : text) {
        html += std::string_view("&<>\"").contains(c) ? formatText("&#{};", int{c}) : std::string(1, c);
    }
    return html;
}

std::string encodeBase64(Bytes bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t offset = 0; offset < bytes.size(); offset += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - offset);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < count; ++i) {
            group |= std::to_integer<std::uint32_t>(bytes[offset + i]) << (16 - 8 * i);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= count ? digits[(group >> (18 - 6 * i)) & 63U] : '=';
        }
    }
    return text;
}

std::string_view getStatusClass(bool ok) {
    return ok ? "passed" : "failed";
}
std::string_view getStatusSymbol(bool ok) {
    return ok ? "✓" : "✗";
}

std::string formatImages(std::span<const LabPicture> images) {
    std::string html = formatText(R"(<div class="images" style="--columns: {}">)", images.size());
    for (const auto& [caption, image] : images) {
        html += formatText(
            R"(<figure><img tabindex="0" alt="{0}" width="{1}" height="{2}" src="data:image/jpeg;base64,{3}">)"
            "<figcaption>{0}</figcaption></figure>\n",
            escapeHtml(caption), image.width(), image.height(),
            encodeBase64(encodeImage(image, ImageType::jpeg, {}, {.jpegQuality = 90})));
    }
    return html + "</div>\n";
}

std::string formatFigureTable(std::span<const Figure> figures) {
    std::string html = "<table><tr><th>Figure<th>Measured<th>Published<th>Must hold\n";
    for (const Figure& figure : figures) {
        const std::string requirement = figure.requirement();
        html +=
            formatText("<tr><td>{}<td>{}<td>{}<td>{} <span class=\"{}\">{}</span>\n", escapeHtml(figure.name),
                       escapeHtml(figure.text()), escapeHtml(figure.published), escapeHtml(requirement),
                       getStatusClass(figure.ok()), requirement.empty() ? "" : getStatusSymbol(figure.ok()));
    }
    return html + "</table>";
}

std::string formatSection(const ExperimentResult& result) {
    const Experiment& experiment = result.experiment;
    std::string html = formatText(
        R"(<section id="{0}"><div class="name">{0}<span class="{1}">{2} {1}</span></div><h2>{3}</h2>)",
        escapeHtml(experiment.name), getStatusClass(result.ok()), getStatusSymbol(result.ok()),
        escapeHtml(experiment.symptom));
    html += formatImages(result.pictures);
    if (!result.curves.empty()) {
        html += formatText(
            "<figure>{}<figcaption>Lines are the formulas. Dots are 8-bit floor pixels, divided by albedo "
            "and N·L.</figcaption></figure>",
            generateFalloffPlot(result.curves));
    }
    return html +
           formatText(
               R"(<div class="findings"><div><h3>Cause</h3><p>{}</p><h3>Fix</h3><p>{}</p></div><div class="figures">{}</div></div></section>)"
               "\n",
               escapeHtml(experiment.cause), escapeHtml(experiment.fix), formatFigureTable(result.figures));
}

std::string formatHeader(std::span<const ExperimentResult> results, const DeviceInfo& device) {
    std::string links;
    for (const ExperimentResult& result : results) {
        links += formatText(R"(<a href="#{0}" class="{1}">{2} {0}</a>)", escapeHtml(result.experiment.name),
                            getStatusClass(result.ok()), getStatusSymbol(result.ok()));
    }
    return formatText(
        "<header><div><h1>Skylume lab</h1><p>Mistakes in a skybox or its lighting give no error, only a "
        "wrong image. Each experiment makes one on purpose and measures it from the pixels.</p>"
        "<p><b>{} of {} passed</b> on {}, through {}.</p><nav>{}</nav></div></header>\n",
        std::ranges::count_if(results, &ExperimentResult::ok), results.size(), escapeHtml(device.name),
        device.backend == Backend::vulkan ? "Vulkan" : "Direct3D 11", links);
}

}  // namespace

std::string generateHtmlReport(std::span<const ExperimentResult> results, const DeviceInfo& device) {
    std::vector<std::string> sections(results.size());
    parallelFor(results.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        sections[index] = formatSection(results[index]);
    });
    return formatText(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
        R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
        "<title>Skylume lab</title><style>{}</style>\n{}<main>\n{}"
        "<footer>Published figures come from three Direct3D 11 write-ups, which give neither cameras nor "
        "colours; only the last column decides. As there, images of one light hold linear values, and so "
        "look dark.</footer></main></html>\n",
        reportStyleSheet, formatHeader(results, device), joinStrings(sections, ""));
}

}  // namespace skylume::lab
