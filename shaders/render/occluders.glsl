#include "frame.glsl"

#define SKYLUME_OCCLUDER_INSTANCES_BINDING binding = occluderInstancesSlot
#define SKYLUME_OCCLUDER_MESHES_BINDING binding = occluderMeshesSlot
#define SKYLUME_OCCLUDERS_HAVE_MESHES hasHighFeature(withOccluderMeshes)
#define SKYLUME_OCCLUDERS_HAVE_SPHERES hasHighFeature(withOccluderSpheres)
#include "../skylume/occluders.hlsli"
