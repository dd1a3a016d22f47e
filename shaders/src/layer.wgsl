// Lays a finished layer down, at its opacity.

struct Layer {
    // Its edges, in clip space and in its page's texels.
    @location(0) edges: vec4f,
    @location(1) texels: vec4f,
    @location(2) opacity: f32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    // The texel, and the opacity.
    @location(0) sampling: vec3f,
}

@group(0) @binding(0) var page: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32, layer: Layer) -> Varyings {
    let is_far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let texel = select(layer.texels.xy, layer.texels.zw, is_far);
    return Varyings(vec4(select(layer.edges.xy, layer.edges.zw, is_far), 0.0, 1.0), vec3(texel, layer.opacity));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return textureLoad(page, min(vec2u(in.sampling.xy), textureDimensions(page) - 1u), 0) * in.sampling.z;
}
