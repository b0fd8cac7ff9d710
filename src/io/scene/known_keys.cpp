#include "io/scene/known_keys.hpp"

#include "base/text.hpp"
#include "io/scene/schema.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::keys {
namespace {

struct KeyCollector : SchemaVisitor {
    std::vector<KnownKey> knownKeys;
    std::string_view section;

    void operator()(std::string_view name, const auto& /*field*/, ValueRange /*unused*/ = {}) {
        knownKeys.push_back({section, name});
    }
    template <typename Group>
    static void visitGroup(const std::optional<Group>& /*field*/, auto visitGroupKeys) {
        const Group value;
        visitGroupKeys(value);
    }
};

}  // namespace

std::vector<KnownKey> getKnownKeys() {
    KeyCollector collector;
    const SceneDescription description;
    visitSections(description.scene, description.lights,
                  [&collector]<typename Section>(std::string_view section, const Section& sectionValue) {
                      collector.knownKeys.push_back({"", section});
                      collector.section = section;
                      if constexpr (ArraySection<Section>) {
                          const typename Section::value_type item;
                          visitKeys(collector, item);
                      } else {
                          visitKeys(collector, sectionValue);
                      }
                  });
    return std::move(collector.knownKeys);
}

std::string getQualifiedName(KnownKey key) {
    return formatText("{}{}{}", key.section, key.section.empty() ? "" : ".", key.name);
}

}  // namespace skylume::keys

std::vector<std::string> skylume::getSceneKeys() {
    std::vector<std::string> names;
    for (const keys::KnownKey key : keys::getKnownKeys()) {
        if (!key.section.empty()) {
            names.push_back(keys::getQualifiedName(key));
        }
    }
    return names;
}
