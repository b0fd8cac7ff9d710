#pragma once

#include <memory>
#include <memory_resource>
#include <utility>

#include "skylume/runtime.h"

namespace skylume::runtime {

/// All host memory of a context comes from the application's callbacks, through this resource.
class HostAllocator final : public std::pmr::memory_resource {
public:
    /// Throws unless `callbacks.allocate` and `callbacks.deallocate` are both set or both null.
    explicit HostAllocator(const SkylumeHostCallbacks& callbacks);

    [[nodiscard]] const SkylumeHostCallbacks& getCallbacks() const { return callbacks_; }

    template <typename Object, typename... Arguments>
    [[nodiscard]] Object* createObject(Arguments&&... arguments) {
        return std::pmr::polymorphic_allocator<>(this).new_object<Object>(
            std::forward<Arguments>(arguments)...);
    }

    /// `object` may be null, and may own this allocator.
    template <typename Object>
    void destroyObject(const Object* object) const {
        if (object != nullptr) {
            HostAllocator copy = *this;
            std::pmr::polymorphic_allocator<>(&copy).delete_object(const_cast<Object*>(object));
        }
    }

private:
    void* do_allocate(std::size_t byteCount, std::size_t alignment) override;
    void do_deallocate(void* address, std::size_t byteCount, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    SkylumeHostCallbacks callbacks_;
};

}  // namespace skylume::runtime
