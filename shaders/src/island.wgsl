// The player's 3D scene, in linear light: a sky, flat-shaded solids and halos.

struct Camera {
    view_projection: mat4x4f,
    // xyz: where it is. w: the beacon's power.
    beacon: vec4f,
    // xy: the target's size in pixels. zw: the island's centre in it.
    screen: vec4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;

struct Vertex {
    @location(0) position: vec3f,
    // For a halo, xy is the offset from its centre, from -1 to 1.
    @location(1) normal: vec3f,
    // w: how much it glows.
    @location(2) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    return Varyings(camera.view_projection * vec4(in.position, 1.0), in.position, in.normal, in.color);
}

@fragment
fn solid(in: Varyings) -> @location(0) vec4f {
    let ambient = mix(vec3(0.16, 0.07, 0.13), vec3(0.13, 0.17, 0.36), in.normal.y * 0.5 + 0.5);
    let sun = vec3(1.3, 0.62, 0.42) * max(dot(in.normal, normalize(vec3(-0.7, 0.3, 0.45))), 0.0);
    let to_beacon = camera.beacon.xyz - in.position;
    let facing = max(dot(in.normal, normalize(to_beacon)), 0.0);
    let beacon = vec3(1.0, 0.68, 0.3) * camera.beacon.w * facing / (dot(to_beacon, to_beacon) + 2.0);
    return vec4(in.color.rgb * (ambient + sun + beacon + in.color.w), 1.0);
}

@fragment
fn halo(in: Varyings) -> @location(0) vec4f {
    let fade = saturate(1.0 - length(in.normal.xy));
    return vec4(in.color.rgb * in.color.w * fade * fade * fade, 0.0);
}

@fragment
fn sky(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let height = pixel.y / camera.screen.y;
    var color = mix(vec3(0.008, 0.011, 0.045), vec3(0.07, 0.035, 0.15), smoothstep(0.0, 0.7, height));
    color = mix(color, vec3(0.5, 0.15, 0.16), pow(height, 5.0));
    let from_island = (pixel.xy - camera.screen.zw) / min(camera.screen.x, camera.screen.y);
    color += vec3(0.05, 0.035, 0.09) * exp(-4.0 * dot(from_island, from_island));

    // At most one star in each cell of a grid.
    let grid = pixel.xy / camera.screen.y * 26.0;
    let chance = fract(sin(floor(grid.xyx) * vec3(12.9, 7.3, 3.7) + floor(grid.yxy) * vec3(78.2, 41.9, 23.3)) * 437.58);
    let star = saturate(1.0 - length(fract(grid) - 0.1 - 0.8 * chance.xy) * 20.0);
    return vec4(color + star * pow(chance.z, 6.0) * saturate(1.0 - 1.4 * height) * 2.0, 1.0);
}
