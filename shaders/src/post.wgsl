// What comes between the player's scene and its UI: tone mapping, then FXAA.

override exposure: f32 = 1.0;
// Whether the target encodes what is written to it.
override target_is_srgb: bool = false;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

// Gives encoded colour, with its luma in alpha for FXAA.
@fragment
fn tone_map(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let light = textureLoad(source, vec2u(pixel.xy), 0).rgb * exposure;
    let encoded = srgb_from_linear(1.0 - exp(-1.4 * light));
    // Half a step of noise hides the bands in the sky.
    let dither = (fract(dot(pixel.xy, vec2(0.754878, 0.569840))) - 0.5) / 255.0;
    return vec4(encoded + dither, dot(encoded, vec3(0.299, 0.587, 0.114)));
}

fn tap(pixel: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, pixel / vec2f(textureDimensions(source)), 0.0);
}

// Blurs along an edge, found from the luma at the pixel's four corners.
@fragment
fn fxaa(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let p = pixel.xy;
    let luma = vec4(tap(p + vec2(-0.5, -0.5)).a, tap(p + vec2(0.5, -0.5)).a, tap(p + vec2(-0.5, 0.5)).a, tap(p + 0.5).a);
    let darkest = min(min(luma.x, luma.y), min(luma.z, luma.w));
    let lightest = max(max(luma.x, luma.y), max(luma.z, luma.w));

    var along = vec2(0.0);
    if lightest - darkest > max(0.03, lightest / 10.0) {
        let edge = vec2(luma.z + luma.w - luma.x - luma.y, luma.x + luma.z - luma.y - luma.w);
        along = clamp(edge / (min(abs(edge.x), abs(edge.y)) * 2.0 + 0.02), vec2(-1.0), vec2(1.0)) * 0.6;
    }
    let color = (tap(p - along).rgb + tap(p + along).rgb) / 2.0;
    return vec4(select(color, linear_from_srgb(color), target_is_srgb), 1.0);
}
