// Benchmarks the runtime through its Vulkan backend; runtime/options.cpp has the usage.
#include <iomanip>

#include "runtime/measurements.hpp"
#include "timing.hpp"

namespace {

using namespace skylume;
using namespace skylume::bench;

std::string formatMetric(double value) {
    return value == std::floor(value) ? formatText("{:.0f}", value) : formatText("{:.5g}", value);
}

void printJson(const std::string& deviceName, const Metrics& metrics) {
    std::cout << "{\n  \"device\": " << std::quoted(deviceName);
    for (const Metric& metric : metrics) {
        std::cout << formatText(",\n  \"{}\": {}", metric.key, formatMetric(metric.value));
    }
    std::cout << "\n}\n";
}

void printTable(const std::string& deviceName, const Metrics& metrics) {
    printHeader({"runtime, on " + deviceName, "value"});
    for (const Metric& metric : metrics) {
        printRow({formatText("`{}`", metric.key), formatMetric(metric.value)});
    }
}

}  // namespace

int main(int argumentCount, char** arguments) try {
    const RuntimeOptions options = parseRuntimeOptions({arguments + 1, arguments + argumentCount});
    if (options.printsUsage) {
        std::cout << runtimeUsage;
        return 0;
    }
    const harness::HeadlessDevice device(/*isValidated=*/false);
    harness::FrameQueue queue(device);
    const Workload workload(options, queue);

    Metrics metrics = measureSky(workload);
    std::ranges::copy(measurePrefilter(workload), std::back_inserter(metrics));
    if (options.checksQuality) {
        std::ranges::copy(measureQuality(workload), std::back_inserter(metrics));
    }
    (options.printsJson ? printJson : printTable)(device.getProperties().deviceName, metrics);
} catch (const std::exception& error) {
    std::cerr << "bench_runtime: " << error.what() << '\n';
    return 1;
}
