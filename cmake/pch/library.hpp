// The precompiled header of the unoptimized builds and of clang-tidy. It holds no header of the project.
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <format>
#include <functional>
#include <glm/glm.hpp>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numbers>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// Instantiates the class templates that most translation units need. Each std::span takes about 50 ms.
namespace skylume_precompiled {
template <typename... Elements>
constexpr std::size_t containerSize =
    (... + (sizeof(std::span<Elements>) + sizeof(std::span<const Elements>) + sizeof(std::vector<Elements>) +
            sizeof(std::optional<Elements>)));
static_assert(containerSize<std::byte, std::uint8_t, std::uint32_t, float, glm::vec3, std::string,
                            std::string_view, std::filesystem::path> > 0);
}  // namespace skylume_precompiled
