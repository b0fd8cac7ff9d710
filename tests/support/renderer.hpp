#pragma once

#include "skylume/renderer.hpp"
#include "support/singleton.hpp"

namespace skylume::test {

inline Renderer& getSharedRenderer() {
    return Singleton<Renderer>::get();
}

}  // namespace skylume::test
