#include "runtime/host_allocator.hpp"

#include "runtime/failure.hpp"

namespace skylume::runtime {

HostAllocator::HostAllocator(const SkylumeHostCallbacks& callbacks) : callbacks_(callbacks) {
    if ((callbacks.allocate == nullptr) != (callbacks.deallocate == nullptr)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "host.allocate and host.deallocate must be set together");
    }
}

void* HostAllocator::do_allocate(std::size_t byteCount, std::size_t alignment) {
    if (callbacks_.allocate == nullptr) {
        return std::pmr::new_delete_resource()->allocate(byteCount, alignment);
    }
    void* const address = callbacks_.allocate(callbacks_.userData, byteCount, alignment);
    if (address == nullptr) {
        throwFailure(SKYLUME_ERROR_OUT_OF_MEMORY, "host.allocate returned null for {} bytes", byteCount);
    }
    return address;
}

void HostAllocator::do_deallocate(void* address, std::size_t byteCount, std::size_t alignment) {
    if (callbacks_.deallocate == nullptr) {
        std::pmr::new_delete_resource()->deallocate(address, byteCount, alignment);
    } else {
        callbacks_.deallocate(callbacks_.userData, address);
    }
}

}  // namespace skylume::runtime
