// A screen that stands in the game's world, drawn in the game's own pass.

// Whether that pass holds linear light.
override is_linear: bool = true;

struct Instance {
    // From texture coordinates to clip space.
    @location(0) across: vec4f,
    @location(1) down: vec4f,
    @location(2) corner: vec4f,
    @location(3) brightness: f32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    // The texture coordinates, and the brightness.
    @location(0) sampling: vec3f,
}

@group(0) @binding(0) var screen: texture_2d<f32>;
@group(0) @binding(1) var anisotropic: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Varyings {
    let uv = vec2(f32(index & 1u), f32(index >> 1u));
    return Varyings(instance.corner + instance.across * uv.x + instance.down * uv.y, vec3(uv, instance.brightness));
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) is_counterclockwise: bool) -> @location(0) vec4f {
    let texel = textureSample(screen, anisotropic, in.sampling.xy);
    // Neither its back nor its clear parts may hide anything.
    if is_counterclockwise || texel.a < 0.5 / 255.0 {
        discard;
    }
    let light = linear_from_srgb(texel.rgb / texel.a) * texel.a * in.sampling.z;
    return vec4(select(texel.rgb, light, is_linear), texel.a);
}
