// The bindings of the Vulkan and OpenGL games. They precede the Skylume shader library.
#define SCENE_CONSTANTS_BINDING binding = 0
#define SKYLUME_SKY_FIRST_BINDING 1
#define SKYLUME_LIGHTS_FIRST_BINDING 8
#define SCENE_OBJECTS_BINDING binding = 14
