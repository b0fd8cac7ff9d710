// The entry points, and all lighting.

Vertex generateVertex(int index) {
    Vertex result;
    result.clipPosition = float4(0.0, 0.0, 0.0, 0.0);
    result.position = float3(0.0, 0.0, 0.0);
    result.normal = float3(0.0, 0.0, 1.0);
    result.mesh = 0.0;
    int townVertexCount = int(scene.town.x) * OBJECT_VERTEX_COUNT;
    if (index < townVertexCount) {
        generateObjectVertex(index, result);
    } else {
        generateLandscapeVertex(index - townVertexCount, result);
    }
    // Reversed depth with no far plane.
    float3 offset = result.position - scene.cameraPosition.xyz;
    result.clipPosition = float4(dot(offset, scene.cameraRight.xyz) / scene.cameraRight.w,
                                 dot(offset, scene.cameraUp.xyz) / scene.cameraUp.w, scene.cameraForward.w,
                                 dot(offset, scene.cameraForward.xyz));
    return result;
}

// The sum of the point and spot lights that reach `surface`.
float3 shadeLights(Surface surface, float3 toEye, float3 f0, float3 ggxTerms) {
    float3 color = float3(0.0, 0.0, 0.0);
    SKYLUME_FOR_EACH_LIGHT(surface.position, light) {
        SkylumeLightSample incident = skylumeSampleLight(light, surface.position);
        float3 irradiance = incident.color * saturate(dot(surface.normal, incident.direction));
        if (dot(irradiance, irradiance) > 0.0) {
            color += irradiance * skylumeComputeLightVisibility(light, surface.position, surface.normal) *
                     (surface.albedo + skylumeGgx(surface.normal, toEye, incident.direction, f0, ggxTerms));
        }
    }
    return color;
}

// The color of `surface` without its reflection of the environment.
float3 shadeSurface(Surface surface, float3 toEye) {
    float3 position = surface.position;
    float3 toLight = skylumeSky.lightDirection;
    float3 keyLight = skylumeSky.lightColor * skylumeSampleCloudShadow(position) *
                      saturate(dot(surface.normal, toLight)) *
                      smoothstep(-0.02, 0.02, marchTerrain(position, toLight, 250.0, 1.5).x);
    if (dot(keyLight, keyLight) > 0.0) {
        float3 origin = position + 0.01 * surface.normal;
        keyLight *= skylumeTraceOccluders(origin, surface.normal, 1000.0 * toLight, true) < 1.0 ? 0.0 : 1.0;
    }
    float3 f0 = skylumeF0(surface.albedo, 0.0);
    float3 ggxTerms = skylumeGgxTerms(surface.normal, toEye, surface.roughness);
    // The water's reflection of the sky contains the sun and the moon.
    float3 highlight =
        skylumeGgx(surface.normal, toEye, toLight, f0, ggxTerms) * step(0.25, surface.roughness);
    return surface.emission + keyLight * (surface.albedo + highlight) +
           surface.albedo * surface.occlusion * skylumeSampleIrradiance(surface.normal) +
           shadeLights(surface, toEye, f0, ggxTerms);
}

// Finds what the water at `origin` reflects. Returns its coverage of the sky.
float traceReflection(float3 origin, float3 direction, float footprint, out Surface surface) {
    float2 hit = marchTerrain(origin, direction, 50.0, 1.25);
    float3 position = origin + hit.y * direction;
    surface =
        makeMatteSurface(position, float3(-0.3 * direction.xy, 1.0),
                         computeTerrainAlbedo(position + float3(0.0, 0.0, 0.5), 1.0, 0.02 * hit.y + 0.2));
    float fraction = skylumeTraceOccluders(origin, float3(0.0, 0.0, 1.0), 400.0 * direction, false);
    if (fraction < 1.0) {
        // A ray returns only a distance. Most walls face away from the town's center.
        position = origin + 400.0 * fraction * direction;
        surface = makeMatteSurface(position, float3(position.xy, 5.0), float3(0.2, 0.18, 0.15));
        int object = findLotObject(position);
        if (object >= 0) {
            applyObjectMaterial(object, 3.0 * footprint, surface);
        }
        surface.position -= 0.05 * direction;
    }
    return fraction < 1.0 ? 1.0 : 1.0 - smoothstep(-0.004, 0.004, hit.x);
}

// `sky` is the unfiltered sky in the direction `reflected`.
float3 shadeWithReflection(Surface surface, bool isWater, float3 toEye, float3 reflected, float3 sky,
                           float footprint) {
    float fresnel =
        lerp(0.04, max(1.0 - surface.roughness, 0.04), pow(1.0 - saturate(dot(surface.normal, toEye)), 5.0));
    float3 environment = surface.occlusion * skylumeSampleRadiance(reflected, surface.roughness);
    float3 color = float3(0.0, 0.0, 0.0);
    float weight = 1.0;
    // A loop, so that the compiler inlines shadeSurface once.
    SKYLUME_LOOP for (int bounce = 0; bounce < 2 && weight > 0.0; ++bounce) {
        color += weight * shadeSurface(surface, toEye);
        weight = 0.0;
        if (isWater && bounce == 0) {
            fresnel = lerp(fresnel, 1.0, 0.35);  // Brighter than real water.
            float coverage = traceReflection(surface.position, reflected, footprint, surface);
            environment = sky * (1.0 - coverage);
            weight = fresnel * coverage;
            toEye = -reflected;
        }
    }
    return color + fresnel * environment;
}

// Returns the sRGB-encoded color. `pixel` is the position in the render target, from its top left corner.
float4 shadePixel(float2 pixel, float3 position, float3 normal, float interpolatedMesh) {
    int mesh = int(round(interpolatedMesh));
    float range = length(position - scene.cameraPosition.xyz);
    float3 direction = (position - scene.cameraPosition.xyz) / range;
    float footprint = range * skylumeSky.pixelAngle;
    Surface surface = makeMatteSurface(position, normal, float3(0.0, 0.0, 0.0));
    if (mesh >= 0) {
        applyObjectMaterial(mesh, footprint, surface);
    } else {
        applyLandscapeMaterial(mesh, footprint, surface);
    }

    // One lookup serves both the background and the water, in which a pixel spans a larger angle.
    bool isWater = mesh == MESH_WATER;
    float3 reflected = reflect(direction, surface.normal);
    reflected.z = isWater ? abs(reflected.z) : reflected.z;
    float3 color = skylumeSampleSkyFiltered(isWater ? reflected : direction,
                                            (isWater ? 2.0 : 1.0) * skylumeSky.pixelAngle);
    if (mesh != MESH_SKY) {
        float3 surfaceColor = shadeWithReflection(surface, isWater, -direction, reflected, color, footprint);
        // Seen from above, the terrain's rim fades into the runtime's backdrop.
        float fade = isWater ? 0.0 : smoothstep(0.4, 0.66, length(position.xy) / TERRAIN_RADIUS);
        fade *= saturate(-20.0 * direction.z);
        color = lerp(skylumeApplyAerialPerspective(surfaceColor, position), color, fade);
    }

    // The colors are already exposed. This correction deepens the noon and lifts the foreground at night.
    color = skylumeFilmic(color * lerp(1.25, 0.72, smoothstep(-0.1, 0.5, skylumeSky.sunDirection.z)));
    float dither = (hashCell(int(pixel.x), int(pixel.y)) - 0.5) / 255.0;
    return float4(float3(skylumeSrgb(color.r), skylumeSrgb(color.g), skylumeSrgb(color.b)) + dither, 1.0);
}
