// Lays the UI over a target whose own blending works in linear light, with the result a browser would give.

@group(0) @binding(0) var layer: texture_2d<f32>;
@group(0) @binding(1) var backdrop: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let over = textureLoad(layer, vec2u(position.xy), 0);
    if over.a == 0.0 {
        discard;
    }
    let under = textureLoad(backdrop, vec2u(position.xy), 0);
    let blended = over + vec4(srgb_from_linear(under.rgb), under.a) * (1.0 - over.a);
    return vec4(linear_from_srgb(blended.rgb), blended.a);
}
