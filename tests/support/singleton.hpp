#pragma once

#include <gtest/gtest.h>

#include <optional>

namespace skylume::test {

/// A lazily constructed singleton for a test program, since compiling shaders takes longer than drawing.
/// It is destroyed before main() returns, while the driver's statics are still alive.
template <typename Object>
class Singleton : public testing::Environment {
public:
    static Object& get() {
        return registered->object_ ? *registered->object_ : registered->object_.emplace();
    }
    void TearDown() override { object_.reset(); }

private:
    static inline Singleton* const registered =
        static_cast<Singleton*>(testing::AddGlobalTestEnvironment(new Singleton));
    std::optional<Object> object_;
};

}  // namespace skylume::test
