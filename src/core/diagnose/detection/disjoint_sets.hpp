#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace skylume::probe {

/// Union-find with path halving.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    void mergeSets(std::size_t a, std::size_t b) {
        const std::size_t newRoot = findRoot(a);
        parents_[findRoot(b)] = newRoot;
    }

    /// The sets with at least `minSize` members, each in ascending order.
    [[nodiscard]] std::vector<std::vector<std::size_t>> collectSets(std::size_t minSize) {
        std::vector<std::size_t> sizes(parents_.size());
        for (std::size_t member = 0; member < parents_.size(); ++member) {
            ++sizes[findRoot(member)];
        }
        std::vector<std::vector<std::size_t>> result;
        std::vector<std::size_t> setNumbers(parents_.size());
        for (std::size_t member = 0; member < parents_.size(); ++member) {
            const std::size_t root = findRoot(member);
            if (sizes[root] < minSize) {
                continue;
            }
            if (setNumbers[root] == 0) {
                result.emplace_back().reserve(sizes[root]);
                setNumbers[root] = result.size();
            }
            result[setNumbers[root] - 1].push_back(member);
        }
        return result;
    }

private:
    std::size_t findRoot(std::size_t member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    std::vector<std::size_t> parents_;
};

}  // namespace skylume::probe
