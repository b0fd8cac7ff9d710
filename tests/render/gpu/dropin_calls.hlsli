// Calls the drop-in library; valid as both HLSL and GLSL. `numbers` is (0, 1, 2, 4), passed as a uniform so
// that the compiler cannot constant-fold the calls.
void callAllFunctions() {
    float zero = numbers.x;
    float one = numbers.y;
    float two = numbers.z;
    float four = numbers.w;
    float3 up = numbers.xyx;
    float3 slanted = float3(0.6, 0.8 * one, 0.0);
    float3 gray = 0.5 * numbers.yyy;
    float3 sh[9];
    for (int i = 0; i < 9; ++i) {
        sh[i] = numbers.yzw;
    }

    REPORT(0, skylumeSkyboxPosition(viewProjection, numbers.yzw, one));
    REPORT(1, skylumeSkyboxPositionReversedZ(viewProjection, numbers.yzw, one));
    REPORT(2, float4(skylumeSkyboxCorner(int(one)), 0.0));
    REPORT(3, float4(skylumeFaceDirection(int(two), float2(0.75, zero)), 0.0));
    REPORT(4, float4(skylumeFalloffWindowed(two, four), skylumeFalloffLinear(one, four),
                     skylumeFalloffInverseSquare(two), skylumeFalloffQuadratic(two)));
    REPORT(5, float4(skylumeFalloffGltf(two, four), skylumeSpotCone(0.75 * one, two, -one), 0.0, 0.0));
    REPORT(6, float4(skylumeHemisphere(slanted, numbers.yxx, numbers.xyx), 0.0));
    REPORT(7, float4(skylumeReflection(up, slanted), skylumeMirrorStrength(up, slanted)));
    REPORT(8, float4(skylumeFogLinear(two, one, four), skylumeFogExp(two, one), skylumeFogExp2(two, one), 0.0));
    REPORT(9, float4(skylumeGgx(up, up, up, skylumeF0(gray, one), skylumeGgxTerms(up, up, one)), skylumeSrgb(0.5 * one)));
    REPORT(10, float4(skylumeShIrradiance(sh, numbers.xxy), skylumeSpecularLevel(0.5 * one, four)));
    REPORT(11, float4(skylumeSplitSum(float2(0.75, 0.25) * one, gray, numbers.yxy, numbers.xyy), 0.0));
    REPORT(12, float4(skylumeImageLight(float2(0.75, 0.25) * one, gray, 0.5 * one, numbers.yxy, numbers.xyy), 0.0));
    REPORT(13, float4(skylumeNeutral(numbers.yzw), skylumeDither(int(one), int(zero))));
    REPORT(14, float4(skylumeAgx(numbers.yzw), skylumeDither(int(two), int(four))));
}
