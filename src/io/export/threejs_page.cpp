#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "io/export/text_export.hpp"
#include "skylume/engine.hpp"

namespace skylume {
namespace {

constexpr std::string_view pageBeforeCommands = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sky</title>
<style>
body { margin: 0; background: #14171c; color: #dde; }
canvas { position: fixed; inset: 0; }
pre { margin: 2em; font-size: 16px; line-height: 1.5; white-space: pre-wrap; }
</style>
<pre id="status">Loading...</pre>
<pre id="advice" hidden>This page needs three.js beside it, and a web server. Run these in its directory,
and open http://127.0.0.1:8000/sky.html

)";

constexpr std::string_view pageBeforeCode = R"(</pre>
<script>
addEventListener('error', event => {
    document.getElementById('status').textContent = event.message ?? 'three.js did not load.';
    document.getElementById('advice').hidden = false;
}, true);
</script>
<script type="importmap">
{"imports": {
    "three": "./node_modules/three/build/three.module.js",
    "three/addons/": "./node_modules/three/examples/jsm/"
}}
</script>
<script type="module">
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const renderer = new THREE.WebGLRenderer({antialias: true});
renderer.shadowMap.enabled = true;
const scene = new THREE.Scene();
)";

constexpr std::string_view pageAfterCode = R"(
// Put your own objects here.
function add(geometry, material, x, y) {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial(material));
    mesh.position.set(x, y, 0);
    mesh.castShadow = mesh.receiveShadow = true;
    scene.add(mesh);
}
const sphere = new THREE.SphereGeometry(0.5, 96, 48);
add(sphere, {color: '#d8d8d8', roughness: 1}, -1.2, -1);
add(sphere, {color: '#ffffff', roughness: 0, metalness: 1}, 0, -1);
add(sphere, {color: '#c8402c', roughness: 0.25}, 1.2, -1);
add(new THREE.CylinderGeometry(2.1, 2.1, 0.1, 128), {color: '#9a9690', roughness: 0.7}, 0, -1.55);

// A sun that was extracted is a light, and so can cast shadows. A small sphere stands for its disc.
for (const light of scene.getObjectsByProperty('isDirectionalLight', true)) {
    const disc = new THREE.Mesh(sphere, new THREE.MeshBasicMaterial({color: light.color.clone().multiplyScalar(50)}));
    disc.position.copy(light.position).multiplyScalar(1000);
    disc.scale.setScalar(10);
    scene.add(disc);
    light.position.multiplyScalar(10);
    light.castShadow = true;
    light.shadow.mapSize.set(2048, 2048);
    light.shadow.normalBias = 0.02;
}

const camera = new THREE.PerspectiveCamera(55);
camera.position.set(0, 0, 6);
const controls = new OrbitControls(camera, renderer.domElement);
const draw = () => renderer.render(scene, camera);
function resize() {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    draw();
}
controls.addEventListener('change', draw);
addEventListener('resize', resize);
document.body.append(renderer.domElement);
resize();
</script>
</html>
)";

std::string formatToneMapping(const DisplayOptions& display) {
    constexpr std::array<std::string_view, 4> names{"Linear", "ACESFilmic", "Neutral", "AgX"};
    const ToneMap toneMap = display.toneMap.value_or(ToneMap::filmic);
    // At this exposure, three.js's fit of ACES is close to skylumeFilmic.
    const float exposure = std::exp2(display.exposure) * (toneMap == ToneMap::filmic ? 0.7F : 1);
    return formatText("renderer.toneMapping = THREE.{}ToneMapping;\nrenderer.toneMappingExposure = {};\n\n",
                      names.at(std::to_underlying(toneMap)), formatNumber(exposure));
}

}  // namespace

std::string generateThreeJsPage(std::string_view loaderCode, const DisplayOptions& display) {
    return formatText("{}{}{}{}{}{}", pageBeforeCommands, threePageCommands, pageBeforeCode,
                      formatToneMapping(display), loaderCode, pageAfterCode);
}

}  // namespace skylume
