#include "render/gpu/d3d11/gpu_timer.hpp"

#include <utility>

namespace skylume::gpu::d3d11 {
namespace {

ComPtr<ID3D11Query> createQuery(const Context& context, D3D11_QUERY queryType) {
    const D3D11_QUERY_DESC desc{.Query = queryType};
    ComPtr<ID3D11Query> query;
    checkResult(context.device->CreateQuery(&desc, &query), "create a query");
    return query;
}

/// Spins, because feature level 11_0 has no blocking wait and a Windows sleep may last 15 ms.
template <typename QueryData>
QueryData waitForQuery(const Context& context, ID3D11Query* query) {
    QueryData queryData{};
    HRESULT result = S_FALSE;
    while ((result = context.immediateContext->GetData(query, &queryData, sizeof(queryData), 0)) == S_FALSE) {
        // A lost device may never complete the query.
        checkResult(context.device->GetDeviceRemovedReason(), "execute commands");
        SwitchToThread();
    }
    checkResult(result, "execute commands");
    return queryData;
}

}  // namespace

GpuTimer::GpuTimer(const Context& context)
    : context_(context),
      disjointQuery_(createQuery(context, D3D11_QUERY_TIMESTAMP_DISJOINT)),
      startQuery_(createQuery(context, D3D11_QUERY_TIMESTAMP)),
      endQuery_(createQuery(context, D3D11_QUERY_TIMESTAMP)) {}

void GpuTimer::startTiming() {
    if (!std::exchange(running_, true)) {
        context_.immediateContext->Begin(disjointQuery_.Get());
        context_.immediateContext->End(startQuery_.Get());
    }
}

double GpuTimer::stopTiming() {
    if (!std::exchange(running_, false)) {
        return 0;
    }
    context_.immediateContext->End(endQuery_.Get());
    context_.immediateContext->End(disjointQuery_.Get());
    const auto disjoint = waitForQuery<D3D11_QUERY_DATA_TIMESTAMP_DISJOINT>(context_, disjointQuery_.Get());
    const UINT64 ticks =
        waitForQuery<UINT64>(context_, endQuery_.Get()) - waitForQuery<UINT64>(context_, startQuery_.Get());
    // The timestamps are invalid if the GPU's clock frequency changed between them.
    return disjoint.Disjoint != 0
               ? 0
               : 1000 * static_cast<double>(ticks) / static_cast<double>(disjoint.Frequency);
}

}  // namespace skylume::gpu::d3d11
