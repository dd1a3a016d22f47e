// The UI's own layer, over a copy of the target that it is meant for.

struct Under {
    // Where the layer lies on the target.
    origin: vec2f,
    // The light of the UI's white there, or 0 if the target holds encoded values.
    white: f32,
    padding: f32,
}

@group(0) @binding(0) var layer: texture_2d<f32>;
@group(0) @binding(1) var backdrop: texture_2d<f32>;
@group(0) @binding(2) var<uniform> under: Under;

// Each texture has a function of its own, since Mali's compiler crashes on one that takes a texture.
fn load_layer(texel: vec2i) -> vec4f {
    return textureLoad(layer, clamp(texel, vec2(0), vec2i(textureDimensions(layer)) - 1), 0);
}

fn load_backdrop(texel: vec2i) -> vec4f {
    return textureLoad(backdrop, clamp(texel, vec2(0), vec2i(textureDimensions(backdrop)) - 1), 0);
}

// As a browser would blend them. Light past white stays past 1.
fn blended(over: vec4f, texel: vec2i) -> vec4f {
    var below = load_backdrop(texel + vec2i(under.origin));
    if under.white > 0.0 {
        below = vec4(srgb_from_linear(below.rgb / under.white), below.a);
    }
    return over + below * (1.0 - over.a);
}
