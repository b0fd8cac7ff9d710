// The surface that a fragment shows.
#include "draw.glsl"
#include "material.glsl"

SURFACE_VARYINGS(in)

// An ellipsoid's minimum curvature is c / a^2 for its shortest and longest semi-axes c and a.
float computeMinCurvature() {
    float longest = max(instanceScale.x, max(instanceScale.y, instanceScale.z));
    return hasFeature(withSphere)
               ? 2.0 * min(instanceScale.x, min(instanceScale.y, instanceScale.z)) / (longest * longest)
               : 0.0;
}

// The mesh determines only coverage and depth. Position and normal come from the analytic intersection of the
// pixel's ray with the ellipsoid, which is a sphere of radius 0.5 in object space.
void intersectSphere(inout Surface surface) {
    vec2 inverseRotation = vec2(instancePosition.w, -instanceScale.w);
    vec3 origin = rotateAboutY(-instancePosition.xyz, inverseRotation) / instanceScale.xyz;
    vec3 ray = rotateAboutY(-surface.toEye, inverseRotation) / instanceScale.xyz;
    float inverseRayLengthSquared = 1.0 / dot(ray, ray);
    float tClosest = -dot(origin, ray) * inverseRayLengthSquared;
    vec3 closestPoint = origin + ray * tClosest;
    float halfChord = sqrt(max(0.25 - dot(closestPoint, closestPoint), 0.0) * inverseRayLengthSquared);
    surface.position = surface.toEye * (halfChord - tClosest);
    surface.normal = normalize(rotateAboutY((closestPoint - ray * halfChord) / instanceScale.xyz,
                                            vec2(instancePosition.w, instanceScale.w)));
}

float getFaceSign() {
    return gl_FrontFacing ? 1.0 : -1.0;
}

Surface computeSurface(vec2 pixel) {
    Surface surface;
    surface.toEye = -normalize(frame.topLeftRay + pixel.x * frame.rayStepX + pixel.y * frame.rayStepY);
    surface.position = vertexPosition;
    surface.normal = vertexNormal.xyz;
    if (hasFeature(withSphere)) {
        intersectSphere(surface);
    }
    surface.rayOrigin = surface.position;
    if (hasFeature(withModel)) {
        // Rays start on the curved surface that the vertex normals imply, or a coarse mesh would shadow its own
        // facets (Hanika 2021, "Hacking the Shadow Terminator"). The height is the mean distance to the vertices'
        // tangent planes. Its limit keeps the shadows on large triangles whose normals were smoothed across an edge.
        surface.normal = normalize(vertexNormal.xyz) * getFaceSign();
        float height = (vertexNormal.w - dot(vertexPosition, vertexNormal.xyz)) * getFaceSign();
        float depth = length(vertexPosition);
        // A point that is extrapolated beyond its triangle can lie behind the next one. Centroid interpolation would
        // avoid that, but gives shadow acne on lavapipe.
        surface.rayOrigin += surface.normal * (clamp(height, 0.0, 0.015 * depth) + frame.coverageAngle * depth);
    }
    surface.geometryNormal = surface.normal;
    return surface;
}
