// The player's sprites and shapes. They are not lit, and keep the colours that they were given.

// Whether the target encodes what is written to it.
override target_is_srgb: bool = false;
// Whether it draws only the depth of what is opaque.
override is_depth_only: bool = false;

const NEAREST = 16u;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    // The part of its texture that it may sample.
    @location(2) bounds: vec4f,
    @location(3) color: vec4f,
    // Which texture, from 1, or 0 for none; and `NEAREST`.
    @location(4) sampling: u32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) bounds: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) sampling: u32,
}

struct Camera {
    view_projection: mat4x4f,
    // The target's size, if the corners of sprites are to go on its pixels.
    grid: vec4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var trilinear: sampler;
// Phones have no binding arrays.
@group(1) @binding(0) var image_1: texture_2d<f32>;
@group(1) @binding(1) var image_2: texture_2d<f32>;
@group(1) @binding(2) var image_3: texture_2d<f32>;
@group(1) @binding(3) var image_4: texture_2d<f32>;
@group(1) @binding(4) var image_5: texture_2d<f32>;
@group(1) @binding(5) var image_6: texture_2d<f32>;
@group(1) @binding(6) var image_7: texture_2d<f32>;
@group(1) @binding(7) var image_8: texture_2d<f32>;

@vertex
fn vertex(in: Vertex) -> Varyings {
    let color = vec4(in.color.rgb, 1.0) * in.color.a;
    var clip = camera.view_projection * vec4(in.position, 1.0);
    if camera.grid.x > 0.0 && in.sampling != 0u {
        // The bias makes halves round up whatever the float error.
        clip = vec4(floor((clip.xy + 1.0) / 2.0 * camera.grid.xy + 0.52) / camera.grid.xy * 2.0 - 1.0, clip.zw);
    }
    return Varyings(clip, in.uv, in.bounds, color, in.sampling);
}

// The coordinates and the mip level to sample an image of `dimensions` at. It does not take the image, since Mali's compiler
// crashes on a function that takes a texture.
fn locate(dimensions: vec2u, in: Varyings, steps: mat2x2f) -> vec3f {
    let size = vec2f(dimensions);
    let is_nearest = in.sampling >= NEAREST;
    let level = select(log2(max(min(length(steps[0] * size), length(steps[1] * size)), 1.0)), 0.0, is_nearest);
    let margin = min(0.5 * exp2(ceil(level - 0.01)) / size, (in.bounds.zw - in.bounds.xy) / 2.0);
    let uv = clamp(in.uv, in.bounds.xy + margin, in.bounds.zw - margin);
    return vec3(select(uv, (floor(uv * size) + 0.5) / size, is_nearest), level);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let steps = mat2x2f(dpdx(in.uv), dpdy(in.uv));
    var color = in.color;
    switch in.sampling % NEAREST {
        case 1u: {
            let at = locate(textureDimensions(image_1), in, steps);
            color *= textureSampleLevel(image_1, trilinear, at.xy, at.z);
        }
        case 2u: {
            let at = locate(textureDimensions(image_2), in, steps);
            color *= textureSampleLevel(image_2, trilinear, at.xy, at.z);
        }
        case 3u: {
            let at = locate(textureDimensions(image_3), in, steps);
            color *= textureSampleLevel(image_3, trilinear, at.xy, at.z);
        }
        case 4u: {
            let at = locate(textureDimensions(image_4), in, steps);
            color *= textureSampleLevel(image_4, trilinear, at.xy, at.z);
        }
        case 5u: {
            let at = locate(textureDimensions(image_5), in, steps);
            color *= textureSampleLevel(image_5, trilinear, at.xy, at.z);
        }
        case 6u: {
            let at = locate(textureDimensions(image_6), in, steps);
            color *= textureSampleLevel(image_6, trilinear, at.xy, at.z);
        }
        case 7u: {
            let at = locate(textureDimensions(image_7), in, steps);
            color *= textureSampleLevel(image_7, trilinear, at.xy, at.z);
        }
        case 8u: {
            let at = locate(textureDimensions(image_8), in, steps);
            color *= textureSampleLevel(image_8, trilinear, at.xy, at.z);
        }
        default: {}
    }
    if is_depth_only && color.a < 0.99 {
        discard;
    }
    return vec4(select(color.rgb, linear_from_srgb(color.rgb / max(color.a, 1e-6)) * color.a, target_is_srgb), color.a);
}
