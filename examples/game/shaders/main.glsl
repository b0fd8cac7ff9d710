// The entry points of the Vulkan and OpenGL games.
#ifdef VERTEX_SHADER

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) flat out float mesh;

void main() {
#ifdef VULKAN
    Vertex vertex = generateVertex(gl_VertexIndex);
#else
    Vertex vertex = generateVertex(gl_VertexID);
#endif
    gl_Position = vertex.clipPosition;
    position = vertex.position;
    normal = vertex.normal;
    mesh = vertex.mesh;
}

#else

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) flat in float mesh;
layout(location = 0) out vec4 color;

void main() {
    color = shadePixel(gl_FragCoord.xy, position, normal, mesh);
}

#endif
